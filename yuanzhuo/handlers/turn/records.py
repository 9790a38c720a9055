"""A feature's own records in a chat. Writes wait for the turn's commit; reads already see them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from yuanzhuo.storage import records
from yuanzhuo.storage.changes import Changes
from yuanzhuo.storage.database import Database

Shape = TypeVar("Shape", bound=BaseModel)


@dataclass(frozen=True)
class Shelf(Generic[Shape]):
    kind: str
    shape: type[Shape]
    # Its records repeat the sender's message, so /forget and the retention setting remove them too.
    quotes_messages: bool = False


class Records:
    def __init__(
        self, database: Database, chat: str, member: str, changes: Changes, origin: str = ""
    ) -> None:
        self._database = database
        self._chat = chat
        self.member, self.origin = member, origin  # whose message is being answered, and its id
        self._staged = changes.documents

    async def get(self, shelf: Shelf[Shape], key: str) -> Shape | None:
        return (await self.many(shelf, [key])).get(key)

    async def many(self, shelf: Shelf[Shape], keys: Iterable[str]) -> dict[str, Shape]:
        wanted = list(keys)
        found = await records.get(self._database, self._chat, shelf.kind, wanted)
        current = self._with_staged(shelf, found)
        return {key: shelf.shape.model_validate_json(current[key]) for key in wanted if key in current}

    async def all(self, shelf: Shelf[Shape], prefix: str = "", last: int | None = None) -> dict[str, Shape]:
        """Those whose key starts with `prefix`, in the order in which they were first put."""
        limit = last and last + len(self._staged)
        found = await records.latest(self._database, self._chat, shelf.kind, prefix, limit)
        rows = [row for row in self._with_staged(shelf, found).items() if row[0].startswith(prefix)]
        return {key: shelf.shape.model_validate_json(value) for key, value in rows[-(last or 0) :]}

    def put(self, shelf: Shelf[Shape], key: str, value: Shape, said: tuple[str, str] | None = None) -> None:
        """`said` is the member and the message that it quotes, if not the one being answered."""
        quoted = (said or (self.member, self.origin)) if shelf.quotes_messages else ()
        self._staged[shelf.kind, key] = records.Record(value.model_dump_json(), *quoted)

    def delete(self, shelf: Shelf[Shape], key: str) -> None:
        self._staged[shelf.kind, key] = None

    def take_over(self, shelf: Shelf[Shape], other: "Records") -> None:
        """Keep what a failed turn had put on this shelf."""
        self._staged.update({key: record for key, record in other._staged.items() if key[0] == shelf.kind})

    def _with_staged(self, shelf: Shelf[Shape], found: dict[str, str]) -> dict[str, str]:
        for (kind, key), record in self._staged.items():
            if kind == shelf.kind and record:
                found[key] = record.value
            elif kind == shelf.kind:
                found.pop(key, None)
        return found
