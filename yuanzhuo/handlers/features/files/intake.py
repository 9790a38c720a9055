"""Taking a member's file into the chat's library, and what is noted about it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TypeVar, TypeVarTuple

import anyio
from pydantic import BaseModel

from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise, shorten
from yuanzhuo.core.messages import Attachment, Upload
from yuanzhuo.core.offload import in_process
from yuanzhuo.handlers.features.files.receipts import receipt
from yuanzhuo.handlers.turn.library import SENT, TOTALS, UPLOADERS, Uploader
from yuanzhuo.handlers.turn.records import Shelf
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library import limits
from yuanzhuo.library.adding import file_name
from yuanzhuo.library.documents import PICTURE_SUFFIXES, Added
from yuanzhuo.llm import Failure, ModelError
from yuanzhuo.storage import library_senders

Args = TypeVarTuple("Args")
Result = TypeVar("Result")

NOTES = "knowledge-explorer"  # it also reads pictures
DOCUMENT_SKILLS = ("docx", "pdf", "pptx", "xlsx", NOTES)
CODE, CONFIG = "code-analysis", "config-validation"
FILE_SKILLS = (*DOCUMENT_SKILLS, CODE, CONFIG)

_PARSE_SECONDS = 60
_WATCH_SECONDS = 900


class OpenFile(BaseModel):
    """What "this file" means in a topic."""

    skill: str
    document: int | None = None  # None for code and configuration, which the library does not hold
    beside: tuple[int, ...] = ()  # documents that were sent together with it


OPEN_FILES = Shelf("open_file", OpenFile)  # by topic


def upload_at_hand(turn: Turn) -> Upload | None:
    """The file on this message, or on the one that it replies to."""
    return next(iter(turn.files.at_hand), None)


def is_picture(upload: Upload) -> bool:
    return upload.kind == "picture" or suffix_of(upload.name) in PICTURE_SUFFIXES


def suffix_of(name: str) -> str:
    return PurePosixPath(normalise(name).strip()).suffix


def skill_for(turn: Turn, name: str) -> Profile | None:
    skills = (turn.roster.agents[skill] for skill in FILE_SKILLS if skill in turn.roster.agents)
    return next((skill for skill in skills if suffix_of(name) in skill.extensions), None)


def reader_of(turn: Turn, name: str) -> Profile | None:
    """As `skill_for`, and a picture has a reader too. It is not among the endings that wake the panel."""
    return turn.roster.agents.get(NOTES) if suffix_of(name) in PICTURE_SUFFIXES else skill_for(turn, name)


def name_of(upload: Upload) -> str:
    name = shown_name(upload.name)
    return f"{name}.jpg" if is_picture(upload) and suffix_of(name) not in PICTURE_SUFFIXES else name


def shown_name(name: str) -> str:
    """Safe to show, and with the ending by which the file was routed."""
    stem = PurePosixPath(file_name(name).replace("．", ".").strip()).stem
    return shorten(stem, 100) + suffix_of(name)[:20]


def refusal(turn: Turn, upload: Upload) -> UserError | None:
    name = name_of(upload)
    skill = reader_of(turn, name)
    if skill is None:
        skills = (turn.roster.agents[one] for one in FILE_SKILLS if one in turn.roster.agents)
        endings = " ".join(ending for one in skills for ending in one.extensions)
        return UserError(
            f"不支持 {name} 这种文件，没有读它。能读的有：{endings}",
            f"{name} is not a supported kind of file, and was not read. These are: {endings}",
        )
    if skill.id in turn.config.disabled:
        return UserError(
            f"{skill.name}已在本群停用，没有读 {name}。管理员可以用 /skill enable {skill.id} 启用。",
            f"{name} was not read: {skill.id} is disabled here. An admin can use /skill enable {skill.id}.",
        )
    return None


async def fetch(turn: Turn, upload: Upload | None = None) -> Attachment:
    """By default the first at hand."""
    upload = upload or turn.files.at_hand[0]
    if upload.size is not None:
        limits.check_size(name_of(upload), upload.size)
    return Attachment(name_of(upload), (await turn.files.fetch(upload)).data)


async def parse(turn: Turn, name: str, reader: Callable[[*Args], Result], *args: *Args) -> Result:
    try:
        async with turn.replies.working():
            return await in_process(reader, *args, seconds=_PARSE_SECONDS)
    except (TimeoutError, MemoryError, anyio.BrokenWorkerProcess):
        raise UserError(
            f"{name} 过于复杂，没能在 {_PARSE_SECONDS} 秒和可用内存之内读完。请拆分后再试。",
            f"{name} is too complex to read in {_PARSE_SECONDS} seconds and the memory at hand. Split it.",
        ) from None


def report_failure(turn: Turn, agent: str, error: ModelError) -> None:
    again = turn.incoming.press is None and error.failure is not Failure.FILTERED
    turn.report(error, agent=agent, buttons=[turn.replies.retry_button()] if again else [])


def keep_open(turn: Turn, opened: OpenFile) -> None:
    """Later questions about "this file" are about this one, and for a while need no mention."""
    turn.records.put(OPEN_FILES, turn.key.topic, opened)
    for skill in FILE_SKILLS:
        turn.topic.stop_listening(skill)
    turn.topic.listen(opened.skill, turn.sender.id, _WATCH_SECONDS)


async def _tie_to_its_message(turn: Turn, added: Added) -> None:
    """So that the document goes when the last message that sent it is recalled or forgotten."""
    quote = None if turn.incoming.files else turn.incoming.quote
    member, message = turn.origin.member.id, turn.origin.message_id
    if quote and quote.sender and not quote.from_panel:
        member, message = quote.sender.id, quote.message_id
    senders = {message: Uploader(member=member)}
    if added.replaced:
        for key, sender in (await turn.records.all(SENT, library_senders.key(added.replaced, ""))).items():
            senders[key.partition(":")[2]] = sender
    for message, sender in senders.items():
        turn.records.put(SENT, library_senders.key(added.entry.id, message), sender, (sender.member, message))


async def add(turn: Turn, skill: str, file: Attachment, transcript: str | None = None) -> Added:
    async with turn.replies.working():
        added = await turn.library.add(file.name, file.data, transcript)
    if added.new:
        first = await turn.records.get(UPLOADERS, str(added.replaced)) if added.replaced else None
        carrier = turn.incoming if turn.incoming.file else turn.incoming.quote or turn.incoming
        uploader = Uploader(member=turn.sender.id, message_id=carrier.message_id, at=turn.now)
        turn.records.put(UPLOADERS, str(added.entry.id), first or uploader)
        turn.records.delete(TOTALS, str(added.entry.id))
    if added.replaced:
        turn.records.delete(UPLOADERS, str(added.replaced))
        turn.records.delete(TOTALS, str(added.replaced))
    await _tie_to_its_message(turn, added)
    keep_open(turn, OpenFile(skill=skill, document=added.entry.id))
    return added


async def keep_quietly(turn: Turn) -> None:
    """For a feature that has used the attached file itself: later questions can find it too.

    The receipt is given only if something was left unread.
    """
    for upload in turn.incoming.files:
        skill = skill_for(turn, upload.name)
        if skill and skill.id in DOCUMENT_SKILLS and skill.id not in turn.config.disabled:
            with suppress(UserError):
                added = await add(turn, skill.id, await fetch(turn, upload))
                if added.new and added.unread:
                    turn.say(receipt(turn, added), agent=skill.id)
