import pytest

from tests.handlers.pipeline.test_conversation import CROSS, LEGAL
from tests.support.group import OTHER_CHAT, OWNER, Group
from yuanzhuo.bot.telegram.channel import Telegram


@pytest.mark.parametrize(
    "command",
    [
        "/blacklist add 请问",
        "/blacklist remove 你好",
        "/blacklist reset",
        "/ignore 8",
        "/unignore 8",
        "/mute",
        "/unmute",
        "/set min_confidence 0.9",
        "/set reset",
        "/forget all",
        "/forget 8",
    ],
)
async def test_a_member_may_not(group, command):
    assert "只有本群管理员" in (await group.send(command)).text
    assert "还没有改过" in (await group.send("/log")).text


async def test_the_blacklist_is_per_chat_stored_and_logged(group):
    await group.send("/blacklist add 請問，Ｈｏｗｄｙ there、咨询一下 说说", admin=True)
    await group.send("/blacklist remove 在吗 没有的", user=OWNER)
    await group.restart()
    listed = (await group.send("/blacklist list")).text
    assert listed.endswith("请问、howdy there、咨询一下、说说")
    assert "在吗" not in listed
    assert "说说" not in (await group.send("/blacklist", chat=OTHER_CHAT)).text
    log = (await group.send("/log")).text
    assert "成员7 (7): /blacklist add 请问" in log
    assert "成员1 (1): /blacklist remove 在吗" in log
    await group.send("/blacklist reset", admin=True)
    assert "在吗" in (await group.send("/blacklist")).text


async def test_a_blacklisted_message_stops_inviting_at_once(group):
    await group.send("/use due_diligence")
    question = "资产权属法律风险合规现金流如何"
    assert (await group.send(question, mention=True)).buttons
    await group.send(f"/blacklist add {question}", admin=True)
    assert not (await group.send(question, mention=True)).buttons


async def test_set_takes_effect_at_once_in_that_chat_alone(group):
    for chat in ("-100", OTHER_CHAT):
        await group.send("/use due_diligence", chat=chat)
    await group.send("/set MIN_QUESTION_LENGTH 100", admin=True)
    assert not (await group.send(CROSS)).buttons
    assert (await group.send(CROSS, chat=OTHER_CHAT)).buttons
    await group.send("/set min_question_length default", admin=True)
    assert (await group.send(CROSS)).buttons


@pytest.mark.parametrize(
    "typed",
    [
        "min_confidence 0.6",
        "gate.min_confidence=0.6",
        "MIN-CONFIDENCE ０．６",
        "min_confidence：60%",
        "gate min_confidence .6",
    ],
)
async def test_set_however_it_is_typed(group, typed):
    assert "gate.min_confidence: 0.5 → 0.6" in (await group.send(f"/set {typed}", admin=True)).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("min_confidence 7", "less than or equal to 1"),
        ("min_confidence nan", "finite"),
        ("min_confidance 0.6", "gate.min_confidence"),
        ("quiet_hours 25-3", "22:00-08:00"),
        ("timezone ../../etc/passwd", "time zone"),
    ],
)
async def test_a_bad_setting_names_the_cause_and_changes_nothing(group, typed, cause):
    assert cause in (await group.send(f"/set {typed}", admin=True)).text
    assert " *\n" not in (await group.send("/set")).text


async def test_only_an_owner_raises_what_the_host_pays_for(group):
    assert "所有者" in (await group.send("/set daily_tokens 1,000,000", admin=True)).text
    assert "→ 100000" in (await group.send("/set daily_tokens 10万", admin=True)).text
    assert "→ 1000000" in (await group.send("/set daily_tokens 1,000,000", user=OWNER)).text


@pytest.mark.parametrize("whom", ["8", "@User8", "＠user8", "成员8", None])
async def test_an_ignored_member_is_neither_answered_nor_recorded(model_group, model, whom):
    said = await model_group.send("早", user="8")
    how = {"admin": True, "reply_to": None if whom else said.message}
    await model_group.send(f"/ignore {whom or ''}", **how)
    for text in (f"暗号{LEGAL}", "/help"):
        assert not (await model_group.send(text, user="8", mention=True)).replies
    await model_group.send(f"/unignore {whom or ''}", **how)
    assert (await model_group.send(LEGAL, user="8")).replies
    assert "暗号" not in model.prompts[-1]


async def test_a_username_can_be_ignored_before_it_writes(group):
    await group.send("/ignore @user9", admin=True)
    assert not (await group.send(LEGAL, user="9")).replies


async def test_a_strange_chat_is_told_once_and_costs_nothing_until_allowed(model_group, model):
    first = await model_group.send(LEGAL, chat="-300", mention=True)
    assert "-300" in first.text
    assert "/allow" in first.text
    await model_group.restart()
    assert not (await model_group.send("/allow", chat="-300", admin=True)).replies
    assert not (await model_group.send(LEGAL, chat="-300", mention=True)).replies
    assert not model.requests
    await model_group.send("/allow", chat="-300", user=OWNER)
    assert (await model_group.send(LEGAL, chat="-300")).agents == ["legal"]
    await model_group.send("/deny -300", chat=OWNER, user=OWNER, private=True)
    assert not (await model_group.send(LEGAL, chat="-300")).replies


async def test_an_anonymous_admin_is_never_an_owner():
    async with Group(telegram={"allowed_chats": "-100", "owners": "-100"}) as group:
        group.access = Telegram(None, group.settings).access
        assert "所有者" in (await group.send("/allow -300", user="-100", admin=True)).text


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("30m", 1800),
        ("1h30m", 5400),
        ("2 Hours", 7200),
        ("半小时", 1800),
        ("一个半小时", 5400),
        ("两天", 172_800),
        ("４５", 2700),
    ],
)
async def test_a_mute_lasts_as_long_as_was_said(group, typed, seconds):
    await group.send(f"/mute {typed}", admin=True)
    await group.wait(seconds - 1)
    assert not (await group.send(LEGAL)).replies
    await group.wait(2)
    assert (await group.send(LEGAL)).replies


async def test_muted_the_panel_answers_only_when_addressed(group):
    assert "看不懂" in (await group.send("/mute soon", admin=True)).text
    await group.send("/mute", admin=True)
    assert "静音" in (await group.send(LEGAL)).decision.reason
    assert (await group.send(LEGAL, mention=True)).replies
    await group.send("/unmute", admin=True)
    assert (await group.send(LEGAL, user="8")).replies


async def test_quiet_hours_follow_the_chats_clock(group):
    # The group's clock stands at 16:00 in Shanghai.
    await group.send("/set quiet_hours 15点～8点", admin=True)
    assert not (await group.send(LEGAL)).replies
    await group.send("/set timezone europe/london", admin=True)
    assert (await group.send(LEGAL)).replies


async def test_the_settings_panel_obeys_admins_alone(group):
    await group.send("/settings")
    assert (await group.press("停用法务风控")).replies[0].popup
    assert "已停用：法务风控" in (await group.press("停用法务风控", admin=True)).text
    assert "legal" not in (await group.send(LEGAL)).agents
    assert "主动程度：低" in (await group.press("主动程度 → 低", admin=True)).text
    assert "22:00-08:00（" in (await group.press("免打扰", admin=True)).text
    assert "直到 /unmute" in (await group.press("静音", admin=True)).text
    await group.press("语言 → 中文", admin=True)
    assert "Language: English" in (await group.press("语言 → English", admin=True)).text
