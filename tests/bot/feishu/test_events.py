import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import feishu_server
from yuanzhuo.bot.feishu import events, frames

MENTIONS = [
    {"key": "@_user_1", "id": {"open_id": "ou_bot"}, "name": "圆桌"},
    {"key": "@_user_10", "id": {"open_id": "ou_li"}, "name": "李@_user_1雷"},
]


def read(kind, content, sender_type="user", **more):
    message = {"message_id": "om_1", "chat_id": "oc_1", "chat_type": "group", "message_type": kind}
    sender = {"sender_id": {"open_id": "ou_ann"}, "sender_type": sender_type}
    event = {"sender": sender, "message": message | {"content": json.dumps(content), **more}}
    whole = json.dumps({"header": {"event_type": "im.message.receive_v1"}, "event": event})
    [arrival] = events.arrivals(whole.encode(), 0)
    return events.read(arrival.payload, "ou_bot")


def test_our_mention_goes_and_another_becomes_a_name():
    message = read("text", {"text": "@_user_1 ，问问 @_user_10 吧"}, mentions=MENTIONS)
    assert (message.text, message.mention) == ("问问 @李@_user_1雷 吧", True)
    assert not read("text", {"text": "@_user_10 @圆桌"}, mentions=MENTIONS[1:]).mention


@pytest.mark.parametrize("wrap", [lambda post: post, lambda post: {"zh_cn": post}])
def test_a_post_keeps_its_lines_links_code_and_pictures(wrap):
    rows = [
        [{"tag": "at", "user_id": "@_user_1"}, {"tag": "text", "text": " 折现率"}],
        [{"tag": "text", "text": "6%", "style": ["lineThrough"]}, {"tag": "text", "text": "7%"}],
        [{"tag": "a", "text": "公告", "href": "https://a.cn"}, {"tag": "img", "image_key": "img_1"}],
        [
            {"tag": "code_block", "language": "PYTHON", "text": "x = 1\n"},
            {"tag": "img", "image_key": "img_2"},
        ],
    ]
    message = read("post", wrap({"title": "", "content": rows}), mentions=MENTIONS[:1])
    assert message.text == "折现率\n~~6%~~7%\n公告 (https://a.cn)\n\n```python\nx = 1\n```"
    assert [file.kind for file in message.files] == ["picture", "picture"]


def test_a_recording_has_its_length():
    assert read("audio", {"file_key": "k", "duration": 2500}).file.seconds == 2.5


def test_other_bots_and_stickers_are_not_heard_in_a_group():
    assert read("text", {"text": "估值怎么算"}, sender_type="app") is None
    assert read("sticker", {"file_key": "k"}) is None


@settings(max_examples=50, derandomize=True)
@given(st.dictionaries(st.text(max_size=5), st.text(max_size=5)), st.binary(max_size=300))
def test_a_frame_comes_back_as_it_came(headers, payload):
    frame = frames.decoded(feishu_server.encode(1, headers, payload, seq=2**63))
    assert feishu_server.decode(frame.encoded()) == (1, headers, payload)
    assert frames.decoded(frame.encoded()).rest[1] == 2**63
