"""What Telegram sends around a message, and actions that arrive as several updates."""

import pytest

from tests.support import bot_api
from tests.support.bot_api import BOT, GROUP, MEMBER, MENTION, BotApi
from tests.support.running_bot import running_bot, settled
from yuanzhuo.bot.telegram.updates import Identity, read_update
from yuanzhuo.handlers.pipeline.admit import Visit

pytestmark = pytest.mark.usefixtures("one_router")

CHANNEL = {"type": "channel", "date": 1, "message_id": 5, "chat": {"id": -9, "title": "REITs快讯"}}
PHOTO = [{"file_id": "small"}, {"file_id": "large", "file_size": 9}]


def read(text=None, **fields):
    return read_update({"message": BotApi().message(GROUP, text, **fields)}, Identity.of(BOT))


@pytest.fixture
def turns(monkeypatch):
    """Each message as the handlers get it."""
    seen, handle = [], Visit.handle

    async def noting(visit, incoming, *args):
        seen.append(incoming)
        return await handle(visit, incoming, *args)

    monkeypatch.setattr(Visit, "handle", noting)
    return seen


def test_a_selection_and_a_reply_to_another_chat_keep_their_words():
    long = BotApi().message(GROUP, "第一句。出租率是91%。")
    assert read("对吗", reply_to=long, quote={"text": "出租率是91%"}).quote.selected == "出租率是91%"
    quote = read("对吗", external_reply={"origin": CHANNEL, "photo": PHOTO}, quote={"text": "分派率5%"}).quote
    assert (quote.text, quote.source, quote.file.ref, quote.message_id) == (
        "分派率5%",
        "REITs快讯",
        "large",
        "",
    )


def test_a_reply_knows_that_its_picture_is_one_of_an_album():
    assert read("对吗", reply_to=BotApi().message(GROUP, photo=PHOTO, media_group_id="1")).quote.in_album
    assert not read("对吗", reply_to=BotApi().message(GROUP, photo=PHOTO)).quote.in_album


def test_pictures_and_voice_say_what_they_are():
    picture = read(caption="这张表对吗", photo=PHOTO)
    assert (picture.text, picture.file.kind, picture.file.ref) == ("这张表对吗", "picture", "large")
    voice = read(voice={"file_id": "v", "duration": 7}).file
    assert (voice.kind, voice.seconds) == ("voice", 7)


def test_a_struck_figure_is_withdrawn():
    text = f"{MENTION} 😀折现率7%6.5%"
    struck = {"type": "strikethrough", "offset": bot_api.units(text) - 6, "length": 2}
    assert read(text, entities=[struck]).text == "😀折现率6.5%"


def test_a_rich_message_is_read_with_its_table_and_picture():
    old = {"type": "strikethrough", "text": "90"}
    cells = [
        [{"text": "项目", "rowspan": 2}, {"text": "收入", "colspan": 2}],
        [{"text": "2025"}, {"text": "2026"}],
        [{"text": "甲"}, {"text": [old, "100"]}, {"text": ["10", {"type": "superscript", "text": "2"}]}],
    ]
    blocks = [
        {"type": "paragraph", "text": [MENTION, {"type": "bold", "text": " 请核对"}]},
        {"type": "list", "items": [{"label": "1.", "blocks": [{"type": "paragraph", "text": "租金"}]}]},
        {"type": "table", "cells": cells},
        {"type": "photo", "photo": PHOTO, "caption": {"text": "截图"}},
    ]
    message = read(rich_message={"blocks": blocks})
    assert (
        message.text == "请核对\n1. 租金\n| 项目 | 收入 |  |\n|  | 2025 | 2026 |\n| 甲 | 100 | 10^(2) |\n截图"
    )
    assert (message.mention, message.file.kind) == (True, "picture")


def test_a_forward_is_its_authors_and_gives_no_command():
    hidden = {"type": "hidden_user", "sender_user_name": "老王"}
    message = read(f"/mute{MENTION}", forward_origin=hidden)
    assert (message.forwarded_from, message.command, message.addressed) == ("老王", None, False)


async def test_an_album_is_one_turn_with_all_its_files(server, turns):
    async with running_bot(server) as bot:
        server.upload(GROUP, "甲.md", "甲的围墙是紫色的。".encode(), media_group_id="a")
        await server.acknowledged()
        server.say(GROUP, "别人插话", user=8)
        server.upload(GROUP, "乙.md", "乙的围墙是绿色的。".encode(), f"{MENTION} 比较", media_group_id="a")
        for _ in range(2):
            server.say(GROUP, photo=PHOTO, media_group_id="b")
        await settled(server, bot)
    seen = [(turn.text, [file.name for file in turn.files]) for turn in turns]
    assert seen == [("比较", ["甲.md", "乙.md"]), ("别人插话", [])]


@pytest.mark.parametrize(("length", "joint"), [(4096, ""), (3000, "\n")])
async def test_a_paste_that_was_cut_is_one_question(server, turns, length, joint):
    first = f"{MENTION} ".ljust(length - 2, "租") + "12"
    async with running_bot(server) as bot:
        server.say(GROUP, first)
        await server.acknowledged()
        server.say(GROUP, "34万元，合理吗？")
        await settled(server, bot)
    [turn] = turns
    assert turn.mention
    assert turn.text.endswith(f"租12{joint}34万元，合理吗？")


async def test_a_comment_and_its_forwards_are_one_question(server, turns):
    server.say(MEMBER, "这两条对估值有什么影响？")
    server.say(MEMBER, "出租率降到80%", forward_origin=CHANNEL)
    server.say(MEMBER, "租金下调", forward_origin={"type": "user", "sender_user": {"first_name": "老王"}})
    async with running_bot(server, chats=[MEMBER]) as bot:
        await settled(server, bot)
    [turn] = turns
    assert (turn.forwarded_from, turn.quote.text) == ("", "REITs快讯: 出租率降到80%\n老王: 租金下调")


async def test_a_refusal_to_name_the_admins_is_not_called_temporary(server):
    server.fail("getChatMember", bot_api.bad_request("CHAT_ADMIN_REQUIRED"))
    async with running_bot(server):
        assert "请把我设为本群的管理员" in (await server.ask(GROUP, "/mute")).text


async def test_a_server_that_serves_no_files_is_named(server):
    server.serves_files = False
    async with running_bot(server):
        assert "--local" in (await server.answer_to(server.upload(GROUP, "甲.md", b"text", MENTION))).text
