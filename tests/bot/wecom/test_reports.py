"""What went wrong for other WeCom bots, each under the name of its report."""

from tests.support.running_bot import running_on, settled

NOTE = "笔记.md", "# 青鸟\n\n青鸟项目的围墙是紫色的。".encode()


def ways(wecom, words):
    return [(sent["cmd"], sent["body"]["msgtype"]) for sent in wecom.sent if words in sent["text"]]


async def test_hermes_11447_a_command_follows_the_name_and_a_key_may_be_hex(stage, wecom):
    async with running_on(stage):
        stage.say("@Bot /echo 私聊", chat=stage.member)
        await stage.post_with("回声私聊")
        stage.say("/library add", quote=wecom.media(*NOTE, hex_key=True), user=stage.admin)
        stage.say("/library search 青鸟项目的围墙")
        await stage.post_with("紫色")


async def test_hermes_52820_a_reply_after_reconnecting_goes_as_a_new_message(stage, wecom, model):
    async def after_a_drop(_):
        await wecom.drop(code=1000)
        return "先解押"

    model.default = after_a_drop
    async with running_on(stage, llm=model.settings):
        stage.say("/ask 土地抵押没解除，会影响股权转让吗？")
        await stage.post_with("先解押")
    assert ways(wecom, "先解押") == [("aibot_send_msg", "markdown")]


async def test_hermes_47564_a_lost_subscription_is_renewed_and_the_reply_sent_again(stage, wecom):
    async with running_on(stage) as bot:
        wecom.failures.append(846609)
        stage.say("/echo 一")
        await settled(stage, bot)
    assert (len(ways(wecom, "回声一")), wecom.connections) == (1, 2)


async def test_hermes_11897_a_group_that_takes_no_push_is_answered_on_its_latest_request(stage, wecom):
    wecom.refuses["aibot_send_msg"] = 600039
    async with running_on(stage):
        stage.say("/alarm")
        latest = stage.say("/echo 后一条")
        ring = await stage.post_with("时间到")
    assert ways(wecom, "时间到") == [("aibot_respond_msg", "markdown")]
    assert ring.raw["request"] == latest.result()["headers"]["req_id"]


async def test_openclaw_107_no_stream_is_left_open_and_an_expired_one_gives_way(stage, wecom):
    async with running_on(stage) as bot:
        stage.say("/echo 及时")
        await settled(stage, bot)
        wecom.failures.append(846608)
        stage.say("/echo 太迟")
        await settled(stage, bot)
    assert wecom.sent[0]["body"]["stream"]["finish"] is True
    assert ways(wecom, "回声") == [("aibot_respond_msg", "stream"), ("aibot_send_msg", "markdown")]
