import asyncio
import os
import sys
import time
from pathlib import Path

import pytest
from anyio import BrokenWorkerProcess

from yuanzhuo.core import offload
from yuanzhuo.core.offload import in_process

LARGE = bytes(offload.SHORT_BYTES + 1)


def held(gate, payload=b""):
    while not Path(gate).exists():
        time.sleep(0.02)
    return len(payload)


async def test_a_result_an_error_a_crash_and_a_deadline_each_come_back_as_such():
    assert await in_process(print, "noise on standard output") is None
    with pytest.raises(ValueError, match="invalid literal"):
        await in_process(int, "x")
    with pytest.raises(BrokenWorkerProcess):
        await in_process(os._exit, 1)
    with pytest.raises(TimeoutError):
        await in_process(time.sleep, 60, seconds=0.2)
    assert await in_process(os.getpid) == await in_process(os.getpid) != os.getpid()


@pytest.mark.parametrize("payload", [LARGE, b""], ids=["large", "small but slow"])
async def test_short_work_does_not_queue_behind_long(payload, tmp_path, monkeypatch):
    monkeypatch.setattr(offload, "SHORT_SECONDS", 0.5)
    gate = tmp_path / "open"
    long = asyncio.gather(*(in_process(held, gate, payload) for _ in range(offload.LONG_AT_ONCE + 3)))
    await asyncio.sleep(0)
    try:
        assert await asyncio.wait_for(in_process(abs, -1), 30) == 1
    finally:
        gate.touch()
    assert set(await long) == {len(payload)}


async def test_the_clock_starts_with_the_work(tmp_path):
    gate = tmp_path / "open"
    ahead = asyncio.gather(*(in_process(held, gate, LARGE) for _ in range(offload.LONG_AT_ONCE)))
    await asyncio.sleep(0)
    queued = asyncio.create_task(in_process(len, LARGE, seconds=2))
    await asyncio.sleep(2.2)
    assert not queued.done()
    gate.touch()
    assert await queued == len(LARGE)
    await ahead


async def test_a_new_childs_start_is_no_overrun(tmp_path, monkeypatch):
    offload._end_idle_children()
    monkeypatch.setattr(offload, "SHORT_SECONDS", 1.5)
    gate = tmp_path / "open"
    long = asyncio.gather(*(in_process(held, gate, LARGE) for _ in range(offload.LONG_AT_ONCE)))
    slow_to_start = asyncio.gather(*(in_process(time.sleep, 1.6) for _ in range(3)), in_process(abs, -1))
    try:
        assert (await asyncio.wait_for(slow_to_start, 30))[-1] == 1
    finally:
        gate.touch()
    await long


def niceness(_):
    return os.nice(0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
async def test_long_work_gives_way_at_the_cores():
    assert await in_process(niceness, LARGE) > await in_process(niceness, b"") == os.nice(0)
