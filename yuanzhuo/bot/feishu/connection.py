"""One long connection: each event is stored, and only then acknowledged."""

import asyncio
import base64
import contextlib
import json
import logging
import time
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from yuanzhuo.bot.channel import Arrival, ChannelError, Inlet, Json
from yuanzhuo.bot.common.network import Socket, together
from yuanzhuo.bot.feishu import events, frames
from yuanzhuo.bot.feishu.api import Api, encoded
from yuanzhuo.bot.feishu.frames import Frame
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)

_PRESS_SECONDS = 2  # of the three in which Feishu wants its answer
_WAITING_EVENTS = 2000
_PARTLY_COME = 64


class Presses:
    """A pop-up travels in the acknowledgement of its press, so that waits a moment for the turn."""

    def __init__(self) -> None:
        self._waiting: dict[str, asyncio.Future[str]] = {}

    def expect(self, press: str) -> None:
        self._waiting.setdefault(press, asyncio.get_running_loop().create_future())

    def answer(self, press: str, text: str) -> bool:
        """False if it is too late."""
        if (waiting := self._waiting.get(press)) is None or waiting.done():
            return False
        waiting.set_result(text)
        return True

    async def answered(self, press: str, seconds: float) -> str:
        if (waiting := self._waiting.get(press)) is None:
            return ""
        try:
            await asyncio.wait([waiting], timeout=max(seconds, 0))
            return waiting.result() if waiting.done() else ""
        finally:
            self._waiting.pop(press, None)

    def clear(self) -> None:
        self._waiting.clear()


class Connection:
    def __init__(self, api: Api, presses: Presses, silence: float) -> None:
        """`silence` is how long a ping may stay unanswered."""
        self._api = api
        self._presses = presses
        self._silence = silence
        self._ping_seconds = 120.0
        self._parts: dict[str, dict[int, bytes]] = {}
        self.is_open = False

    async def run(self, inlet: Inlet) -> None:
        """Raises ChannelError when it ends."""
        endpoint = await self._api.endpoint()
        self._configure(endpoint.get("ClientConfig"))
        service = parse_qs(urlsplit(endpoint["URL"]).query).get("service_id", ["0"])[0]
        come: asyncio.Queue[tuple[Frame, float]] = asyncio.Queue(_WAITING_EVENTS)
        async with self._api.network.socket(endpoint["URL"]) as socket:
            self.is_open = True
            log.info("Connected to Feishu")
            try:
                await together(
                    self._read(socket, inlet, come),
                    self._store(socket, inlet, come),
                    self._ping(socket, int(service)),
                )
            finally:
                self.is_open = False
                self._presses.clear()

    def _configure(self, config: object) -> None:
        if isinstance(config, dict) and isinstance(seconds := config.get("PingInterval"), int | float):
            self._ping_seconds = seconds if seconds > 0 else self._ping_seconds

    async def _ping(self, socket: Socket, service: int) -> None:
        while True:
            await socket.send(Frame(frames.CONTROL, {"type": "ping"}, service=service).encoded())
            await asyncio.sleep(self._ping_seconds)

    async def _read(self, socket: Socket, inlet: Inlet, come: "asyncio.Queue[tuple[Frame, float]]") -> None:
        while True:
            data = await socket.receive(self._ping_seconds + self._silence)
            try:
                frame = frames.decoded(data)
                if frame.method == frames.CONTROL:
                    inlet.report(well=True)
                    self._configure(json.loads(frame.payload or b"{}"))
                elif whole := self._joined(frame):
                    await come.put((whole, time.monotonic()))
            except ValueError as error:
                log.warning("Skipped a frame from Feishu that cannot be read (%s)", type(error).__name__)

    def _joined(self, frame: Frame) -> Frame | None:
        """None until all the parts of a large event have come."""
        count, number = int(frame.headers.get("sum", 1)), int(frame.headers.get("seq", 0))
        if count <= 1:
            return frame
        if not 0 <= number < count:
            raise ValueError("a part is out of its range")
        parts = self._parts.setdefault(key := frame.headers.get("message_id", ""), {})
        parts[number] = frame.payload
        if len(parts) < count:
            if len(self._parts) > _PARTLY_COME:
                del self._parts[next(iter(self._parts))]
            return None
        del self._parts[key]
        return replace(frame, payload=b"".join(part for _, part in sorted(parts.items())))

    async def _store(self, socket: Socket, inlet: Inlet, come: "asyncio.Queue[tuple[Frame, float]]") -> None:
        """What came during one commit shares the next."""
        waits: set[asyncio.Task[None]] = set()
        try:
            while True:
                batch = [await come.get(), *(come.get_nowait() for _ in range(come.qsize()))]
                read = [(frame, at, events.arrivals(frame.payload, time.time())) for frame, at in batch]
                code = await self._commit(inlet, [each for _, _, found in read for each in found])
                for frame, at, found in read:
                    if found and events.is_press(found[0]):
                        task = asyncio.create_task(self._answer_press(socket, frame, at, found[0].id, code))
                        waits.add(task)
                        task.add_done_callback(waits.discard)
                    else:
                        await _acknowledge(socket, frame, at, {"code": code})
        finally:
            for task in waits:
                task.cancel()

    async def _commit(self, inlet: Inlet, arrivals: list[Arrival]) -> int:
        for press in filter(events.is_press, arrivals):
            self._presses.expect(press.id)
        try:
            await inlet.store(arrivals)
        except StorageUnavailableError as error:
            log.warning("The database is unavailable (%s), so Feishu is asked to deliver again", error)
            return 500
        return 200

    async def _answer_press(self, socket: Socket, frame: Frame, at: float, press: str, code: int) -> None:
        left = at + _PRESS_SECONDS - time.monotonic() if code == 200 else 0
        text = await self._presses.answered(press, left)
        data = {"toast": {"type": "info", "content": text}} if text else {}
        answer = {"code": code, "data": base64.b64encode(encoded(data)).decode()}
        with contextlib.suppress(ChannelError):  # the reader notices that too
            await _acknowledge(socket, frame, at, answer)


async def _acknowledge(socket: Socket, frame: Frame, came_at: float, answer: Json) -> None:
    headers = frame.headers | {"biz_rt": str(round((time.monotonic() - came_at) * 1000))}
    await socket.send(replace(frame, headers=headers, payload=encoded(answer)).encoded())
