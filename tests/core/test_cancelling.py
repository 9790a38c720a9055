import asyncio
import contextlib

from yuanzhuo.core.cancelling import cancel_all


async def test_a_task_that_swallows_its_first_cancellation_still_ends():
    async def stubborn():
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.sleep(3600)
        await asyncio.sleep(3600)

    task = asyncio.create_task(stubborn())
    await asyncio.sleep(0)
    await cancel_all([task])
    assert task.cancelled()
