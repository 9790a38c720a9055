"""What went wrong for other Feishu bots, each under the name of its report."""

import time

from tests.support.feishu_server import shown
from tests.support.running_bot import running_on, settled
from yuanzhuo.storage import inbox

QUESTION = "土地抵押没解除，会影响股权转让吗？"


def hours_ago(hours):
    return str(int((time.time() - hours * 3600) * 1000))


async def test_botmux_328_a_redelivery_hours_after_a_restart_is_not_answered_again(stage):
    async with running_on(stage) as bot:
        said = stage.say("/echo 一次")
        await settled(stage, bot)
        await inbox.prune(bot._database, time.time() + 8 * 3600)
    async with running_on(stage) as bot:
        stage.redeliver(said)
        await settled(stage, bot)
    assert stage.texts() == ["回声一次"]


async def test_codepilot_649_old_events_that_replay_at_night_wake_nobody(stage, feishu):
    async with running_on(stage) as bot:
        stage.say(QUESTION, mention=False, create_time=hours_ago(6))
        stage.say("/echo 昨天", create_time=hours_ago(20))
        stage.say("/echo 停机时问的", create_time=hours_ago(1))
        await settled(stage, bot)
    assert stage.texts() == ["回声停机时问的"]
    assert sum(code == 200 for _, code in feishu.deliveries) == 3


async def test_hermes_59347_an_announcement_to_everyone_is_not_addressed_to_the_bot(stage):
    async with running_on(stage) as bot:
        stage.say("@_all 明天上午十点开会", mention=False)
        everyone = [{"key": "@_all", "id": {"open_id": ""}, "name": "所有人"}]
        stage.say("@_all 你好", mention=False, mentions=everyone)
        await settled(stage, bot)
    assert stage.posts == []


async def test_astrbot_9848_a_command_after_a_mention_is_run(stage):
    async with running_on(stage):
        stage.say("/mute", user=stage.admin, mention=True)
        await stage.post_with("静音")


async def test_openclaw_53_many_tables_are_spread_over_cards(stage, model):
    model.default = "\n\n".join(f"| 表{name} | 值 |\n|---|---|\n| 甲 | 乙 |" for name in "子丑寅卯辰巳午")
    async with running_on(stage, llm=model.settings):
        stage.say(QUESTION)
        await stage.post_with("表午")
    assert [post.text.count("| --- | --- |") for post in stage.posts] == [3, 3, 1]


async def test_openclaw_53_a_refused_card_goes_as_text_and_keeps_its_buttons(stage, feishu):
    async with running_on(stage):
        feishu.fail(230099)
        stage.say("/offer")
        await stage.post_with("成交")
    text, card = stage.posts
    assert (text.raw["msg_type"], text.text, list(card.buttons)) == ("text", "请选", ["看底价", "成交"])


async def test_multica_7611_a_stale_token_inside_http_400_is_replaced(stage, feishu):
    async with running_on(stage) as bot:
        feishu.tokens.clear()
        stage.say("/echo 新令牌")
        await settled(stage, bot)
    assert ([*map(shown, feishu.sent)], len(feishu.tokens)) == (["回声新令牌"], 1)


async def test_qwenpaw_2852_a_reply_to_a_file_from_before_the_start_fetches_it(stage, feishu):
    feishu.read_all = False
    file = feishu.upload("oc_deal", "笔记.md", "# 青鸟\n\n青鸟项目的围墙是紫色的。".encode())
    async with running_on(stage):
        stage.say("/library add", parent_id=file)
        stage.say("/library search 青鸟项目的围墙")
        await stage.post_with("紫色")
