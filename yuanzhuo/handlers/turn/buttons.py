"""Buttons are records: they outlive a restart, and a token that we never issued finds nothing."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from yuanzhuo.core.language import Lang, normalise
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers.turn.records import Records, Shelf
from yuanzhuo.storage import records
from yuanzhuo.storage.database import Database

KEPT_SECONDS = 90 * 86_400
_LABELS_SEARCHED = 200


class StoredButton(BaseModel):
    label: str
    action: str
    data: dict[str, Any]
    topic: str
    only_for: str | None
    spends: tuple[str, ...]  # the tokens that a press uses up
    spent: bool = False
    lang: Lang = Lang.ZH  # of its label, and so of what a press brings


BUTTONS = Shelf("button", StoredButton, quotes_messages=True)


def issue(shelves: Records, topic: str, lang: Lang, buttons: Iterable[Button]) -> tuple[Button, ...]:
    issued = tuple(replace(button, token=secrets.token_urlsafe(12)) for button in buttons)
    for button in issued:
        spends = [b.token for b in issued if b is button or (b.group and b.group == button.group)]
        stored = StoredButton(
            label=button.label,
            action=button.action,
            data=dict(button.data),
            topic=topic,
            lang=lang,
            only_for=button.only_for,
            spends=tuple(spends) if button.once else (),
        )
        shelves.put(BUTTONS, button.token, stored)
    return issued


async def spend(shelves: Records, button: StoredButton) -> None:
    for token, stored in (await shelves.many(BUTTONS, button.spends)).items():
        shelves.put(BUTTONS, token, stored.model_copy(update={"spent": True, "data": {}}))


async def is_live(database: Database, chat: str, token: str) -> bool:
    stored = (await records.get(database, chat, BUTTONS.kind, [token])).get(token)
    return stored is not None and not StoredButton.model_validate_json(stored).spent


async def token_labelled(database: Database, chat: str, label: str) -> str:
    """The token of the chat's newest button with this label, or one that finds nothing."""
    newest_first = reversed(
        (await records.latest(database, chat, BUTTONS.kind, "", _LABELS_SEARCHED)).items()
    )
    wanted = normalise(label).strip()
    for token, value in newest_first:
        if normalise(StoredButton.model_validate_json(value).label).strip() == wanted:
            return token
    return ""
