"""What `yuanzhuo doctor` looks at. Nothing here polls, so a running bot is not disturbed."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Literal, NamedTuple

from yuanzhuo.app import build_router, open_storage
from yuanzhuo.bot.channel import ChannelError
from yuanzhuo.bot.configured import NO_CHANNEL
from yuanzhuo.bot.telegram.api import Api
from yuanzhuo.bot.telegram.polling import WRONG_TOKEN, identify
from yuanzhuo.cli.model_checks import model_findings
from yuanzhuo.cli.platform_checks import platform_findings, platforms_set
from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.routing.evaluation.hearing import hearing
from yuanzhuo.storage.backlogs import backlogs
from yuanzhuo.storage.database import StorageUnavailableError


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL"]
    subject: str
    detail: str


async def channel_findings(settings: Settings, remove_webhook: bool) -> AsyncIterator[Finding]:
    if settings.web.is_exposed:
        fix = "put an HTTPS proxy in front of it (see docs/console.md)"
        yield Finding(
            "warn", "console", f"other machines can reach {settings.web.listen}, unencrypted: {fix}"
        )
    elif settings.web.is_on:
        yield Finding("ok", "console", f"on {settings.web.listen}")
    if settings.telegram.token or not (platforms_set(settings) or settings.web.is_on):
        async for finding in _telegram(settings, remove_webhook):
            yield finding
    if settings.telegram.token and not settings.telegram.owners:
        fix = "write to the running bot to learn your id, and set YUANZHUO_TELEGRAM__OWNERS"
        yield Finding("warn", "owners", f"none, so nobody can /allow a chat: {fix}")
    async for found in platform_findings(settings):
        yield Finding(*found)


async def findings(settings: Settings, remove_webhook: bool) -> AsyncIterator[Finding]:
    async for finding in channel_findings(settings, remove_webhook):
        yield finding
    async for found in model_findings(settings):
        yield Finding(*found)
    yield await _database(settings)
    for finding in _profiles(settings):
        yield finding


async def _telegram(settings: Settings, remove_webhook: bool) -> AsyncIterator[Finding]:
    if settings.telegram.token is None:
        yield Finding("FAIL", "token", NO_CHANNEL)
        return
    from yuanzhuo.bot.telegram.aiogram_api import AiogramApi

    async with aclosing(AiogramApi(settings.telegram)) as api:
        try:
            me = await identify(api)
        except UserError as error:
            yield Finding("FAIL", "token" if str(error) == WRONG_TOKEN else "network", str(error))
            return
        yield Finding("ok", "token", f"@{me.username}")
        if settings.telegram.api_base != type(settings.telegram)().api_base:
            need = "start it with --local and share its disk with the bot, or no upload can be read"
            yield Finding("ok", "files", f"through your own Bot API server: {need}")
        if me.sees_all:
            yield Finding("ok", "privacy mode", "off, so the bot sees questions in groups")
        else:
            fix = "in @BotFather send /setprivacy, choose Disable and add the bot again; or make it an admin"
            yield Finding("warn", "privacy mode", f"on, so the bot sees only commands and replies: {fix}")
        try:
            yield await _webhook(api, settings.webhook.url, remove_webhook)
        except ChannelError as error:
            yield Finding("FAIL", "webhook", f"Telegram would not say ({error}): try again")


async def _webhook(api: Api, ours: str | None, remove: bool) -> Finding:
    if remove:
        await api.call("deleteWebhook")
    info = await api.call("getWebhookInfo")
    if not info["url"]:
        return Finding("ok", "webhook", "yuanzhuo run will set it" if ours else "none, so polling is free")
    if not ours:
        fix = "stop the service that set it, then run yuanzhuo doctor --remove-webhook"
        return Finding("FAIL", "webhook", f"one is set, so polling would be refused: {fix}")
    if info["url"] != ours:
        return Finding("warn", "webhook", "it points elsewhere; yuanzhuo run will take it over")
    if info.get("pending_update_count") and (error := info.get("last_error_message")):
        fix = "check that YUANZHUO_WEBHOOK__URL reaches YUANZHUO_WEBHOOK__LISTEN"
        return Finding("FAIL", "webhook", f"Telegram cannot deliver ({error}): {fix}")
    return Finding("ok", "webhook", "set to this bot")


async def _database(settings: Settings) -> Finding:
    try:
        async with open_storage(settings) as database:
            await database.check(thorough=True)
            waiting = await backlogs(database)
    except UserError as error:
        return Finding("FAIL", "database", str(error))
    except StorageUnavailableError as error:
        return Finding(
            "FAIL", "database", str(error) if error.remedy else f"{error}: check the server and the disk"
        )
    where = "PostgreSQL" if settings.database_url else f"SQLite in {settings.data_dir}"
    return Finding(
        "ok",
        "database",
        f"{where}; {waiting['inbox'].waiting} to handle, {waiting['outbox'].waiting} to send",
    )


def _profiles(settings: Settings) -> list[Finding]:
    try:
        roster = build_router(settings).roster
    except UserError as error:
        return [Finding("FAIL", "profiles", f"{error} (see docs/agents.md)")]
    counted = Finding("ok", "profiles", f"{len(roster.agents)} agents, {len(roster.experts)} of them experts")
    return [counted, *(Finding("warn", "panel", fault) for fault in hearing(roster)[0])]
