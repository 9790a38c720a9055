"""The terminal as a platform: the same handlers as Telegram, with files on disk and buttons by label."""

import asyncio
import re
import secrets
import sys
import tempfile
from collections.abc import Container, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from yuanzhuo.config.roster import first_problem
from yuanzhuo.core.commandline import parse_command
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment, ChatKey, Incoming, Member, Upload
from yuanzhuo.handlers.pipeline.admit import Outcome
from yuanzhuo.handlers.pipeline.panel import Panel
from yuanzhuo.handlers.turn.buttons import token_labelled
from yuanzhuo.handlers.turn.platform import Access
from yuanzhuo.llm.cleaning import storable
from yuanzhuo.storage import timers
from yuanzhuo.storage.database import StorageUnavailableError

# Keeps a terminal chat called -100123 apart from the Telegram group with that id.
LOCAL = "local:"
MAX_TEXT_CHARACTERS = 200_000
MAX_FILE_BYTES = 100 * 2**20
_MENTION = re.compile(r"[@＠](?:bot\b|圆桌|yuanzhuo\b)\s*", re.IGNORECASE | re.ASCII)


class Request(BaseModel):
    """One line of `chat --json`."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str = ""
    chat: str = "terminal"
    user: str = "user"
    private: bool = False
    mention: bool = False
    admin: bool = False
    file: str | None = None
    press: str | None = None

    @field_validator("text", "chat", "user", "file", "press")
    @classmethod
    def _storable(cls, text: str | None) -> str | None:
        if text and len(text) > MAX_TEXT_CHARACTERS:
            raise ValueError(f"longer than {MAX_TEXT_CHARACTERS:,} characters; send it as a file")
        return text and storable(text)


def read_request(fields: Any) -> Request:
    if not isinstance(fields, dict):
        raise UserError('Each line should be a JSON object, such as {"text": "你好"}.')
    try:
        return Request.model_validate({name: value for name, value in fields.items() if value is not None})
    except ValidationError as error:
        raise UserError(first_problem(error)) from None


def read_mention(typed: str, commands: Container[str]) -> tuple[str, bool]:
    """The text without `@bot`, and whether it addresses the panel."""
    text, mentions = _MENTION.subn("", typed)
    # No other bot is here for an unknown command to be meant for.
    command = parse_command(text)
    return text, bool(mentions or (command and command.name not in commands))


def _read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise UserError(f"找不到文件 {path}。", f"There is no file {path}.")
        if path.stat().st_size > MAX_FILE_BYTES:
            limit = MAX_FILE_BYTES >> 20
            raise UserError(f"文件太大，超过了 {limit} MB。", f"The file is too large: over {limit} MB.")
        return path.read_bytes()
    except OSError as error:
        raise UserError(
            f"无法读取 {path}：{error.strerror}", f"Cannot read {path}: {error.strerror}"
        ) from None


class Terminal:
    uses_outbox = False
    # The ids are Telegram's, so that the host may /allow a Telegram chat from here.
    access = Access(open=True, admins_are_owners=True, names_are_ids=True, id_pattern=r"-?[0-9]{1,20}")

    def __init__(self, panel: Panel) -> None:
        self.panel = panel

    async def send(self, request: Request) -> Outcome:
        services, key = self.panel.services, ChatKey(LOCAL + request.chat)
        try:
            token = None
            if request.press is not None:
                token = await token_labelled(services.database, key.chat, request.press)
            path = Path(request.file).expanduser() if request.file else None  # noqa: ASYNC240
            incoming = Incoming(
                key,
                Member(request.user, request.user, request.user, request.admin),
                request.text.strip(),
                message_id=secrets.token_hex(8),
                sent_at=services.clock(),
                private=request.private,
                mention=request.mention,
                file=Upload(path.name, str(path)) if path else None,
                press=token,
            )
            return await self.panel.handle(incoming, self)
        except StorageUnavailableError as error:
            raise UserError(f"Nothing was stored ({error}): send it again.") from None

    async def exchange(self, request: Request) -> Outcome:
        """A program gets one answer to each request, so a reminder that has come due goes with it."""
        outcome = await self.send(request)
        due = [reply for each in await self.wake(request.chat, urgent_only=True) for reply in each.replies]
        return replace(outcome, replies=[*outcome.replies, *due])

    async def wake(self, chat: str, *, urgent_only: bool = False) -> list[Outcome]:
        """Run the chat's timers that are due."""
        services = self.panel.services
        outcomes = []
        with suppress(StorageUnavailableError):  # they stay due
            for t in await timers.due(services.database, services.clock()):
                if t.chat == LOCAL + chat and (not urgent_only or t.name in services.catalog.urgent_timers):
                    timer = Incoming(ChatKey(t.chat, t.topic), Member(""), timer=t.name)
                    outcomes.append(await self.panel.handle(timer, self))
        return outcomes

    def save(self, files: Sequence[Attachment]) -> list[str]:
        """Write a reply's files under the data folder, and give their paths."""
        if not files:
            return []
        parent = self.panel.services.settings.data_dir / "files"
        parent.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=parent, prefix=""))
        paths = [folder / Path(file.name).name for file in files]
        for path, file in zip(paths, files, strict=True):
            path.write_bytes(file.data)
        return list(map(str, paths))

    def as_json(self, outcome: Outcome) -> dict[str, Any]:
        return {
            "decision": outcome.decision.as_json() if outcome.decision else None,
            "replies": [
                {
                    "agent": reply.agent,
                    "text": reply.text,
                    "buttons": [button.label for button in reply.buttons],
                    "files": self.save(reply.files),
                    **({"popup": True} if reply.popup else {}),
                }
                for reply in outcome.replies
            ],
            "model_calls": outcome.model_calls,
        }

    async def is_admin(self, incoming: Incoming) -> bool:
        return incoming.sender.admin

    async def download(self, upload: Upload) -> bytes:
        return await asyncio.to_thread(_read_file, Path(upload.ref))

    def working(self, incoming: Incoming) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    def streams(self, incoming: Incoming) -> bool:
        return False

    async def draft(self, incoming: Incoming, text: str) -> None:
        """Never called, since the terminal does not stream."""

    async def progress(self, incoming: Incoming, text: str) -> None:
        print(f"… {text}", file=sys.stderr, flush=True)
