"""What `yuanzhuo doctor` looks at on Feishu, WeCom and DingTalk."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, aclosing
from typing import Literal

from yuanzhuo.app import open_storage
from yuanzhuo.bot.channel import ChannelError, Offline
from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.storage.database import StorageUnavailableError
from yuanzhuo.storage.instance import sole_instance

Found = tuple[Literal["ok", "warn", "FAIL"], str, str]

# Each need is met by any one of its scopes, of which the first is the narrowest.
_FEISHU_NEEDS: tuple[tuple[Literal["warn", "FAIL"], str, tuple[str, ...]], ...] = (
    ("FAIL", "send", ("im:message:send_as_bot", "im:message", "im:message:send")),
    ("warn", "hear questions without a mention", ("im:message.group_msg", "im:message.group_msg:readonly")),
    ("warn", "hear private messages", ("im:message.p2p_msg:readonly", "im:message.p2p_msg")),
    ("warn", "read files and quotes", ("im:message:readonly", "im:message", "im:message.history:readonly")),
    ("warn", "send files", ("im:resource", "im:resource:upload")),
    ("warn", "know admins", ("im:chat:readonly", "im:chat", "im:chat:read")),
    ("warn", "know members", ("im:chat:readonly", "im:chat", "im:chat.members:read")),
)


async def _feishu(settings: Settings) -> AsyncIterator[Found]:
    from yuanzhuo.bot.feishu.channel import Feishu

    async with aclosing(Feishu(settings)) as channel:
        try:
            await channel.connect()
        except UserError as error:
            yield "FAIL", "feishu network" if isinstance(error, Offline) else "feishu credentials", str(error)
            return
        yield "ok", "feishu credentials", f"the bot is {channel.bot_name or channel.directory.me}"
        for member in sorted(filter(channel.access.is_member_id, channel.access.allowed_chats)):
            yield (
                "warn",
                "feishu chats",
                f"{member} is a member: __ALLOWED_CHATS takes ids that start with oc_",
            )
        for other in sorted(each for each in channel.access.owners if not channel.access.is_member_id(each)):
            yield "warn", "feishu owners", f"{other} is nobody: __OWNERS takes ids that start with ou_"
        for found in _feishu_scopes(await channel.directory.scopes()):
            yield found
        try:
            # Closed at once and with nothing acknowledged, so a running bot still gets every message.
            async with channel.api.network.socket((await channel.api.endpoint())["URL"]):
                pass
        except ChannelError as error:
            fix = "it needs a self-built app, and a network that lets WebSockets through"
            yield "FAIL", "feishu connection", f"the long connection does not open ({error}): {fix}"
        else:
            yield "ok", "feishu connection", "the long connection opens"


def _feishu_scopes(granted: frozenset[str]) -> list[Found]:
    if not granted:
        wanted = ", ".join(dict.fromkeys(scopes[0] for _, _, scopes in _FEISHU_NEEDS))
        return [("warn", "feishu scopes", f"Feishu listed none: see that the app has {wanted}")]
    missing: list[Found] = [
        (verdict, "feishu scopes", f"the bot cannot {what}: grant {scopes[0]}, and publish a new version")
        for verdict, what, scopes in _FEISHU_NEEDS
        if granted.isdisjoint(scopes)
    ]
    return missing or [("ok", "feishu scopes", "all that the bot uses are granted")]


async def _wecom(settings: Settings) -> AsyncIterator[Found]:
    from yuanzhuo.bot.wecom.channel import WeCom

    async with aclosing(WeCom(settings)) as channel:
        try:
            await channel.connect()
        except Offline as error:
            yield "FAIL", "wecom network", str(error)
            return
        yield "ok", "wecom connection", "the long connection opens"
        yield await _unless_running(settings, "wecom credentials", channel.try_connection)


async def _dingtalk(settings: Settings) -> AsyncIterator[Found]:
    from yuanzhuo.bot.dingtalk.channel import DingTalk

    async with aclosing(DingTalk(settings)) as channel:
        try:
            await channel.connect()
        except UserError as error:
            yield "FAIL", f"dingtalk {'network' if isinstance(error, Offline) else 'credentials'}", str(error)
            return
        yield "ok", "dingtalk credentials", "accepted; the app's permissions cannot be checked from here"
        yield await _unless_running(settings, "dingtalk connection", channel.try_connection)


async def _unless_running(settings: Settings, subject: str, attempt: Callable[[], Awaitable[None]]) -> Found:
    """A second connection would take a running bot's messages, which these platforms never send again."""
    async with AsyncExitStack() as stack:
        try:
            database = await stack.enter_async_context(open_storage(settings))
            await stack.enter_async_context(sole_instance(database, settings.data_dir))
        except (UserError, StorageUnavailableError):
            return "warn", subject, "not tried, since a bot may be running and would lose messages"
        try:
            await attempt()
        except (UserError, ChannelError) as error:
            return "FAIL", subject, str(error)
    return "ok", subject, "the platform accepts this robot on its long connection"


_CHECKS: dict[str, Callable[[Settings], AsyncIterator[Found]]] = {
    "feishu": _feishu,
    "wecom": _wecom,
    "dingtalk": _dingtalk,
}


def platforms_set(settings: Settings) -> list[str]:
    return [name for name in _CHECKS if getattr(settings, name).is_set]


async def platform_findings(settings: Settings) -> AsyncIterator[Found]:
    for name in platforms_set(settings):
        async for found in _CHECKS[name](settings):
            yield found
        if not getattr(settings, name).owners:
            fix = f"write to the bot privately to learn your id, and set YUANZHUO_{name.upper()}__OWNERS"
            yield "warn", f"{name} owners", f"none, so nobody can /allow a chat: {fix}"
