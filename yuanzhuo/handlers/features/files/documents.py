"""Documents and tables: adding one, outlining it, and answering about it."""

from dataclasses import replace
from itertools import chain, zip_longest

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Upload
from yuanzhuo.handlers.experts import answers
from yuanzhuo.handlers.features.files import intake, passages, vision
from yuanzhuo.handlers.features.files.receipts import outline, receipt
from yuanzhuo.handlers.features.files.wording import is_request
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.library import TOTALS, Totals
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Entry, Hit
from yuanzhuo.library.tables import TABLE_SUFFIXES
from yuanzhuo.llm import ModelError


async def perform(turn: Turn, task: Task) -> None:
    """A document skill's work, and an expert's when the question is about a document."""
    readers = (intake.reader_of(turn, intake.name_of(upload)) for upload in uploads_meant(turn))
    if any(skill and skill.id in intake.DOCUMENT_SKILLS for skill in readers):
        await _receive(turn, task)
    elif entry := await open_document(turn, task.text):
        await _answer(turn, task, await _with_its_album(turn, entry, task.text))
    else:
        raise UserError(
            "请先把文件发到这里，或者回复那份文件来提问。/library 列出已有的资料。",
            "Send the file here first, or ask in a reply to it. /library lists what is held.",
        )


def uploads_meant(turn: Turn) -> tuple[Upload, ...]:
    """Those at hand, but for the panel's own charts, and pictures that were not sent to the panel."""
    incoming = turn.incoming
    ours = not incoming.file and incoming.quote is not None and incoming.quote.from_panel
    with_pictures = (incoming.addressed or incoming.command is not None) and not ours
    return tuple(upload for upload in turn.files.at_hand if with_pictures or not intake.is_picture(upload))


async def _with_its_album(turn: Turn, entry: Entry, text: str) -> list[Entry]:
    opened = await turn.records.get(intake.OPEN_FILES, turn.key.topic)
    if (
        not (opened and opened.beside and opened.document == entry.id)
        or entry.file.casefold() in text.casefold()
    ):
        return [entry]
    return [*(other for other in await turn.library.documents() if other.id in opened.beside), entry]


async def named_document(turn: Turn, text: str) -> Entry | None:
    """The chat's own document whose file name is in the text, or whose outline is being replied to."""
    delivery = await turn.memory.quoted_delivery()
    tag = delivery.tag if delivery else ""
    if "." not in text and not tag.startswith("file:"):
        return None
    own = [entry for entry in await turn.library.documents() if entry.chat][::-1]
    named = [entry for entry in own if entry.file.casefold() in text.casefold()]
    return max(named, key=lambda entry: len(entry.file), default=None) or next(
        (entry for entry in own if tag == _tag(entry)), None
    )


async def open_document(turn: Turn, text: str) -> Entry | None:
    if named := await named_document(turn, text):
        return named
    opened = await turn.records.get(intake.OPEN_FILES, turn.key.topic)
    if opened is None:
        return None
    entries = await turn.library.documents()
    return next((entry for entry in entries if entry.chat and entry.id == opened.document), None)


def _tag(entry: Entry) -> str:
    return f"file:{entry.id}"


async def _receive(turn: Turn, task: Task) -> None:
    sent_now, uploads = turn.incoming.file is not None, uploads_meant(turn)
    asked = is_request(task.text, turn.incoming.addressed or not sent_now)
    entries: dict[int, Entry] = {}
    for upload in uploads:
        try:
            skill, entry = await _take_in(turn, upload, task.text if asked else "")
            entries[entry.id] = entry
        except UserError as error:
            if len(uploads) == 1:
                raise
            turn.say(f"⚠ {error.text(turn.lang)}")  # one bad file does not cost the others
    if entries and not sent_now and turn.incoming.quote and turn.incoming.quote.in_album:
        turn.say(
            turn.t(
                "⚠ 这是一组文件中的一个，这次只读了你回复的这个。要一起读，请重发这一组，并在说明里 @我。",
                "⚠ Of that album I read only the item you replied to. For all of it, send it again and "
                "mention me in the caption.",
            )
        )
    if len(entries) > 1:
        *beside, last = entries
        intake.keep_open(turn, intake.OpenFile(skill=skill, document=last, beside=tuple(beside)))
    if asked and entries:
        try:
            await _answer(turn, _for_chosen_expert(turn, task) if sent_now else task, list(entries.values()))
        except ModelError as error:
            # The file is in the library by now, and the chat should know it.
            intake.report_failure(turn, task.agent, error)


