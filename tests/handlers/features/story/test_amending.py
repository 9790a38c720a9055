"""Undo, edit, rewrite, move, retitle and delete."""

import json
import random

import pytest

from tests.support.group import Group
from tests.support.stories import draft, filler, reading_copy
from yuanzhuo.storage import records

OPENER, GUEST, THIRD = "7", "8", "9"
CLUES = [chr(0x9300 + number) * 4 for number in range(30)]  # no two share a phrase


async def ledger(group, branch=""):
    return (await group.send(f"/story ledger {branch}")).text


async def a_death(group, workshop):
    """Segment 2: a card, a gap opened, a gap closed and a death."""
    lead = "桩上挂着半截缆绳。陆鸣沉了下去。他再没上来。"
    fields = {"new_cards": ["半截缆绳"], "closes": ["GAP-001"], "deaths": ["陆鸣"], "summary": "陆鸣溺亡。"}
    workshop.drafts.append(draft(1, lead=lead, **fields))
    await group.send("/story next", user=GUEST)
    await group.press("批准")
    return lead + filler(1)


async def test_undo_takes_back_all_that_a_segment_did_and_can_be_put_back(ferry, workshop):
    before = await reading_copy(ferry, "full")
    await a_death(ferry, workshop)
    after = await reading_copy(ferry, "full")
    assert "发起人" in (await ferry.send("/story undo", user=GUEST)).text  # the death was approved
    assert "－E-003" in (await ferry.send("/story undo")).text
    assert await reading_copy(ferry, "full") == before
    await ferry.restart()
    await ferry.press("还原")
    assert await reading_copy(ferry, "full") == after


async def test_an_undone_text_may_be_written_again_and_old_buttons_miss_it(ferry, workshop):
    workshop.drafts += [draft(1), draft(1)]
    await ferry.send("/story next", user=GUEST)
    assert "已撤销 #2" in (await ferry.send("/story undo", user=GUEST)).text
    assert "#3" in (await ferry.send("/story next")).text
    assert "已被删除" in (await ferry.press("👍 #2")).text
    assert "没有可以还原" in (await ferry.press("还原")).text


async def test_deleting_an_early_segment_keeps_later_work_and_purges_the_summary(ferry, workshop):
    await a_death(ferry, workshop)
    await ferry.send("/story edit 陆鸣 陆鸣 | 爱喝茶")
    await ferry.send("/story card 一只空酒瓶")
    workshop.drafts += [draft(2, uses=["GAP-002", "E-003"], summary="陆鸣溺亡之后。"), draft(3)]
    await ferry.send("/story next")
    await ferry.send("/story fork")
    assert "仍然保留：E-003" in (await ferry.send("/story delete 2")).text
    await ferry.send("/story fork 3 新线")
    for branch in ("B1", "B2", "B3"):
        shown = await ledger(ferry, branch)
        kept = ("[在世] 陆鸣（爱喝茶）", "GAP-001 [未解]", "一只空酒瓶", "E-003 [已分析]", "疑问2")
        assert all(part in shown for part in kept) and "疑问1" not in shown
    await ferry.send("/story next")
    assert "溺亡" not in workshop.briefs[-1] and "沉了下去" not in workshop.briefs[-1]


@pytest.mark.parametrize(
    ("old", "new", "found", "dead", "card"),
    [
        ("挂着", "缠着", {"deaths": ["陆鸣"]}, True, True),
        ("他再没上来", "他又游了上来", {}, False, True),
        ("他再没上来", "他又游了上来", "unusable", False, True),
        ("桩上挂着半截缆绳。", "", "unusable", True, False),
    ],
)
async def test_an_edit_keeps_what_the_new_text_bears_out(ferry, workshop, old, new, found, dead, card):
    text = await a_death(ferry, workshop)
    workshop.findings.append(found)
    await ferry.send(f"/story edit 2 {text.replace(old, new)}")
    shown = await ledger(ferry)
    assert ("[已故] 陆鸣" in shown, "半截缆绳" in shown) == (dead, card)
    assert text.replace(old, new) in await reading_copy(ferry)


