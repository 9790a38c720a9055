"""Documents and tables: adding one, outlining it, and answering about it."""

from dataclasses import replace

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.core.messages import Attachment
from yuanzhuo.handlers.experts import answers
from yuanzhuo.handlers.features.files import intake, passages
from yuanzhuo.handlers.features.files.wording import is_request
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Added, Document, Entry, Hit
from yuanzhuo.library.tables import TABLE_SUFFIXES
from yuanzhuo.llm import ModelError

HEADINGS_SHOWN = 12


async def perform(turn: Turn, task: Task) -> None:
    """A document skill's work, and an expert's when the question is about a document."""
    upload = intake.upload_at_hand(turn)
    skill = upload and intake.skill_for(turn, upload.name)
    if skill and skill.id in intake.DOCUMENT_SKILLS and (file := await intake.fetch(turn)):
        await _receive(turn, task, skill.id, file)
    elif entry := await open_document(turn, task.text):
        await _answer(turn, task, entry)
    else:
        raise UserError(
            "请先把文件发到这里，或者回复那份文件来提问。/library 列出已有的资料。",
            "Send the file here first, or ask in a reply to it. /library lists what is held.",
        )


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


async def _receive(turn: Turn, task: Task, skill: str, file: Attachment) -> None:
    totals = None
    if intake.suffix_of(file.name) in TABLE_SUFFIXES:
        from yuanzhuo.domain_agents.skills.table_summary import summarise

        totals = await intake.parse(turn, file.name, summarise, file.name, file.data, turn.lang)
    added = await intake.add(turn, skill, file)
    if totals:
        turn.records.put(intake.TOTALS, str(added.entry.id), intake.Totals(text=totals))
    sent_now = turn.incoming.file is not None
    asked = is_request(task.text, turn.incoming.addressed or not sent_now)
    if added.new or added.note or not asked:
        document = await turn.library.read(added.entry.id)
        parts = [_receipt(turn, added), totals or _outline(turn, document)]
        if not asked:
            parts.append(turn.t("回复这条消息就可以就它提问。", "Reply to this message to ask about it."))
        turn.say("\n\n".join(parts), agent=skill, remember=True, tag=_tag(added.entry))
    if not asked:
        return
    try:
        await _answer(turn, _for_chosen_expert(turn, task) if sent_now else task, added.entry)
    except ModelError as error:
        # The file is in the library by now, and the chat should know it.
        intake.report_failure(turn, task.agent, error)


def _for_chosen_expert(turn: Turn, task: Task) -> Task:
    """The file's type decides who reads it. An expert who is pinned or named still gives the answer."""
    words = replace(turn.incoming, text=task.text, file=None, mention=True)
    decision = turn.routing.consider(words)
    if decision.chosen and decision.agent and turn.roster.agents[decision.agent].kind == "expert":
        return replace(task, agent=decision.agent, chosen=True)
    return task


def _receipt(turn: Turn, added: Added) -> str:
    entry = added.entry
    size = turn.t(f"{entry.passages:,} 段", f"{entry.passages:,} passage(s)")
    if entry.pages:
        size = turn.t(f"{entry.pages} 页，{size}", f"{entry.pages} page(s), {size}")
    if added.replaced:
        text = turn.t(
            f"{entry.file} 已重新读取（#{entry.id}，{size}），取代 #{added.replaced}。",
            f"{entry.file} was read anew (#{entry.id}, {size}), and replaces #{added.replaced}.",
        )
    elif added.new:
        text = turn.t(
            f"{entry.file} 已加入资料库（#{entry.id}，{size}），只有本会话能查到。",
            f"{entry.file} is now in the library (#{entry.id}, {size}), for this chat alone.",
        )
    else:
        text = turn.t(
            f"这份文件已在资料库里（#{entry.id} {entry.file}），没有改动。",
            f"This file is already in the library (#{entry.id} {entry.file}). Nothing changed.",
        )
    lines = [text, *(f"⚠ {note.of(turn.lang)}" for note in added.unread)]
    return "\n".join([*lines, added.note.of(turn.lang)] if added.note else lines)


def _outline(turn: Turn, document: Document) -> str:
    rows = [f"《{document.title}》"]
    if articles := {(passage.annex, passage.article) for passage in document.passages if passage.article}:
        rows[0] += turn.t(f"，共 {len(articles)} 条", f", {len(articles)} article(s)")
    levels = sorted({heading.level for heading in document.outline})
    if not levels:
        return "\n".join([*rows, turn.t("开头：", "It begins: ") + shorten(document.passages[0].text, 160)])
    # As deep as still fits, and deeper than a lone top heading.
    headings = [heading for heading in document.outline if heading.level == levels[0]]
    for level in levels[1:]:
        deeper = [heading for heading in document.outline if heading.level <= level]
        if len(deeper) > HEADINGS_SHOWN and len(headings) > 1:
            break
        headings = deeper
    for level, text, page in headings[:HEADINGS_SHOWN]:
        place = turn.t(f"（第 {page} 页）", f" (p. {page})") if page else ""
        rows.append(f"{'  ' * levels.index(level)}• {shorten(text, 50)}{place}")
    if (more := len(headings) - HEADINGS_SHOWN) > 0:
        rows.append(turn.t(f"…另有 {more} 节", f"…and {more} more"))
    return "\n".join(rows)


async def _answer(turn: Turn, task: Task, entry: Entry) -> None:
    document = await turn.library.read(entry.id)
    question = task.text.replace(entry.file, " ")
    with_rules = task.agent not in intake.FILE_SKILLS
    hits, sampled = await passages.choose(turn, question, entry, document, with_rules)
    totals = await turn.records.get(intake.TOTALS, str(entry.id))
    if totals and (turn.models.available or not turn.replies.said):
        heading = turn.t("程序按全表算出的统计", "figures computed over the whole table")
        hits.insert(0, Hit(entry.file, entry.title, None, None, totals.text, headings=(heading,)))
    found = await answers.consult(turn, task, hits)
    text = found.text
    if sampled:
        text += turn.t(
            f"\n\n（只依据全文 {entry.passages:,} 段中抽取的 {sampled} 段；问得具体些会更准。）",
            f"\n\n(From {sampled} of its {entry.passages:,} passages; specific questions do best.)",
        )
    turn.say(
        text, agent=task.agent, markdown=found.markdown, remember=True, sources=found.sources, tag=_tag(entry)
    )
