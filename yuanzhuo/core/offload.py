"""Heavy or untrusted work (files, charts, simulations) runs in a child process, so no chat waits on it."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process

Args = TypeVarTuple("Args")
Result = TypeVar("Result")


async def in_process(function: Callable[[*Args], Result], *args: *Args, seconds: float = 120) -> Result:
    """Run a module-level function on picklable arguments.

    Past `seconds` the child is killed and TimeoutError is raised; a crash gives
    anyio.BrokenWorkerProcess.
    """
    with anyio.fail_after(seconds):
        return await anyio.to_process.run_sync(function, *args, cancellable=True)