async def test_a_wholly_new_text_keeps_nothing_and_undo_takes_back_the_edit(ferry, workshop):
    before, text = await ledger(ferry), await a_death(ferry, workshop)
    await ferry.send("/story edit 2 雾散了。")
    assert sorted((await ledger(ferry)).splitlines()) == sorted(before.splitlines())
    await ferry.send("/story undo")
    assert text in await reading_copy(ferry)


async def test_a_new_premise_brings_its_own_questions(group):
    await group.send("/story new 灯塔亮了。是谁点的灯？")
    await group.send("/story edit 1 钟停了。是谁拨的针？")
    assert "是谁拨的针" in await ledger(group) and "点的灯" not in await ledger(group)


async def test_a_rewrite_replaces_the_text_and_its_changes_in_place(ferry, workshop):
    text = await a_death(ferry, workshop)
    await ferry.send("/story add 天亮了。")
    workshop.drafts.append(draft(2, lead="陆鸣笑了。", new_cards=["一顶帽子"]))
    assert "#2" in (await ferry.send("/story rewrite 2 别让他死")).text
    assert all(part in workshop.briefs[-1] for part in ("别让他死", text, "天亮了。", "[在世] 陆鸣"))
    assert (await reading_copy(ferry)).endswith(f"陆鸣笑了。{filler(2)}\n\n天亮了。\n")
    shown = await ledger(ferry)
    assert "一顶帽子" in shown and "半截缆绳" not in shown and "[在世] 陆鸣" in shown


async def test_a_rewrite_with_a_death_waits_and_reaches_forks_that_share_it(ferry, workshop):
    await ferry.send("/story add 雾散了。")
    await ferry.send("/story fork 2")
    workshop.drafts.append(draft(2, deaths=["老葛"]))
    await ferry.send("/story rewrite 2")
    assert "雾散了。" in await reading_copy(ferry)
    await ferry.press("批准")
    assert "雾散了。" not in await reading_copy(ferry)
    assert "[已故] 老葛" in await ledger(ferry, "B2")


async def test_a_moved_segment_takes_its_changes_and_votes_along(ferry, workshop):
    await ferry.send("/story fork 1", user=THIRD)
    await a_death(ferry, workshop)
    await ferry.press("👍 #2")
    await ferry.send("/story add 天亮了。", user=THIRD)
    assert "B2 · #4" in (await ferry.send("/story move 2 B2")).text
    assert "半截缆绳" not in await ledger(ferry, "B1") and "[在世] 陆鸣" in await ledger(ferry, "B1")
    assert "半截缆绳" in await ledger(ferry, "B2") and "[已故] 陆鸣" in await ledger(ferry, "B2")
    assert "👍 1" in (await ferry.send("/story read 4")).text


@pytest.fixture
async def written(group):
    await group.send("/story seed", user=OPENER)
    await group.send("/story fork 1 支线", user=OPENER)
    await group.send("/story add 雾散了。", user=GUEST)
    return group


async def everything(group):
    return await reading_copy(group, "full B1"), (await group.send("/story branches", user=THIRD)).text


@pytest.mark.parametrize(
    ("words", "allowed"),
    [
        *((words, GUEST) for words in ("undo", "edit 2 天亮了。", "delete 2", "move 2 支线", "删掉第2段")),
        *((words, OPENER) for words in ("title 雾", "delete B2", "edit 1 起雾了。", "edit 2 天亮了。")),
    ],
)
async def test_rights(written, words, allowed):
    before = await everything(written)
    assert "发起人" in (await written.send(f"/story {words}", user=THIRD)).text
    assert await everything(written) == before
    await written.send(f"/story {words}", user=allowed)
    assert await everything(written) != before
    assert "发起人" in (await written.press("还原", user=THIRD)).text
    await written.send("/story redo", user=allowed)
    assert await everything(written) == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("undo", "还没有自己的段落"),
        ("delete 1", "开篇"),
        ("delete 0", "没有第 0 段"),
        ("delete 1 2", "一次删除一段"),
        ("delete B1", "主线"),
        ("edit 2", "新正文"),
        ("edit 天亮了。", "段号"),
        ("edit 2 来了外星人。", "禁区"),
        ("move 2", "哪条分支"),
        ("move 2 B1", "已经在"),
        ("move 2 B9", "没有分支"),
        ("rewrite 2", "未配置模型"),
        ("title", "标题"),
        ("redo", "没有可以还原"),
    ],
)
async def test_what_cannot_be_done_gets_its_cause(written, words, cause):
    before = await everything(written)
    assert cause in (await written.send(f"/story {words}")).text
    assert await everything(written) == before