async def _take_in(turn: Turn, upload: Upload, question: str) -> tuple[str, Entry]:
    """Adds one file and gives its receipt. Returns the skill that read it, and its entry."""
    name = intake.name_of(upload)
    skill = intake.reader_of(turn, name)
    if upload.kind != "voice" and (problem := intake.refusal(turn, upload)):
        raise problem
    if skill is None or skill.id not in intake.DOCUMENT_SKILLS:
        raise UserError(f"没有读 {name}，请单独发来。", f"{name} was not read. Send it by itself.")
    if intake.is_picture(upload) and (problem := vision.obstacle(turn, name)):
        raise problem
    file = await intake.fetch(turn, upload)
    totals = transcript = None
    if intake.is_picture(upload):
        transcript = await vision.transcript(turn, file, question)
    elif intake.suffix_of(name) in TABLE_SUFFIXES:
        from yuanzhuo.domain_agents.skills.table_summary import summarise

        totals = await intake.parse(turn, name, summarise, name, file.data, turn.lang)
    added = await intake.add(turn, skill.id, file, transcript)
    if totals:
        turn.records.put(TOTALS, str(added.entry.id), Totals(text=totals))
    if added.new or added.note or not question:
        parts = [receipt(turn, added), totals or outline(turn, await turn.library.read(added.entry.id))]
        if not question:
            parts.append(turn.t("回复这条消息就可以就它提问。", "Reply to this message to ask about it."))
        turn.say("\n\n".join(parts), agent=skill.id, remember=True, tag=_tag(added.entry))
    return skill.id, added.entry


def _for_chosen_expert(turn: Turn, task: Task) -> Task:
    """The file's type decides who reads it. An expert who is pinned or named still gives the answer."""
    words = replace(turn.incoming, text=task.text, file=None, more_files=(), mention=True)
    decision = turn.routing.consider(words)
    if decision.chosen and decision.agent and turn.roster.agents[decision.agent].kind == "expert":
        return replace(task, agent=decision.agent, chosen=True)
    return task


async def _answer(turn: Turn, task: Task, entries: list[Entry]) -> None:
    question = task.text
    for entry in entries:
        question = question.replace(entry.file, " ")
    each: list[list[Hit]] = []
    sampled = 0
    for entry in entries:
        document = await turn.library.read(entry.id)
        with_rules = task.agent not in intake.FILE_SKILLS and entry is entries[-1]
        hits, count = await passages.choose(turn, question, entry, document, with_rules, len(entries))
        totals = await turn.records.get(TOTALS, str(entry.id))
        if totals and (turn.models.available or not turn.replies.said):
            heading = turn.t("程序按全表算出的统计", "figures computed over the whole table")
            hits.insert(0, Hit(entry.file, entry.title, None, None, totals.text, headings=(heading,)))
        each.append(hits)
        sampled += count
    # In turns, so that no file is the one that a limit cuts off.
    found = await answers.consult(turn, task, list(dict.fromkeys(filter(None, chain(*zip_longest(*each))))))
    text, whole = found.text, sum(entry.passages for entry in entries)
    if sampled:
        text += turn.t(
            f"\n\n（只依据全文 {whole:,} 段中抽取的 {sampled} 段；问得具体些会更准。）",
            f"\n\n(From {sampled} of its {whole:,} passages; specific questions do best.)",
        )
    answers.deliver(turn, task.agent, replace(found, text=text), _tag(entries[-1]))
