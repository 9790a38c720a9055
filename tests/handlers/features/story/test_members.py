"""The story room with no model."""

import io
import zipfile

import pytest

from tests.support.group import OTHER_CHAT
from tests.support.stories import filler

OPENER, GUEST = "7", "8"


@pytest.fixture
async def room(group):
    await group.send("/story seed", user=OPENER)
    return group


async def state(group):
    """All that is stored of the current story, as members can see it."""
    export = await group.send("/story export full")
    return (
        export.files[0].data,
        (await group.send("/story branches")).text,
        (await group.send("/story list")).text,
    )


async def test_a_premise_opens_a_story_and_the_room_names_the_routers_move(group):
    opened = await group.send("/story new 灯塔自己亮了。是谁点的灯？")
    assert "GAP-001 [未解] 是谁点的灯？" in opened.text
    assert "路由会选：惊堂 · 续写" in opened.text
    ledger = (await group.send("/story ledger")).text
    assert all(section in ledger for section in ("证据卡", "立场", "缺口", "禁区"))


async def test_an_english_room(group):
    await group.send("/story new A keeper finds the lamp lit in an empty lighthouse.")
    added = await group.send("/story add She climbed the stairs and found the glass still warm.")
    assert "The router would pick: Gavel · continue" in added.text


@pytest.mark.parametrize(
    "words",
    [
        "/story add 雾散了。",
        "/story 续写 雾散了。",
        "／story 續寫：雾散了。",
        "/story 续写雾散了。",
        "续写：雾散了。",
    ],
)
async def test_ways_to_add_a_segment(room, words):
    assert "#2" in (await room.send(words, user=GUEST)).text
    assert (await room.send("/story read 2")).text.endswith("\n雾散了。")


async def test_why_shows_six_scores_their_causes_and_the_rule_also_for_silence(room):
    await room.send("/story comment 写得好")
    why = (await room.send("/why")).text
    assert all(name in why for name in ("新颖度", "覆盖度", "连贯度", "张力度", "代价度", "混乱风险"))
    assert all(part in why for part in ("沉默", "连贯度 0.50 < 0.70", "关联 1 处", "冷砚、晚舟 · 讨论"))


async def test_chatter_stays_silent_while_a_story_is_open(room):
    for words in ("今天中午吃什么", "哈哈哈", "我先去开会了", "这个故事不错"):
        assert not (await room.send(words, user=GUEST)).replies


@pytest.mark.parametrize(
    ("args", "told"),
    [
        ("comment 1 这段不错", "#1 · 评论"),
        ("comment 第一段写得好", "#1 · 评论"),
        ("comment 1 个人都没来", "#2 · 评论"),
        ("comment 1984 年的事说不通", "#2 · 评论"),
        ("comment 第1次见面太突然", "#2 · 评论"),
        ("vote up 1", "#1 的 👍"),
        ("vote #1 👎🏻", "#1 的 👎"),
        ("timer 1.5小时", "90 分钟"),
    ],
)
async def test_arguments_as_people_type_them(group, args, told):
    await group.send("/story seed")
    await group.send("/story add 雾散了。")
    assert told in (await group.send(f"/story {args}", admin=True)).text


async def test_a_reply_to_a_segment_may_be_a_comment_on_it(room):
    second = await room.send("/story add 雾散了。")
    await room.send("/story add 天亮了。")
    await room.send("雾是什么颜色", user=GUEST, reply_to=second.answer())
    assert "雾是什么颜色" not in (await room.send("/story read #2")).text
    await room.press("是评论", user=GUEST)
    assert "成员8: 雾是什么颜色" in (await room.send("/story read #2")).text


async def test_a_paragraph_in_reply_may_be_the_next_segment(room):
    second = await room.send("/story add 雾散了。")
    await room.send(f"{filler(1)}他们讨论了一夜。", user=GUEST, reply_to=second.answer())
    assert "#3 · 成员8" in (await room.press("是下一段", user=GUEST)).text


async def test_plain_words_pause_and_open_stories(room):
    assert "已暂停" in (await room.send("暂停故事", user=GUEST)).text
    assert "前提" in (await room.send("开个新故事", user=GUEST)).text


async def test_a_member_has_one_vote_which_can_change(room):
    await room.send("/story add 雾散了。")
    for label, user, tally in (
        ("👍", "7", "1 👎 0"),
        ("👍", "7", "1 👎 0"),
        ("👍", "8", "2 👎 0"),
        ("👎", "8", "1 👎 1"),
    ):
        (reply,) = (await room.press(f"{label} #2", user=user)).replies
        assert reply.popup
        assert f"成员 👍 {tally}" in reply.text


async def test_a_branch_has_the_canon_of_its_own_line(room):
    await room.send("/story card 半截缆绳")
    await room.send("/story add 陆鸣失足落水，当场身亡。", user=GUEST)
    assert "发起人" in (await room.send("/story edit 陆鸣 已故", user=GUEST)).text
    await room.send("/story edit 陆鸣 已故", user=OPENER)
    await room.send("/story forbid 魔法")
    await room.send("/story fork 1 另一条路")
    await room.send("/story card 一只空酒瓶")
    await room.send("/story add 雾散了。")
    await room.send("/story fork")
    for branch, captain, has_bottle in (
        ("B1", "已故", False),
        ("另一条路", "在世", True),
        ("ｂ３", "在世", True),
    ):
        await room.send(f"/story switch {branch}")
        ledger = (await room.send("/story ledger")).text
        assert f"[{captain}] 陆鸣" in ledger
        assert ("E-004 [待分析] 一只空酒瓶" in ledger) is has_bottle
        assert "半截缆绳" in ledger
        assert "魔法" in ledger
    assert "身亡" not in (await room.send("/story export")).files[0].data.decode()
    assert "身亡" in (await room.send("/story export B1")).files[0].data.decode()