async def test_undo_leaves_a_segment_that_another_branch_grows_from(written):
    await written.send("/story fork 2", user=THIRD)
    assert "B3 也接在 #2 后面" in (await written.send("/story undo", user=GUEST)).text


async def test_a_deleted_story_leaves_no_record(written):
    await written.send("/story comment 好")
    await written.send("/story title 雾")
    assert "发起人" in (await written.send("/story delete story", user=GUEST)).text
    await written.send("/story delete")
    assert "雾散了" in await reading_copy(written, "B1")
    await written.press("删除故事")
    assert "还没有故事" in (await written.send("/story list")).text
    for kind in ("", ".segment", ".ledger", ".revision", ".sketches", ".comment", ".amendment"):
        assert not await records.latest(written.database, "-100", f"story{kind}", "", None)


async def test_each_member_stays_on_their_own_branch(written):
    assert "B2 · #3" in (await written.send("/story add 天亮了。", user=OPENER)).text
    await written.restart()
    assert "B1 · #4" in (await written.send("/story add 船开了。", user=THIRD)).text
    assert "B2 · #5" in (await written.send("/story add 起风了。", user=OPENER)).text


@pytest.mark.parametrize("seed", range(3))
async def test_after_any_amendments_each_ledger_holds_the_cards_of_its_own_line(ferry, workshop, seed):
    rng, last, branches = random.Random(seed), 1, 1
    for step in range(30):
        number, branch = rng.randint(2, last + 1), f"B{rng.randint(1, branches)}"
        workshop.drafts[:] = [
            draft(step, lead=f"{CLUES[step]}。", new_cards=[CLUES[step]], uses=[], new_gaps=[])
        ]
        moves = [f"fork {number}", f"delete {number}", f"move {number} {branch}", f"rewrite {number}"]
        words = rng.choice([*moves, *["next"] * 4, f"switch {branch}", "undo", "redo"])
        said = (await ferry.send(f"/story {words}")).text
        assert "出错" not in said
        last, branches = last + (words == "next"), branches + ("分出" in said)
    for branch in range(1, branches + 1):
        text, cards = (await reading_copy(ferry, f"full B{branch}")).split("## 账本")
        assert [n for n in range(30) if CLUES[n] in text] == [n for n in range(30) if CLUES[n] in cards]


async def test_a_story_stored_before_changes_named_their_cause_can_be_amended(ferry, workshop):
    await a_death(ferry, workshop)
    await ferry.send("/story card 一只空酒瓶")
    for kind, newer in (("story.revision", ["cause"]), ("story", ["home", "places", "latest"])):
        stored = await records.latest(ferry.database, "-100", kind, "", None)
        older = {
            (kind, key): records.Record(
                json.dumps({k: v for k, v in json.loads(value).items() if k not in newer})
            )
            for key, value in stored.items()
        }
        async with ferry.database.write() as connection:
            await records.write(ferry.database, connection, "-100", older, ferry.now)
    await ferry.send("/story undo")
    shown = await ledger(ferry)
    assert "半截缆绳" not in shown and "一只空酒瓶" in shown and "[在世] 陆鸣" in shown


async def test_a_story_is_amended_ended_and_erased_on_either_database(one_router, database_url):
    async with Group(database_url=database_url) as group:
        for command in (
            "new 灯塔亮着。",
            "add 甲。",
            "add 乙。",
            "fork 2",
            "add 丙。",
            "move 4 B1",
            "edit 2 丁。",
        ):
            await group.send(f"/story {command}")
        await group.restart()
        for command in ("delete 3", "switch B1", "title 长夜", "add 戊。全文完"):
            await group.send(f"/story {command}")
        assert (await reading_copy(group)).split() == [
            "#",
            "长夜",
            "灯塔亮着。",
            "丁。",
            "丙。",
            "戊。全文完",
        ]
        await group.send("/story delete story")
        await group.press("删除故事")
        assert "没有故事" in (await group.send("/story open 1")).text
