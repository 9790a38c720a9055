"""Forgetting a message that its writer has taken back."""

from collections.abc import Iterable

from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.library import UPLOADERS, Uploader
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.storage import history, records, uploads

_PIECES = "piece_of"  # by a piece's id, that of the message which was made of it and others


async def note_pieces(services: Services, whole: Incoming, earlier: Iterable[str]) -> None:
    """A question typed as several messages is stored under the last one's id, and holds them all."""
    link = records.Record(whole.message_id, whole.sender.id, whole.message_id)
    async with services.database.write() as connection:
        links = {(_PIECES, piece): link for piece in earlier}
        await records.write(services.database, connection, whole.key.chat, links, services.clock())


async def forget_recalled(services: Services, chat: str, message_id: str) -> None:
    """With all that was made from it. After a kill half-way, it can be done again."""
    database = services.database
    # A file that was read through a quote is stored under that later turn, so history cannot find it.
    for stored in (await records.latest(database, chat, UPLOADERS.kind, "", None)).values():
        uploader = Uploader.model_validate_json(stored)
        if message_id and uploader.message_id == message_id:
            async with database.write() as connection:
                await uploads.remove(connection, chat, uploader.member, uploader.at)
    wholes = await records.get(database, chat, _PIECES, [message_id])
    for each in (*wholes.values(), message_id):
        await history.erase_message(database, chat, each)
