"""A small HTTP server that lives as long as a `with` block."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from yuanzhuo.config.hosting import host_and_port
from yuanzhuo.core.errors import UserError


@asynccontextmanager
async def listening(app: web.Application, listen: str, variable: str) -> AsyncIterator[int]:
    """Gives the port."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *host_and_port(listen)).start()
        except OSError as error:
            raise UserError(
                f"Cannot listen on {listen} ({error.strerror}): set {variable} to a free address."
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
