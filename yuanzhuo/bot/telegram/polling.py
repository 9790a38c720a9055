"""Long polling that acknowledges an update only once it is stored."""

import logging
import time
from collections.abc import Callable
from typing import Any, NoReturn

from yuanzhuo.bot.channel import ChannelError, Inlet, Json, Offline, Rejected, asked_pause, is_passing
from yuanzhuo.bot.telegram.api import Api, BadToken, Conflict
from yuanzhuo.bot.telegram.updates import ALLOWED_UPDATES, Identity, arrivals
from yuanzhuo.config.delivery import DeliverySettings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.retrying import Backoff, retry
from yuanzhuo.storage.database import StorageUnavailableError

log = logging.getLogger(__name__)

WRONG_TOKEN = "Telegram refused the token: set YUANZHUO_TELEGRAM__TOKEN to the one that @BotFather shows."
_BATCH = 100
_FIRST_ATTEMPTS = 4
# A restart can overlap the old process's last poll; a rival that stays shows up again and again.
_CONFLICTS, _CONFLICT_SECONDS = 3, 120


async def identify(api: Api) -> Identity:
    """Who we are. Raises a UserError that says what to check."""
    try:
        return Identity.of(await call_at_start(api, "getMe"))
    except Rejected:
        raise UserError(WRONG_TOKEN) from None


async def call_at_start(api: Api, method: str, params: Json | None = None) -> Any:
    """Outlasts a passing fault. Raises Rejected, or a UserError that says what to check."""
    try:
        return await retry(
            lambda _: api.call(method, params), when=is_passing, attempts=_FIRST_ATTEMPTS, asked=asked_pause
        )
    except Rejected:
        raise
    except BadToken:
        raise UserError(WRONG_TOKEN) from None
    except ChannelError as error:
        raise Offline(
            f"Cannot reach Telegram ({error}): check the network, YUANZHUO_TELEGRAM__PROXY "
            "and YUANZHUO_TELEGRAM__API_BASE."
        ) from None


async def poll(
    api: Api, me: Identity, inlet: Inlet, settings: DeliverySettings, answered: Callable[[], None]
) -> NoReturn:
    """Runs until cancelled, or raises a UserError for what only the host can mend."""
    offset: Json = {}
    backlog = False
    conflicts: list[float] = []
    backoff = Backoff()
    while True:
        # Held chats are woken by the next answer, so with a backlog that must come at once.
        timeout = 0 if backlog else settings.poll_seconds
        request = {"timeout": timeout, "limit": _BATCH, "allowed_updates": ALLOWED_UPDATES, **offset}
        try:
            updates = await api.call("getUpdates", request, seconds=timeout + settings.hang_seconds)
            backlog = len(updates) == _BATCH
            await inlet.store(arrivals(updates, me), more_coming=backlog)
        except BadToken:
            raise UserError(WRONG_TOKEN) from None
        except (ChannelError, StorageUnavailableError) as error:
            inlet.report(well=False)
            if isinstance(error, Conflict):
                conflicts = _count_conflict(error, conflicts)
            what = (
                "Polling failed"
                if isinstance(error, ChannelError)
                else "Updates cannot be stored and wait at Telegram"
            )
            log.warning("%s (%s); trying again", what, error)
            await backoff.wait(asked_pause(error))
            continue
        # After a quiet week ids restart at random, and an old offset would discard the new updates.
        offset = {"offset": updates[-1]["update_id"] + 1} if updates else {}
        backoff.reset()
        inlet.report(well=True)
        answered()


def _count_conflict(error: Conflict, earlier: list[float]) -> list[float]:
    if "webhook" in str(error).lower():
        raise UserError(
            "This bot has a webhook, so it cannot poll: stop the service that set it and run "
            "yuanzhuo doctor --remove-webhook, or use another token."
        )
    now = time.monotonic()
    recent = [*(at for at in earlier if now - at < _CONFLICT_SECONDS), now]
    if len(recent) >= _CONFLICTS:
        raise UserError("Another program is polling with this token: stop it, or use another token.")
    return recent
