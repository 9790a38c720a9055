"""Without the Bot API's schema the loopback server checks only the limits, and these tests say so."""

import pytest

from tests.support.bot_api import GROUP, MENTION
from tests.support.bot_api_spec import problems, schema
from tests.support.running_bot import running_bot, settled

pytestmark = pytest.mark.skipif(schema() is None, reason="needs telegram/api.json in the ../shared folder")


def test_the_schema_refuses_what_telegram_would():
    assert problems("sendMessage", {"text": "a", "colour": 1}) == [
        "unknown field colour",
        "missing field chat_id",
    ]


async def test_every_kind_of_request_fits_the_schema(server, one_router, probe_commands):
    async with running_bot(server) as bot:
        server.press(await server.ask(GROUP, "/offer", topic=3), "看底价")
        server.upload(GROUP, "笔记.md", "围墙是紫色的。".encode(), caption=MENTION)
        for text in ("/attach", "/blacklist add 请问"):
            server.say(GROUP, text)
        await settled(server, bot)
    kinds = {
        "sendMessage",
        "sendDocument",
        "answerCallbackQuery",
        "getFile",
        "getChatMember",
        "setMyCommands",
    }
    assert kinds <= set(server.counts)
    assert [found for call in server.calls for found in problems(*call)] == []
