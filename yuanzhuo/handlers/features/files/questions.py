"""The file skills, and questions about a file that were routed to someone else."""

from dataclasses import replace

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Incoming, Upload
from yuanzhuo.handlers.experts import assignment, invitations
from yuanzhuo.handlers.experts.assessment import allot, notice, record
from yuanzhuo.handlers.features.files import documents, intake, sources, wording
from yuanzhuo.handlers.pipeline.dispatch import converse
from yuanzhuo.handlers.turn.feature import Feature, Intercept, Listener, Stage, Task
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import PICTURE_SUFFIXES

_PERFORMERS = dict.fromkeys(intake.DOCUMENT_SKILLS, documents.perform) | dict.fromkeys(
    (intake.CODE, intake.CONFIG), sources.perform
)


def _first_readable(turn: Turn) -> Upload | None:
    """Failing that, the first of all."""
    uploads = documents.uploads_meant(turn)
    return min(uploads, key=lambda upload: intake.refusal(turn, upload) is not None, default=None)


async def _skill_concerned(turn: Turn, task: Task) -> str | None:
    """The skill whose file this message is about, if it is about one."""
    if upload := _first_readable(turn):
        skill = intake.reader_of(turn, intake.name_of(upload))
    elif turn.roster.agents[task.agent].kind != "expert" and (fenced := sources.pasted(turn, task.text)):
        skill = intake.skill_for(turn, fenced.name)
    elif entry := await documents.named_document(turn, task.text):
        skill = intake.reader_of(turn, entry.file)
    elif wording.points_at_file(task.text):
        opened = await turn.records.get(intake.OPEN_FILES, turn.key.topic)
        gone = opened and opened.document and not await documents.open_document(turn, task.text)
        skill = turn.roster.agents.get(opened.skill) if opened and not gone else None
    else:
        return None
    return skill.id if skill and skill.id not in turn.config.disabled else None


async def _means_a_link(turn: Turn, text: str) -> bool:
    """Beside a link, "this file" is not the topic's last upload."""
    linked = "://" in text and wording.points_at_file(text) and not sources.pasted(turn, text)
    return linked and not await documents.named_document(turn, text)


async def _means_an_unread_picture(turn: Turn, text: str) -> bool:
    if turn.incoming.private or turn.incoming.quote or not wording.points_at_picture(text):
        return False
    return not any(
        intake.suffix_of(entry.file) in PICTURE_SUFFIXES for entry in await turn.library.documents()
    )


async def _has_moved_on(turn: Turn, task: Task) -> bool:
    """The uploader's next question stays with the file's skill, unless it is plainly an expert's instead."""
    if task.chosen or wording.wants_summary(task.text) or wording.wants_totals(task.text):
        return False
    message = replace(turn.incoming, text=task.text, mention=True)
    afresh = turn.routing.consider(message, afresh=True)
    if afresh.layer != "keyword" or not afresh.agent or turn.roster.agents[afresh.agent].kind != "expert":
        return False
    entry = await documents.open_document(turn, task.text)
    if entry and await turn.library.search(task.text, 1, entry.id):
        return False
    await converse(turn, message, afresh)
    return True


async def _intercept(turn: Turn, task: Task) -> bool:
    """A question about a file is answered from that file, whoever it was routed to."""
    decision, kind = turn.routing.decision, turn.roster.agents[task.agent].kind
    if decision is None or kind == "room" or (kind == "skill" and task.agent not in _PERFORMERS):
        return False
    upload, sent = _first_readable(turn), turn.incoming.file
    if upload is None and sent and intake.is_picture(sent):
        turn.say(
            turn.t(
                "图片没有读；@我 并回复它，我才会读。",
                "I did not read the picture. Reply to it and mention me, and I will.",
            )
        )
        return False
    if upload is None and await _means_an_unread_picture(turn, task.text):
        turn.say(
            turn.t(
                "如果问的是群里发的图片：我没有读它。@我 并回复那张图，我才会读。",
                "If you mean a picture posted here, I have not read it. Reply to it and mention me.",
            )
        )
    if upload and (problem := intake.refusal(turn, upload)):
        if not wording.stands_alone(task.text):
            raise problem
        turn.say(problem.text(turn.lang))  # the words may still be a question that stands by itself
        return False
    if upload is None and await _means_a_link(turn, task.text):
        raise UserError(
            "我打不开链接，云文档也一样。请导出成文件再发；问的若是已发来的文件，请写上它的文件名。",
            "I cannot open links, or documents in the cloud. Send the file itself, or name one that I have.",
        )
    skill = await _skill_concerned(turn, task)
    if skill is None:
        return task.agent in _PERFORMERS and await _has_moved_on(turn, task)
    if skill == task.agent:
        return False
    if kind == "expert" and decision.action == "answer" and skill in intake.DOCUMENT_SKILLS:
        [allotment] = await allot(turn, [replace(task, chosen=True)])
        if allotment.forbidden and not task.chosen:
            return False  # declined in the usual way: a file lifts no constraint
        record(turn, allotment)
        await assignment.prefaced(turn, notice(turn, allotment), documents.perform(turn, task))
        invitations.offer(turn, task.text, decision.invite)
    else:
        turn.routing.give_to(skill, turn.t("问的是一份文件", "the question is about a file"))
        await assignment.perform(turn, Task(skill, task.text))
    return True


def _asks_about_upload(message: Incoming, uploader: str) -> bool:
    quote, text = message.quote, message.text
    if (
        message.file
        or message.addressed
        or (quote and (not quote.file or quote.file.kind != "file" or intake.is_picture(quote.file)))
    ):
        return False
    about_it = quote is not None or wording.points_at_file(text)
    about_it = about_it or (message.sender.id == uploader and wording.wants_summary(text) and len(text) <= 8)
    return about_it and wording.is_request(text, addressed=False) and not wording.is_for_a_colleague(text)


async def _hear(turn: Turn) -> None:
    """Routed as if it had been addressed to the panel, so that the right expert or calculator gets it."""
    message = replace(turn.incoming, mention=True)
    await converse(turn, message, turn.routing.consider(message))


FEATURE = Feature(
    performers=_PERFORMERS,
    intercepts=(Intercept(Stage.FILE, _intercept),),
    listeners=tuple(Listener(skill, skill, _asks_about_upload, _hear) for skill in intake.FILE_SKILLS),
)
