"""A group's members may write privately, on each channel that can say who they are."""

from dataclasses import replace

import pytest

from tests.bot.stages import feishu, plain, telegram
from tests.support import bot_api
from tests.support.running_bot import running_on, settled

pytestmark = pytest.mark.usefixtures("one_router", "probe_commands")

QUESTION = "土地抵押没解除，会影响股权转让吗？"


class Feishu(feishu.Stage):
    owner, other, stranger = "feishu:ou_host", "feishu:ou_cai", "feishu:ou_eve"

    def prepare(self):
        self.server.members["oc_deal"] = {"ou_ann", "ou_cai"}

    def alone(self, user):
        return user.replace("ou_", "oc_with_")

    def whisper(self, text, user, file=None):
        chat, more = self.alone(user), {"chat_type": "p2p"}
        if file:
            self.server.upload(chat[7:], *file, user=user[7:], **more)
        else:
            self.say(text, chat, user, mention=False, **more)

    def leave(self, user):
        self.server.members["oc_deal"].remove(user[7:])

    def hide_members(self):
        self.server.absent.add("members")


class Telegram(telegram.Stage):
    owner, other, stranger = "77", "78", "79"

    def prepare(self):
        self.sections["telegram"]["owners"] = self.owner
        self.leave(self.stranger)

    def alone(self, user):
        return user

    def whisper(self, text, user, file=None):
        self.say(text, user, user, mention=False, file=file)

    def leave(self, user):
        self.server.statuses[bot_api.GROUP, int(user)] = "left"

    def hide_members(self):
        self.server.fail("getChatMember", bot_api.SERVER_ERROR, 4)


@pytest.fixture(params=[Feishu, Telegram])
async def stage(request):
    async with request.param() as opened:
        opened.prepare()
        yield opened


async def in_group(stage, bot, text, user=None, **more):
    before = len(stage.texts())
    stage.say(text, user=user or stage.owner, **more)
    await settled(stage, bot)
    return "\n".join(stage.texts()[before:])


async def privately(stage, bot, text, user=None, **more):
    chat = stage.alone(user := user or stage.member)
    before = len(stage.texts(chat))
    stage.whisper(text, user, **more)
    await settled(stage, bot)
    return "\n".join(stage.texts(chat)[before:])


async def test_an_owner_turns_it_on_and_it_ends_when_the_member_leaves(stage):
    async with running_on(stage) as bot:
        assert "所有者" in await in_group(stage, bot, "/private on", stage.admin)
        refusal = await privately(stage, bot, "/echo 甲")
        assert ("/allow" in refusal, stage.member.removeprefix("feishu:") in refusal) == (True, True)
        await in_group(stage, bot, "/private on")
        assert await privately(stage, bot, "/echo 乙") == "回声乙"
        assert "/allow" in await privately(stage, bot, "/echo 丙", stage.stranger)
        stage.leave(stage.member)
        assert "/allow" in await privately(stage, bot, "/echo 丁")
        assert await privately(stage, bot, "/echo 戊", stage.other) == "回声戊"
        stage.hide_members()
        assert "无法确认" in await privately(stage, bot, "/echo 己", stage.other)


@pytest.mark.parametrize("command", ["/private off", "/deny", "/deny {chat}", "/ignore {member}"])
async def test_whatever_shuts_a_member_out_ends_it(stage, command):
    async with running_on(stage) as bot:
        await in_group(stage, bot, "/private on")
        assert await privately(stage, bot, "/echo 甲") == "回声甲"
        await in_group(stage, bot, command.format(chat=stage.alone(stage.member), member=stage.member))
        assert "/allow" in await privately(stage, bot, "/echo 乙")


async def test_buttons_and_timers_work_there(stage):
    async with running_on(stage) as bot:
        await in_group(stage, bot, "/private on")
        await privately(stage, bot, "/offer")
    async with running_on(stage) as bot:
        stage.press(await stage.post_with("请选"), "成交", stage.member)
        await stage.post_with("已成交")
        await privately(stage, bot, "/alarm")
        assert (await stage.post_with("时间到")).chat == stage.alone(stage.member)


async def test_it_reads_the_groups_library_but_shares_no_history_or_file(stage, model):
    async with running_on(stage, llm=model.settings) as bot:
        await in_group(stage, bot, "/private on")
        await in_group(stage, bot, "/library add", file=("青鸟.md", "青鸟项目的围墙是紫色的。".encode()))
        await in_group(stage, bot, "我的密语是芝麻", mention=False)
        await privately(stage, bot, "", file=("白鹭.md", "白鹭项目的屋顶是绿色的。".encode()))
        assert "紫色" in await privately(stage, bot, "/library search 青鸟项目的围墙")
        listing = await privately(stage, bot, "/library")
        assert listing.index("白鹭") < listing.index("群里上传") < listing.index("青鸟")
        assert "绿色" in await privately(stage, bot, "/library search 白鹭项目的屋顶")
        await privately(stage, bot, "/library remove 青鸟.md")
        await privately(stage, bot, QUESTION)
        assert "芝麻" not in str(model.requests)
        assert "紫色" in await in_group(stage, bot, "/library search 青鸟项目的围墙")
        assert "绿色" not in await in_group(stage, bot, "/library search 白鹭项目的屋顶")
        assert "绿色" not in await privately(stage, bot, "/library search 白鹭项目的屋顶", stage.other)

        stage.leave(stage.member)
        await in_group(stage, bot, f"/allow {stage.alone(stage.member)}")
        assert "紫色" not in await privately(stage, bot, "/library search 青鸟项目的围墙")


async def test_the_group_and_its_private_chats_share_one_budget(stage, model):
    async with running_on(stage, llm=model.settings, limits={"daily_tokens": 1}) as bot:
        await in_group(stage, bot, "/private on")
        assert "法务风控" in await privately(stage, bot, QUESTION)
        calls = len(model.requests)
        await privately(stage, bot, "/set limits.daily_tokens 1000000")
        assert "预算" in await privately(stage, bot, QUESTION)
        assert "预算" in await privately(stage, bot, QUESTION, stage.other)
        assert "预算" in await in_group(stage, bot, QUESTION)
        for usage in (await in_group(stage, bot, "/usage"), await privately(stage, bot, "/usage")):
            assert "还剩 0 / 1 " in usage
        assert "别处今天用了" in await in_group(stage, bot, "/usage")
    assert len(model.requests) == calls


async def test_a_platform_that_cannot_confirm_members_says_so():
    stage = plain.Stage()
    opened = stage.channel(None)
    opened.access = replace(opened.access, owners=frozenset({stage.admin}))
    stage.channel = lambda _: opened
    async with running_on(stage) as bot:
        assert "逐个开通" in await in_group(stage, bot, "/private on", stage.admin)
