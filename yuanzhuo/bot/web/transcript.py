"""What the web chat shows. It is kept as the chat's records, so /forget and retention reach it."""

import base64
import time
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from yuanzhuo.core.messages import Attachment
from yuanzhuo.storage import browsing, records
from yuanzhuo.storage.database import Database

PREFIX = "web:"
POSTS, FILES, UPLOADS, CONVERSATIONS = "web_post", "web_file", "web_upload", "web_conversation"
_UPLOAD_SECONDS = 86_400  # until then a Retry button can fetch it again


class Post(BaseModel):
    id: str
    member: str  # who wrote it, or whom it answers
    at: float
    text: str = ""
    origin: str | None = None  # the post that it answers; empty for a timer's, and None for a member's
    agent: str | None = None
    markdown: bool = False
    buttons: list[tuple[str, str]] = []  # label and token
    files: list[str] = []  # names
    popup: bool = False
    pressed: bool = False  # the text is a button's label
    mention: bool = False
    quoted: str = ""  # the id of the post that a member replied to


class Transcript:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, chat: str, post: Post, files: Sequence[Attachment] = ()) -> None:
        """Adding a post again replaces it."""
        kind = UPLOADS if post.origin is None else FILES
        values = {(kind, f"{post.id}-{n}"): base64.b64encode(f.data).decode() for n, f in enumerate(files)}
        values[POSTS, post.id] = post.model_dump_json(exclude_defaults=True)
        whose = post.member, post.origin or post.id
        await self._write(chat, {key: records.Record(value, *whose) for key, value in values.items()})

    async def remove(self, chat: str, post: str) -> None:
        await self._write(chat, {(POSTS, post): None})

    async def post(self, chat: str, post: str) -> Post | None:
        found = await records.get(self._database, chat, POSTS, [post])
        return Post.model_validate_json(found[post]) if found else None

    async def latest(self, chat: str, limit: int) -> list[Post]:
        """Oldest first."""
        found = await records.latest(self._database, chat, POSTS, "", limit)
        return list(map(Post.model_validate_json, found.values()))

    async def conversations(self, limit: int) -> list[tuple[str, float, Post | None]]:
        """Each chat with the time of its last post, newest first, and its first post."""
        found = await browsing.first_records(self._database, PREFIX, CONVERSATIONS, POSTS, limit)
        return [(chat, at, Post.model_validate_json(first) if first else None) for chat, at, first in found]

    async def keep_file(self, chat: str, member: str, name: str, data: bytes) -> None:
        """A file with no post, which `file(chat, name, 0)` gives back."""
        change = {(FILES, f"{name}-0"): records.Record(base64.b64encode(data).decode(), member)}
        async with self._database.write() as connection:
            await records.write(self._database, connection, chat, change, time.time())

    async def file(self, chat: str, post: str, number: int, kind: str = FILES) -> bytes | None:
        found = await records.get(self._database, chat, kind, [f"{post}-{number}"])
        return next(map(base64.b64decode, found.values()), None)

    async def prune(self) -> None:
        await records.prune(self._database, UPLOADS, time.time() - _UPLOAD_SECONDS)

    async def hide(self, chat: str) -> None:
        """Takes it off the list of conversations, until its next post."""
        async with self._database.write() as connection:
            await records.write(self._database, connection, PREFIX, {(CONVERSATIONS, chat): None}, 0)

    async def _write(self, chat: str, changes: Mapping[tuple[str, str], records.Record | None]) -> None:
        listed, now = {(CONVERSATIONS, chat): records.Record("")}, time.time()
        async with self._database.write() as connection:
            await records.write(self._database, connection, chat, changes, now)
            await records.write(self._database, connection, PREFIX, listed, now)
