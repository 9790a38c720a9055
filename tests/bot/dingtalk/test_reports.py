"""What went wrong for other DingTalk bots, each under the name of its report."""

import pytest

from tests.support.running_bot import running_on
from yuanzhuo.bot.channel import Envelope
from yuanzhuo.core.messages import ChatKey, Reply


@pytest.mark.parametrize("known", [{"sessionWebhookExpiredTime": 1}, {}], ids=["by its time", "by 300001"])
async def test_qwenpaw_2221_a_reminder_after_the_webhook_expires_uses_the_robot_api(stage, dingtalk, known):
    async with running_on(stage):
        for chat in (stage.group, stage.member):
            stage.say("/alarm", chat=chat, **known)
        await stage.all_said()
        if not known:
            dingtalk.sessions.clear()
        await stage.until(lambda: sum("时间到" in sent["text"] for sent in dingtalk.sent) == 2)
    rung = {(sent["chat"], sent["by"]) for sent in dingtalk.sent if "时间到" in sent["text"]}
    assert rung == {("cid+deal==", "group"), ("ann", "user")}


async def test_qwenpaw_2221_and_so_does_one_for_a_chat_that_has_been_silent_for_days(stage, dingtalk):
    async with running_on(stage):
        for chat in (stage.group, stage.member):
            await stage.bot.send(*stage.bot.render(Reply(ChatKey(chat), "时间到"), ""), Envelope(chat, "key"))
    assert [sent["by"] for sent in dingtalk.sent] == ["group", "user"]


async def test_dsh_im_211_a_quoted_file_is_downloaded(stage, dingtalk):
    async with running_on(stage):
        dingtalk.tokens.clear()
        stage.say("/library add", file=("笔记.md", "青鸟项目的围墙是紫色的。".encode()), user=stage.admin)
        stage.say("/library search 青鸟项目的围墙")
        await stage.post_with("紫色")


async def test_openclaw_533_a_table_goes_as_a_list(stage, model):
    model.default = "如下：\n\n| 事项 | 状态 |\n|---|---|\n| 抵押 | 未解除 |\n| 同意函 | |"
    async with running_on(stage, llm=model.settings):
        stage.say("/ask 土地抵押没解除，会影响股权转让吗？")
        post = await stage.post_with("同意函")
    assert "- 事项：抵押；状态：未解除  \n- 事项：同意函" in post.text
    assert (post.raw["kind"], "|" in post.text) == ("markdown", False)
