"""The vocabulary of the files that a chat has added, kept ready for the router, which cannot wait."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.services import Services
from yuanzhuo.routing.keywords.vocabulary import Vocabulary
from yuanzhuo.storage import added_texts
from yuanzhuo.storage.added_texts import Sizes
from yuanzhuo.storage.database import StorageUnavailableError

_PASSAGES = 400
_FRESH_SECONDS = 5  # how long another process's upload may go unseen


@dataclass(slots=True)
class _Listing:
    groups: tuple[Sizes, ...] = ()
    at: float | None = None


@lru_cache(1024)
def _listing(services: Services, chat: str) -> _Listing:
    return _Listing()


@lru_cache(128)  # each holds up to half a megabyte
def _slot(services: Services, sizes: Sizes) -> list[Vocabulary]:
    """Empty until learned. A document never changes, and its id is never used again."""
    return []


async def _vocabulary(services: Services, sizes: Sizes) -> Vocabulary:
    slot = _slot(services, sizes)
    if not slot:
        texts = await added_texts.sample(services.database, sizes, _PASSAGES)
        slot.append(await asyncio.to_thread(services.router.vocabulary_of, texts))
    return slot[0]


async def load_uploads(chat: Chat, *, afresh: bool = False) -> None:
    """Sets `chat.uploads`. `afresh` is for after a turn, which may have added or removed a file."""
    services, now = chat.services, chat.services.clock()
    listing = _listing(services, chat.id)
    # An outage is met, and reported, by whatever needs the database next.
    with suppress(StorageUnavailableError):
        if afresh or listing.at is None or not 0 <= now - listing.at < _FRESH_SECONDS:
            own, shared = await added_texts.added(services.database, chat.id)
            groups = (own,) if services.router.covered else (own, shared)
            listing.groups, listing.at = tuple(filter(None, groups)), now
        chat.uploads = tuple([await _vocabulary(services, sizes) for sizes in listing.groups])
