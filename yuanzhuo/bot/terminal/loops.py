"""The two loops of `yuanzhuo chat`: one for a person, one for a program."""

import asyncio
import json
import os
import re
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from yuanzhuo.bot.terminal.platform import Request, Terminal, read_mention, read_request
from yuanzhuo.core.cancelling import cancel_all
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, normalise
from yuanzhuo.handlers.pipeline.admit import Outcome
from yuanzhuo.llm.client import Client

_TIMER_SECONDS = 5
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UPLOAD = re.compile(r"""[/／]file\s+(?:"([^"]+)"|'([^']+)'|(\S+))\s*(.*)""", re.IGNORECASE | re.DOTALL)
_GUIDE = (
    "圆桌 Yuanzhuo：这里就像一个群，直接提问即可。Ask as you would in a group.\n"
    "@bot 点名 (mention) · #1 按按钮 (press) · /file 路径 上传 (upload) · /help · /quit"
)


async def _lines(prompt: str = "") -> AsyncIterator[str]:
    """Standard input, read in a daemon thread so that Ctrl-C never waits for a last line."""
    loop = asyncio.get_running_loop()
    # Python aborts at exit if a thread is waiting on `sys.stdin` itself.
    stdin = os.fdopen(os.dup(sys.stdin.fileno()), encoding=sys.stdin.encoding, errors="replace")

    def read(result: asyncio.Future[str]) -> None:
        line = ""
        with suppress(OSError):  # a terminal that has gone away
            line = stdin.readline()
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(lambda: None if result.done() else result.set_result(line))

    while True:
        print(prompt, end="", flush=True)
        result: asyncio.Future[str] = loop.create_future()
        threading.Thread(target=read, args=(result,), daemon=True).start()
        if not (line := await result):
            return
        if line := line.removeprefix("\ufeff").strip():
            yield line


async def serve_json(terminal: Terminal) -> None:
    async for line in _lines():
        try:
            result = terminal.as_json(await terminal.exchange(read_request(json.loads(line))))
        except (UserError, json.JSONDecodeError, RecursionError) as error:
            cause = str(error) if isinstance(error, UserError) else f"This line is not JSON: {error}"
            result = {**terminal.as_json(Outcome()), "error": cause}
        print(json.dumps(result, ensure_ascii=False), flush=True)


class Conversation:
    """A group with one member, who is its admin."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._console = Console(highlight=False, soft_wrap=True)
        self._labels: list[str] = []
        self._turn = asyncio.Lock()

    async def run(self) -> None:
        self._print(_GUIDE, "dim")
        if self._terminal.panel.services.model is None:
            self._print(
                "未配置模型：回复只给出资料原文和核查清单。No model is set: see `yuanzhuo init`.", "yellow"
            )
        chores: list[asyncio.Task[object]] = [asyncio.create_task(self._wake())]
        if isinstance(client := self._terminal.panel.services.model, Client):
            chores.append(asyncio.create_task(client.ready()))  # loads while the person types
        try:
            async for line in _lines("\n> "):
                if normalise(line) in ("/quit", "/exit"):
                    break
                try:
                    async with self._turn:
                        request = self._request(line)
                        self._show(await self._terminal.send(request), pressed=request.press is not None)
                except UserError as error:
                    self._print(error.text(Lang.ZH), "red")
        finally:
            await cancel_all(chores)

    async def _wake(self) -> None:
        while True:
            await asyncio.sleep(_TIMER_SECONDS)
            async with self._turn:
                for outcome in await self._terminal.wake(Request().chat):
                    self._show(outcome)

    def _request(self, line: str) -> Request:
        if number := re.fullmatch(r"#\s*([0-9]{1,3})", normalise(line)):
            if not 1 <= int(number[1]) <= len(self._labels):
                raise UserError("没有这个编号的按钮。No button has that number.")
            return Request(press=self._labels[int(number[1]) - 1], admin=True)
        if upload := _UPLOAD.match(line):
            return read_request(
                {"file": upload[1] or upload[2] or upload[3], "text": upload[4], "admin": True}
            )
        text, addressed = read_mention(line, self._terminal.panel.services.catalog.commands)
        return read_request({"text": text, "mention": addressed, "admin": True})

    def _show(self, outcome: Outcome, *, pressed: bool = False) -> None:
        if not outcome.replies and outcome.decision:
            self._print(f"（沉默 silent：{outcome.decision.reason}）", "dim")
        elif not outcome.replies and pressed:
            self._print("（这个按钮已经用过。That button is spent.）", "dim")
        labels: list[str] = []
        for reply in outcome.replies:
            self._print(reply.text)
            for path in self._terminal.save(reply.files):
                self._print(f"📎 {path}", "green")
            for button in reply.buttons:
                labels.append(button.label)
                self._print(f"[#{len(labels)} {button.label}]", "cyan")
        self._labels = labels or self._labels

    def _print(self, text: str, style: str = "") -> None:
        # An escape sequence in a document or a model's answer would otherwise drive the terminal.
        shown = Text(_CONTROL.sub("", text), style)
        shown.highlight_regex(r"\A【[^】\n]+】", "bold cyan")
        self._console.print(shown)
        sys.stdout.flush()
