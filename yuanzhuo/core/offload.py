"""Heavy or untrusted work (files, charts, simulations) runs in a child process, so no chat waits on it.

There are two lanes, each with its own children, so short work never queues behind long. A job with a
large input is long from the start, and any other once it has overrun. Each lane is first come, first
served, and a chat has one turn at a time, so chats take turns.
"""

import asyncio
import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple, cast
from weakref import WeakKeyDictionary

from anyio import BrokenWorkerProcess

from yuanzhuo.core import child

Args = TypeVarTuple("Args")
Result = TypeVar("Result")

SHORT_BYTES = 256 << 10
SHORT_SECONDS = 2.0
# A new child must first import what its job needs. Were that taken for an overrun, a busy machine would
# kill each new child in turn, and send all short work to the long lane.
_NEW_CHILD_ALLOWANCE = 4  # times SHORT_SECONDS
_LONG_NICENESS = 5  # so that short work and the bot itself come first at the cores too
_SHORT_AT_ONCE = 3
LONG_AT_ONCE = min(max((os.cpu_count() or 1) - 1, 2), 8)
# A child that has read a large file keeps much of that memory, so it is let go soon.
_IDLE_SECONDS = {"short": 300, "long": 20}
_LOOK_SECONDS = 0.1


class _Child:
    """Its pipes are served by a thread, because Windows has no event loop for both pipes and PostgreSQL."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", child.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(path or os.getcwd() for path in sys.path)},  # noqa: PTH109
        )
        self._thread = ThreadPoolExecutor(1, "offload")
        self.retirement: threading.Timer | None = None

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def give_way(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                own = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, self._process.pid, own + _LONG_NICENESS)

    def start(self, job: bytes) -> "asyncio.Future[bytes | None]":
        """Gives None if the child dies."""
        return asyncio.wrap_future(self._thread.submit(self._exchange, job))

    def _exchange(self, job: bytes) -> bytes | None:
        assert self._process.stdin and self._process.stdout
        try:
            child.write_frame(self._process.stdin, job)
            return child.read_frame(self._process.stdout)
        except (EOFError, OSError):
            return None

    def kill(self) -> None:
        self._process.kill()
        try:
            self._thread.submit(self._reap)
            self._thread.shutdown(wait=False)
        except RuntimeError:  # the interpreter is ending
            self._reap()

    def _reap(self) -> None:
        with contextlib.suppress(OSError), self._process:
            pass


_idle: dict[str, list[_Child]] = {"short": [], "long": []}
_idle_lock = threading.Lock()


def _take(lane: str) -> _Child:
    with _idle_lock:
        while _idle[lane]:
            taken = _idle[lane].pop()  # the latest has the most already imported
            assert taken.retirement
            taken.retirement.cancel()
            if taken.alive:
                return taken
            taken.kill()
    return _Child()


def _give_back(lane: str, done: _Child) -> None:
    def retire() -> None:
        with _idle_lock:
            if done in _idle[lane]:
                _idle[lane].remove(done)
                done.kill()

    done.retirement = threading.Timer(_IDLE_SECONDS[lane], retire)
    done.retirement.daemon = True
    with _idle_lock:
        _idle[lane].append(done)
    done.retirement.start()


@atexit.register
def _end_idle_children() -> None:
    with _idle_lock:
        for children in _idle.values():
            while children:
                children.pop().kill()


class _Lanes:
    def __init__(self) -> None:
        self._short = asyncio.Semaphore(_SHORT_AT_ONCE)
        self._long = asyncio.Semaphore(LONG_AT_ONCE)
        self._short_waiting = 0

    async def run(self, job: bytes, seconds: float) -> bytes:
        if len(job) <= SHORT_BYTES and (outcome := await self._try_as_short(job, seconds)):
            return outcome
        async with self._long:
            worker = _take("long")
            worker.give_way()
            try:
                async with asyncio.timeout(seconds):
                    return _finished("long", worker, await worker.start(job))
            except BaseException:
                worker.kill()
                raise

    async def _try_as_short(self, job: bytes, seconds: float) -> bytes | None:
        """None if it overran and had to make way; it then starts again in the long lane."""
        self._short_waiting += 1
        try:
            await self._short.acquire()
        finally:
            self._short_waiting -= 1
        lane, place, worker, outcome = "short", self._short, None, None
        try:
            worker = _take(lane)
            allowed = SHORT_SECONDS * (1 if worker.retirement else _NEW_CHILD_ALLOWANCE)
            async with asyncio.timeout(seconds):
                await asyncio.wait([work := worker.start(job)], timeout=allowed)
                while not work.done() and self._long.locked():
                    if self._short_waiting:
                        return None
                    await asyncio.wait([work], timeout=_LOOK_SECONDS)
                if not work.done():
                    await self._long.acquire()
                    place.release()
                    lane, place = "long", self._long
                    worker.give_way()
                outcome = _finished(lane, worker, await work)
            return outcome
        finally:
            place.release()
            if worker and outcome is None:
                worker.kill()


def _finished(lane: str, worker: _Child, outcome: bytes | None) -> bytes:
    if outcome is None:
        raise BrokenWorkerProcess
    _give_back(lane, worker)
    return outcome


_lanes: WeakKeyDictionary[asyncio.AbstractEventLoop, _Lanes] = WeakKeyDictionary()


async def in_process(function: Callable[[*Args], Result], *args: *Args, seconds: float = 120) -> Result:
    """Run a module-level function on picklable arguments. It may be started twice, so it changes nothing.

    After `seconds` of work, not counting the wait for a place, the child is killed and TimeoutError is
    raised; a crash gives anyio.BrokenWorkerProcess.
    """
    lanes = _lanes.setdefault(asyncio.get_running_loop(), _Lanes())
    result, error = pickle.loads(
        await lanes.run(pickle.dumps((function, args), pickle.HIGHEST_PROTOCOL), seconds)
    )
    if error is not None:
        raise error
    return cast(Result, result)
