"""An access token that is fetched once for all callers, and again when it ages or is refused."""

import asyncio
import time
from collections.abc import Awaitable, Callable

_EARLY_SECONDS = 300


class Tokens:
    def __init__(self, fetch: Callable[[], Awaitable[tuple[str, float]]]) -> None:
        """`fetch` gives a token and the seconds for which it lasts."""
        self._fetch = fetch
        self._token = ""
        self._good_until = 0.0  # by the wall clock, which goes on while the machine sleeps
        self._lock = asyncio.Lock()

    async def get(self) -> str:
        async with self._lock:
            if time.time() >= self._good_until:
                self._token, seconds = await self._fetch()
                self._good_until = time.time() + max(seconds - _EARLY_SECONDS, seconds / 2)
            return self._token

    def refused(self, token: str) -> None:
        """A late refusal of an old token leaves the new one alone."""
        if token == self._token:
            self._good_until = 0