async def test_pressing_fork_twice_makes_one_branch(room):
    await room.send("/story add 雾散了。")
    await room.press("分叉")
    assert "B2" in (await room.press("分叉")).text


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("mark e-1 disputed", "E-001 [有争议]"),
        ("账本 Ｅ－００１ 已解决", "E-001 [已解决]"),
        ("修改 gap1 关闭", "GAP-001 [已解]"),
        ("edit E-2 日志缺了一页", "E-002 [待分析] 日志缺了一页"),
        ("edit S-01 代价 失去渡船", "反对 S-02；代价：失去渡船"),
        ("ledger add card 半截缆绳", "E-003 [待分析] 半截缆绳"),
        ("伏笔 谁割断了缆绳？", "GAP-003 [未解] 谁割断了缆绳？"),
        ("人物 阿九、小九 | 水手", "阿九（水手；又称 小九）"),
        ("mark 老葛 dead", "[已故] 老葛"),
    ],
)
async def test_editing_the_ledger(room, words, shown):
    await room.send(f"/story {words}", user=OPENER)
    assert shown in (await room.send("/story ledger")).text


@pytest.mark.parametrize(
    "words", ["end", "remove Z-01", "edit E-001 别的", "mark 老葛 dead", "edit Z-01 别的"]
)
async def test_what_only_the_opener_or_an_admin_may_do(room, words):
    before = await state(room)
    assert "发起人" in (await room.send(f"/story {words}", user=GUEST)).text
    assert await state(room) == before
    await room.send(f"/story {words}", user=GUEST, admin=True)
    assert await state(room) != before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("open 9", "没有故事「9」"),
        ("end 不存在", "没有故事「不存在」"),
        ("map 9", "没有故事「9」"),
        ("export epub 9", "没有故事「9」"),
        ("export pdf", "不是格式"),
        ("export B7", "没有分支"),
        ("switch B7", "没有分支"),
        ("vote B7", "没有分支"),
        ("ledger B7", "没有分支"),
        ("fork 9", "没有第 9 段"),
        ("fork 0", "没有第 0 段"),
        ("comment #9 好", "没有第 9 段"),
        ("ledger e-9", "没有 E-009"),
        ("mark E-9 disputed", "没有 E-009"),
        ("mark E-1 dead", "状态只能是"),
        ("remove GAP-9", "没有 GAP-009"),
        ("add 她拿起 E-009。", "没有 E-009"),
        ("next 写写 E-009", "没有 E-009"),
        ("add 来了个外星人。", "禁区 Z-01"),
        ("add", "请写上内容"),
        pytest.param("add " + "长" * 4001, "4000", id="long"),
        ("seed 别的", "没有这个种子"),
        ("frobnicate", "子命令"),
    ],
)
async def test_bad_input_gets_its_cause_and_changes_nothing(room, words, cause):
    before = await state(room)
    assert cause in (await room.send(f"/story {words}")).text
    assert await state(room) == before


async def test_pause_and_end(room):
    await room.send("/story 暂停", user=GUEST)
    assert "已暂停" in (await room.send("/story add 雾散了。")).text
    await room.send("/story resume", user=GUEST)
    assert "#2" in (await room.send("/story add 雾散了。")).text
    await room.send("/story end")
    for words in ("add 天亮了。", "fork", "card 缆绳", "next"):
        assert "已完结" in (await room.send(f"/story {words}")).text
    assert "发起人" in (await room.send("/story resume", user=GUEST)).text


async def test_admins_set_thresholds_and_lengths_for_their_chat_alone(room):
    await room.send("/set story.continuity 0.9", admin=True)
    await room.send("/set story.strict_length true", admin=True)
    assert "没有收下" in (await room.send("/story add 雾散了。")).text
    assert "0.70 < 0.90" in (await room.send(f"/story add {filler(1)}")).text
    assert "0.70 ≥ 0.70" in (await room.send("/story seed", chat=OTHER_CHAT)).text


async def test_chats_and_topics_keep_their_own_stories(room):
    assert "还没有故事" in (await room.send("/story ledger", topic="5")).text
    assert "没有故事「1」" in (await room.send("/story open 1", chat=OTHER_CHAT)).text


async def test_a_request_with_no_premise_asks_for_one(group):
    asked = await group.send("开个新故事", mention=True)
    assert "《一只猫学会了开锁》" in (await group.send("一只猫学会了开锁", reply_to=asked.answer())).text


async def test_map_and_epub(room):
    await room.send("/story fork 1 $x^$")
    (picture,) = (await room.send("/story map")).files
    assert picture.data.startswith(b"\x89PNG")
    (book,) = (await room.send("/story 导出 EPUB")).files
    assert "青芦渡" in zipfile.ZipFile(io.BytesIO(book.data)).read("EPUB/page1.xhtml").decode()


async def test_a_command_with_a_part_left_out_guesses_nothing(group):
    await group.send("/story new 钟楼每到午夜就倒着走。")
    assert "👎 #1" in (await group.send("/story vote")).buttons
    assert "👍 0 👎 0" in (await group.send("/story read")).text
    assert "证据卡|立场" in (await group.send("/story ledger add 一把铜钥匙")).text
    assert "E-001" in (await group.send("/story ledger add card 一把铜钥匙")).text
    assert "一把铜钥匙" in (await group.send("看看账本")).text
