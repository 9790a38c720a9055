"""A stage is one platform as its users see it. Each module here has a `Stage`, and joins the contract."""

import asyncio
import time
from typing import NamedTuple


class Post(NamedTuple):
    """A message of the bot's, as it reached the platform."""

    chat: str
    text: str
    buttons: dict = {}  # noqa: RUF012 - by label
    file: tuple | None = None  # name and bytes
    raw: object = None


class BaseStage:
    """An async context manager that lives across restarts of the bot. Ids are as the bot stores them.

    A stage has:
    - `group`, which is allowed, and `strange_group`, which is not, or None where all are;
    - `member`, and `admin`, who administers `group`;
    - `sections`, its part of the settings, and `channel(settings)`;
    - `posts`, and `seen_only_by(user)`: the texts of that user's pop-ups and private messages;
    - `say(text, chat=, user=, mention=, file=)`, which gives something that `redeliver` takes;
    - `press(post, label, user)`, if the channel has buttons;
    - `fail_sends(times)`, a passing fault, and `acknowledged()`, which waits until all is taken in.
    """

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass

    def texts(self, chat=None):
        return [post.text for post in self.posts if post.chat == (chat or self.group)]

    async def post_with(self, words):
        return await self.until(lambda: next((post for post in self.posts if words in post.text), None))

    async def until(self, condition, timeout=30):
        deadline = time.monotonic() + timeout
        while not (result := condition()):
            assert time.monotonic() < deadline, f"waited {timeout} s; last posts {self.posts[-5:]}"
            await asyncio.sleep(0.02)
        return result
