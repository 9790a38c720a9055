"""Ending background tasks for certain."""

import asyncio
from collections.abc import Iterable
from typing import Any

_AGAIN_SECONDS = 1


async def cancel_all(tasks: Iterable["asyncio.Task[Any]"]) -> None:
    """Asks until each has ended: a database driver can turn a cancellation into an error that is retried."""
    pending = set(tasks)
    while pending:
        for task in pending:
            task.cancel()
        done, pending = await asyncio.wait(pending, timeout=_AGAIN_SECONDS)
        await asyncio.gather(*done, return_exceptions=True)
