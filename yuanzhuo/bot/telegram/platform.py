"""What the handlers ask of Telegram during a turn: rights, files, and signs of work."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar
from zlib import crc32

from yuanzhuo.bot.runtime.sender import answer_press
from yuanzhuo.bot.telegram.api import Api, ApiError, Json, RetryAfter, Unreachable
from yuanzhuo.bot.telegram.rendering import render
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Incoming, Reply, Upload
from yuanzhuo.storage import outbox
from yuanzhuo.storage.database import Database

T = TypeVar("T")

FILE_BYTES = 50 << 20
_TYPING_SECONDS = 4.5  # Telegram shows it for five
_DRAFT_SECONDS = 1.0
_PROGRESS_SECONDS = 5.0
_RETRY_PAUSES = (0.25, 1, 2)


@dataclass
class _Work:
    """A chat has one turn at a time, so one of these."""

    finished: asyncio.Event = field(default_factory=asyncio.Event)
    drafting: asyncio.Task[None] | None = None
    next_draft_at: float = 0


class TelegramPlatform:
    local = False

    def __init__(self, api: Api, database: Database, wake_sender: Callable[[str], None]) -> None:
        self._api = api
        self._database = database
        self._wake_sender = wake_sender
        self._work: dict[str, _Work] = {}
        self._progress_at: dict[str, float] = {}
        self._acknowledged: set[str] = set()  # presses whose turn is still running
        self._errands: set[asyncio.Task[None]] = set()

    async def is_admin(self, incoming: Incoming) -> bool:
        return incoming.private or await self.administers(incoming.key.chat, incoming.sender.id)

    async def administers(self, chat: str, member: str) -> bool:
        """Asked afresh each time, so that a demotion counts at once."""
        if not member.isdigit():  # another chat, or a timer
            return False
        params = {"chat_id": int(chat), "user_id": int(member)}
        try:
            found = await _patiently(lambda: self._api.call("getChatMember", params))
        except ApiError:
            raise UserError(
                "暂时无法向 Telegram 确认你是不是管理员，请稍后再试。",
                "Telegram would not say whether you are an admin. Please retry shortly.",
            ) from None
        return found["status"] in ("creator", "administrator")

    async def download(self, upload: Upload) -> bytes:
        try:
            if (upload.size or 0) <= FILE_BYTES:
                found = await _patiently(lambda: self._api.call("getFile", {"file_id": upload.ref}))
                data = await _patiently(lambda: self._api.fetch(found["file_path"], FILE_BYTES))
                if len(data) <= FILE_BYTES:
                    return data
        except ApiError as error:
            if "too big" not in str(error):
                raise UserError(
                    "没能从 Telegram 下载这个文件，请再发一次。",
                    "The file could not be fetched from Telegram. Please send it again.",
                ) from None
        raise UserError(
            "文件太大：Telegram 只让机器人下载 20 MB 以内的文件（自建服务器为 50 MB）。请拆开再发。",
            "The file is too large: a bot can fetch 20 MB from Telegram, or 50 MB through its own "
            "Bot API server. Please split it.",
        )

    @contextlib.asynccontextmanager
    async def working(self, incoming: Incoming) -> AsyncIterator[None]:
        chat = incoming.key.chat
        if chat in self._work:
            yield
            return
        self._work[chat] = work = _Work()
        self._errand(self._keep_typing(incoming, work))
        try:
            yield
        finally:
            del self._work[chat]
            work.finished.set()
            if work.drafting:  # a draft that overtook the answer would linger beneath it
                await asyncio.wait([work.drafting], timeout=_DRAFT_SECONDS)

    async def _keep_typing(self, incoming: Incoming, work: _Work) -> None:
        if incoming.press is not None:
            self._errand(self._acknowledge_if_slow(incoming, work))
        while True:
            pause = await self._try("sendChatAction", _address(incoming) | {"action": "typing"})
            if await _ends_within(work, max(pause, _TYPING_SECONDS)):
                return

    async def _acknowledge_if_slow(self, press: Incoming, work: _Work) -> None:
        """A press can be answered once, so a quick turn keeps the chance to show a pop-up."""
        if not await _ends_within(work, 1) and press.message_id not in self._acknowledged:
            self._acknowledged.add(press.message_id)
            await answer_press(self._api, press.message_id)

    def finish(self, incoming: Incoming, *, popup: bool) -> None:
        """The turn is committed. A press that gets no pop-up still has to stop spinning."""
        self._progress_at.pop(incoming.key.chat, None)
        if incoming.press is not None and not popup and incoming.message_id not in self._acknowledged:
            self._errand(answer_press(self._api, incoming.message_id))
        self._acknowledged.discard(incoming.message_id)

    def streams(self, incoming: Incoming) -> bool:
        return incoming.private

    async def draft(self, incoming: Incoming, text: str) -> None:
        work = self._work.get(incoming.key.chat)
        if work and incoming.private and time.monotonic() >= work.next_draft_at:
            work.next_draft_at = float("inf")
            work.drafting = self._errand(self._send_draft(incoming, text, work))

    async def _send_draft(self, incoming: Incoming, text: str, work: _Work) -> None:
        pause = 0.0
        if parts := render(Reply(incoming.key, text, markdown=True)):
            params = {name: value for name, value in parts[-1].params.items() if name in ("text", "entities")}
            params["draft_id"] = crc32(incoming.message_id.encode()) // 4 + 1
            pause = await self._try("sendMessageDraft", _address(incoming) | params)
        work.next_draft_at = time.monotonic() + max(pause, _DRAFT_SECONDS)

    async def progress(self, incoming: Incoming, text: str) -> None:
        """Through the outbox, because a line and its edits count against the chat's rate."""
        chat, now = incoming.key.chat, time.time()
        if text.strip() and now - self._progress_at.get(chat, 0) >= _PROGRESS_SECONDS:
            self._progress_at[chat] = now
            line = outbox.Outgoing(Reply(incoming.key, text), incoming.message_id, "progress")
            async with self._database.write() as connection:
                await outbox.enqueue(connection, [line], now)
            self._wake_sender(chat)

    async def close(self) -> None:
        if self._errands:
            _, late = await asyncio.wait(self._errands, timeout=1)
            for task in late:
                task.cancel()

    def _errand(self, errand: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._errands.add(task := asyncio.create_task(errand))
        task.add_done_callback(self._errands.discard)
        return task

    async def _try(self, method: str, params: Json) -> float:
        """For a call that nothing depends on. Gives the seconds for which Telegram wants no more."""
        try:
            await self._api.call(method, params)
        except ApiError as error:
            return error.seconds if isinstance(error, RetryAfter) else 0
        return 0


def _address(incoming: Incoming) -> Json:
    chat, topic = incoming.key
    return {"chat_id": int(chat)} | ({"message_thread_id": int(topic)} if topic else {})


async def _ends_within(work: _Work, seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(work.finished.wait(), seconds)
    return work.finished.is_set()


async def _patiently(call: Callable[[], Awaitable[T]]) -> T:
    for pause in _RETRY_PAUSES:
        try:
            return await call()
        except RetryAfter as error:
            await asyncio.sleep(min(error.seconds, 10))
        except Unreachable:
            await asyncio.sleep(pause)
    return await call()
