"""Who is served on a platform, from its settings."""

from collections.abc import Iterable

from yuanzhuo.config.platforms import ID_PATTERN, PlatformSettings
from yuanzhuo.handlers.turn.platform import Access


def stored_ids(name: str, ids: Iterable[str]) -> frozenset[str]:
    return frozenset(f"{name}:{each.removeprefix(f'{name}:')}" for each in ids)


def access_of(name: str, settings: PlatformSettings, id_pattern: str = ID_PATTERN) -> Access:
    return Access(
        owners=stored_ids(name, settings.owners),
        allowed_chats=stored_ids(name, settings.allowed_chats),
        setting=f"YUANZHUO_{name.upper()}__ALLOWED_CHATS",
        prefix=f"{name}:",
        id_pattern=id_pattern,
        usernames=False,
    )
