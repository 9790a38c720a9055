import pytest

from yuanzhuo.bot.common.mention_only import UNREADABLE
from yuanzhuo.bot.dingtalk import events

SAID = {"msgId": "m", "conversationId": "cid1", "conversationType": "2", "msgtype": "text"} | {
    "senderId": "$:ann",
    "senderStaffId": "ann",
    "chatbotUserId": "$:bot",
    "text": {"content": " 你好"},
}


def read(**more):
    return events.read(SAID | more)


def quote(**quoted):
    return read(text={"content": "看看", "repliedMsg": quoted}, originalProcessQueryKey="q1").quote


@pytest.mark.parametrize(
    "more", [{"senderStaffId": None}, {"senderCorpId": "theirs", "chatbotCorpId": "ours"}]
)
def test_an_outsider_never_has_a_colleagues_id(more):
    assert (read().sender.id, read(**more).sender.id) == ("dingtalk:ann", "dingtalk:$:ann")


def test_rich_text_voice_and_unknown_kinds():
    items = [{"text": "@圆桌"}, {"text": "看"}, {"type": "picture", "downloadCode": "c"}, {"text": "这张图"}]
    rich = read(msgtype="richText", content={"richText": items}, text=None)
    assert (rich.text, rich.file.kind, rich.file.ref) == ("看这张图", "picture", "c")
    assert read(msgtype="audio", content={"recognition": "估值", "downloadCode": "c"}).text == "估值"
    assert read(msgtype="audio", content={"downloadCode": "c"}).file.kind == "voice"
    assert read(msgtype="chatRecord", content={}).file == UNREADABLE


@pytest.mark.parametrize("content", [{"text": "5000"}, '{"text": "5000"}', "5000"])
def test_a_quote_is_read_in_each_of_its_forms(content):
    assert quote(msgType="text", content=content).text == "5000"


def test_our_own_quoted_answer_is_known_and_a_withheld_file_is_not_passed_over():
    ours = quote(msgType="interactiveCard", senderId="$:bot", msgId="x")
    assert (ours.from_panel, ours.message_id, ours.file) == (True, "q1", None)
    assert quote(msgType="unknownMsgType", senderId="$:bo").file == UNREADABLE
