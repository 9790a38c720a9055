"""The channels that the settings name. Each is imported only if it is set."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError

if TYPE_CHECKING:
    from yuanzhuo.bot.channel import Channel

Opener = Callable[[Settings], "Channel"]

NO_CHANNEL = (
    "No bot token or other platform is set: run yuanzhuo init. For Telegram, ask @BotFather for a token "
    "with /newbot, and set YUANZHUO_TELEGRAM__TOKEN. With no bot account, run yuanzhuo web."
)


def _telegram(settings: Settings) -> "Channel":
    from yuanzhuo.bot.telegram.aiogram_api import AiogramApi
    from yuanzhuo.bot.telegram.channel import Telegram

    return Telegram(AiogramApi(settings.telegram, settings.delivery.hang_seconds), settings)


def _feishu(settings: Settings) -> "Channel":
    from yuanzhuo.bot.feishu.channel import Feishu

    return Feishu(settings)


def _wecom(settings: Settings) -> "Channel":
    from yuanzhuo.bot.wecom.channel import WeCom

    return WeCom(settings)


def _dingtalk(settings: Settings) -> "Channel":
    from yuanzhuo.bot.dingtalk.channel import DingTalk

    return DingTalk(settings)


def openers(settings: Settings) -> list[Opener]:
    """Raises a UserError if no channel is set. The web chat counts, but is opened with the database."""
    known: list[tuple[object, Opener]] = [
        (settings.telegram.token, _telegram),
        (settings.feishu.is_set, _feishu),
        (settings.wecom.is_set, _wecom),
        (settings.dingtalk.is_set, _dingtalk),
    ]
    if not (found := [opener for is_set, opener in known if is_set]) and not settings.web.is_on:
        raise UserError(NO_CHANNEL)
    return found
