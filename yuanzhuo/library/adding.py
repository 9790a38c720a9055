"""Reading a file in a child process, with a message for each way that the child can fail."""

import asyncio
import os
import re
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import anyio
from anyio.from_thread import start_blocking_portal

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.offload import in_process
from yuanzhuo.library import limits
from yuanzhuo.library.preparing import Prepared, prepare_in_child
from yuanzhuo.library.reading import printable

READERS = min(os.cpu_count() or 1, 4)
_EARLY_FILES = 32
_EARLY_BYTES = 32 * limits.MEGABYTE


def file_name(name: str) -> str:
    """The name without folders, on one line. It is only ever shown, never opened."""
    return re.sub(r"[\n\t]", " ", printable(PureWindowsPath(name).name))[-255:]


async def read_aside(name: str, data: bytes, transcript: str | None = None) -> Prepared:
    limits.check_size(name, len(data))
    try:
        return await in_process(prepare_in_child, name, data, transcript, seconds=limits.READ_SECONDS)
    except TimeoutError:
        raise UserError(
            f"{name} 过于复杂，{limits.READ_SECONDS} 秒内没有读完。请拆分后再试。",
            f"{name} is too complex to read in {limits.READ_SECONDS} seconds. Split it and retry.",
        ) from None
    except (anyio.BrokenWorkerProcess, MemoryError):
        raise UserError(
            f"{name} 已损坏，或读取它需要的内存过多（压缩炸弹就是这样），已拒绝。",
            f"{name} is corrupt, or needs far too much memory, as an archive bomb does. It was refused.",
        ) from None


def file_bytes(path: Path) -> bytes:
    try:
        if path.is_file():
            limits.check_size(path.name, path.stat().st_size)
        with path.open("rb") as file:
            return file.read(None if path.is_file() else limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def reading_early(paths: Sequence[Path]) -> Iterator[dict[Path, tuple[bytes, Future[Prepared]]]]:
    """Start on the first files at once. Opening the database takes as long as reading hundreds of pages."""
    turns = asyncio.Semaphore(READERS)

    async def read(name: str, data: bytes) -> Prepared:
        async with turns:
            return await read_aside(name, data)

    started: dict[Path, tuple[bytes, Future[Prepared]]] = {}
    interval, room = sys.getswitchinterval(), _EARLY_BYTES
    sys.setswitchinterval(interval / 10)  # or the thread that feeds the readers waits on our imports
    with start_blocking_portal() as portal:
        try:
            for path in paths[:_EARLY_FILES]:
                if path.is_file() and os.access(path, os.R_OK) and 0 < path.stat().st_size <= room:
                    data = file_bytes(path)
                    room -= len(data)
                    started[path] = data, portal.start_task_soon(read, file_name(path.name), data)
            yield started
        finally:
            sys.setswitchinterval(interval)
            for _, reading in started.values():
                reading.cancel()
