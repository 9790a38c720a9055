"""Forgetting a message that its writer has taken back."""

from collections.abc import Iterable

from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.library import TOTALS, UPLOADERS, Uploader
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.storage import history, library, records, uploads

_PIECES = "piece_of"  # by a piece's id, that of the message which was made of it and others


async def note_pieces(services: Services, whole: Incoming, earlier: Iterable[str]) -> None:
    """A question typed as several messages is stored under the last one's id, and holds them all."""
    link = records.Record(whole.message_id, whole.sender.id, whole.message_id)
    async with services.database.write() as connection:
        links = {(_PIECES, piece): link for piece in earlier}
        await records.write(services.database, connection, whole.key.chat, links, services.clock())


async def forget_recalled(services: Services, chat: str, message_id: str) -> None:
    """A file that it carried leaves the library too. After a kill half-way, it can be done again."""
    database = services.database
    for document, stored in (await records.latest(database, chat, UPLOADERS.kind, "", None)).items():
        uploader = Uploader.model_validate_json(stored)
        if message_id and uploader.message_id == message_id:
            await library.remove(database, [int(document)])
            async with database.write() as connection:
                await uploads.remove(connection, chat, uploader.member, uploader.at)
                notes = dict.fromkeys((shelf.kind, document) for shelf in (UPLOADERS, TOTALS))
                await records.write(database, connection, chat, notes, services.clock())
    wholes = await records.get(database, chat, _PIECES, [message_id])
    for each in (*wholes.values(), message_id):
        await history.erase_message(database, chat, each)
