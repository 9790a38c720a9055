"""Forgetting a message that its writer has taken back."""

from yuanzhuo.handlers.turn.library import TOTALS, UPLOADERS, Uploader
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.storage import history, library, records, uploads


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
    await history.erase_message(database, chat, message_id)
