"""The console's changes to a chat. Each is the chat's own command, given by an owner, and answered aside."""

import time
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext

from pydantic import BaseModel

from yuanzhuo.bot.channel import Order, prefix_of
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import ChatKey, Incoming, Member, Upload
from yuanzhuo.handlers.pipeline.panel import Panel
from yuanzhuo.handlers.turn.control import AMENDMENTS
from yuanzhuo.handlers.turn.platform import Access
from yuanzhuo.storage import records
from yuanzhuo.storage.database import Database

HOLDER = Member("console", "控制台 Console", admin=True)
_RECEIPTS = "receipt"


class Receipt(BaseModel):
    changed: bool  # so /log has a new line
    said: str


class _Aside:
    """A platform on which nothing reaches the chat's members."""

    uses_outbox = False

    def __init__(self, chat: str, owners: frozenset[str]) -> None:
        self.access = Access(
            open=True,
            admins_are_owners=True,
            owners=owners,
            prefix=prefix_of(chat),
            id_pattern=".+",
            counted=False,
        )

    async def is_admin(self, incoming: Incoming) -> bool:
        return True

    async def download(self, upload: Upload) -> bytes:
        raise UserError("An order carries no file.")

    def working(self, incoming: Incoming) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    def streams(self, incoming: Incoming) -> bool:
        return False

    async def draft(self, incoming: Incoming, text: str) -> None:
        """Nobody watches."""

    async def progress(self, incoming: Incoming, text: str) -> None:
        """Nobody watches."""


async def obey(
    panel: Panel, chat: str, order: Order, owners: frozenset[str] = frozenset(), done: Sequence[int] = ()
) -> None:
    """The caller has the chat to itself. The receipt is stored, since another process may wait for it."""
    database = panel.services.database
    logged = await records.latest(database, chat, AMENDMENTS.kind, "", 1)
    visit = await panel.visit(chat, _Aside(chat, owners))
    visit.chat.activity.english.pop(HOLDER.id, None)
    outcome = await visit.handle(
        Incoming(
            ChatKey(chat),
            HOLDER,
            order.command,
            message_id=order.id,
            quote=order.about,
            english=order.english,
        ),
        done,
    )
    await visit.close()
    receipt = Receipt(
        changed=logged != await records.latest(database, chat, AMENDMENTS.kind, "", 1),
        said="\n".join(reply.text for reply in outcome.replies),
    )
    await _keep(database, chat, order.id, records.Record(receipt.model_dump_json(), HOLDER.id))


async def take_receipt(database: Database, chat: str, order: str) -> Receipt | None:
    if not (found := await records.get(database, chat, _RECEIPTS, [order])):
        return None
    await _keep(database, chat, order, None)
    return Receipt.model_validate_json(found[order])


async def drop_receipts(database: Database) -> None:
    """Those that nobody waited for."""
    await records.prune(database, _RECEIPTS, time.time())


async def _keep(database: Database, chat: str, order: str, record: records.Record | None) -> None:
    async with database.write() as connection:
        await records.write(database, connection, chat, {(_RECEIPTS, order): record}, time.time())
