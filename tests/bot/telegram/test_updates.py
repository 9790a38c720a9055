import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.bot_api import BOT, GROUP, MENTION, BotApi, person
from yuanzhuo.bot.channel import Migration
from yuanzhuo.bot.telegram.updates import Identity, chat_of, read_update
from yuanzhuo.core.messages import ChatKey, Member, Upload

ME = Identity.of(BOT)
CHANNEL = -1002000000002


@pytest.fixture
def api():
    return BotApi()


def last(api):
    return read_update(api.pending[-1], ME)


@pytest.mark.parametrize(
    ("typed", "text", "mention"),
    [
        (f"😀 {MENTION} 你好", "😀 你好", True),
        (f"{MENTION}，估值怎么算", "估值怎么算", True),
        (f"请问{MENTION}估值", "请问估值", True),
        ("＠YuanZhuo_Bot 在吗", "在吗", True),
        (MENTION, "", True),
        (f"{MENTION} /help", "/help", True),
        (f"/ask{MENTION} 估值\n怎么算", "/ask 估值\n怎么算", True),
        ("／HELP@Yuanzhuo_bot", "/help", True),
        ("/ask你好", "/ask你好", False),
        (f"{MENTION}2 你好", f"{MENTION}2 你好", False),
        (f"mail{MENTION}", f"mail{MENTION}", False),
        ("a\0b", "a b", False),
    ],
)
def test_the_bots_name_is_found_and_taken_out(api, typed, text, mention):
    api.say(GROUP, typed)
    assert (last(api).text, last(api).mention) == (text, mention)


def test_entity_offsets_are_utf16(api):
    api.say(
        GROUP, "😀😀 圆桌 你好", entities=[{"type": "text_mention", "offset": 5, "length": 2, "user": BOT}]
    )
    assert (last(api).text, last(api).mention) == ("😀😀 你好", True)
    api.say(GROUP, f"😀😀 {MENTION}", entities=[{"type": "code", "offset": 5, "length": len(MENTION)}])
    assert not last(api).mention


def test_what_the_panel_never_sees(api):
    api.say(GROUP, "/help@other_bot")
    api.say(GROUP, f"{MENTION} 你好", user={"id": 5, "is_bot": True, "first_name": "别的"})
    api.say(GROUP, f"{MENTION} /mute", user=777000, sender_chat={"id": CHANNEL}, is_automatic_forward=True)
    api.push(edited_message=api.message(GROUP, "/ask 估值"))
    api.say(GROUP, new_chat_members=[person(8)])
    api.say(GROUP, sticker={"file_id": "x"}, reply_to=api.message(GROUP, "答", user=BOT))
    api.say(GROUP, animation={"file_id": "x"}, document={"file_id": "x"})
    assert [read_update(update, ME) for update in api.pending] == [None] * 7


def test_a_topic_is_a_place_and_its_creation_is_no_quote(api):
    api.say(GROUP, "你好", topic=12)
    assert (last(api).key, last(api).quote) == (ChatKey(str(GROUP), "12"), None)


def test_a_thread_outside_a_forum_is_no_topic(api):
    api.say(GROUP, "为什么", reply_to=api.message(GROUP, "答", user=BOT), message_thread_id=1)
    assert last(api).key == ChatKey(str(GROUP))
    assert last(api).addressed
    assert last(api).quote.text == "答"


def test_only_this_very_chat_speaks_as_its_admin(api):
    api.say_anonymously(GROUP, "/mute")
    assert (last(api).sender.id, last(api).sender.admin) == (str(GROUP), True)
    api.say_anonymously(GROUP, "/mute", sender_chat=CHANNEL)
    assert (last(api).sender.id, last(api).sender.admin) == (str(CHANNEL), False)
    api.push(
        channel_post={"message_id": 1, "date": 1, "chat": {"id": CHANNEL, "type": "channel"}, "text": "x"}
    )
    assert last(api).sender == Member(str(CHANNEL), admin=True)


def test_a_document_comes_with_its_caption_and_can_be_quoted(api):
    message = api.upload(GROUP, "模型.xlsx", b"123", caption=f"{MENTION} 看看")
    assert (last(api).text, last(api).mention, last(api).file) == (
        "看看",
        True,
        Upload("模型.xlsx", "file0", 3),
    )
    api.say(GROUP, "/dcf", reply_to=message)
    assert last(api).quote.file.ref == "file0"


def test_a_private_voice_note_is_passed_on_so_that_it_gets_a_reply(api):
    api.say(7, voice={"file_id": "v"})
    assert last(api).file.name == "voice.ogg"


def test_both_notices_of_a_migration_queue_in_the_new_chat(api):
    api.migrate(-5, GROUP)
    assert {(chat_of(update), read_update(update, ME)) for update in api.pending} == {
        (str(GROUP), Migration("-5", str(GROUP)))
    }


def test_a_press_on_a_message_that_is_gone(api):
    gone = {"message_id": 3, "date": 0, "chat": {"id": GROUP, "type": "supergroup"}}
    api.push(callback_query={"id": "9", "from": person(7), "message": gone, "data": "token"})
    assert (last(api).message_id, last(api).press) == ("9:3", "token")


KEYS = ["message", "callback_query", "chat", "from", "text", "date", "entities", "type", "reply_to_message"]
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner),
)


@given(st.sampled_from(KEYS), JSON)
def test_no_shape_of_update_raises(key, value):
    message = BotApi().message(GROUP, f"{MENTION} 你好")
    for update in ({key: value}, {"message": message | {key: value}}):
        event = read_update(update, ME)
        assert event is None or chat_of(update) is None or event.key.chat == chat_of(update)
