"""The story room with a model. The second reading is off here, so that every call is a writer's."""

import asyncio

import pytest

from benchmarks import story_room
from tests.support.model_server import Raw
from tests.support.stories import draft, filler
from yuanzhuo.domain_agents.story import checks

OPENER, GUEST = "7", "8"


@pytest.fixture
async def model_group(model_group):
    await model_group.send("/set story.second_reading false", admin=True)
    return model_group


@pytest.fixture
async def room(model_group, model):
    """The shipped seed, and one writer's segment."""
    model.will_say(draft(0, summary="渡口多了一张票。"))
    await model_group.send("/story seed", user=OPENER)
    model_group.now += 3600
    return model_group


async def manuscript(group):
    return (await group.send("/story export full")).files[0].data.decode()


def speakers(exchange):
    return [reply.text.partition("】")[0][1:] for reply in exchange.replies]


async def test_one_writer_answers_a_post_with_one_call_and_writers_take_turns(room, model):
    model.will_say(
        draft(1, new_cards=["半截缆绳"], closes=["GAP-001"]), draft(2, uses=["GAP-002", "GAP-003"])
    )
    first = await room.send("/story add 雾散了。")
    second = await room.send("/story add 天亮了。")
    assert (speakers(first), speakers(second)) == (["故事工坊", "冷砚"], ["故事工坊", "晚舟"])
    assert (first.model_calls, second.model_calls) == (1, 1)
    assert "＋E-003 [待分析] 半截缆绳" in first.text
    assert "GAP-001 [已解]" in (await room.send("/story ledger")).text
    assert all(part in model.prompts[1] for part in ("渡口多了一张票。", "雾散了。", "Z-01", "GAP-002"))


async def test_a_silence_costs_nothing(room):
    praised = await room.send("/story comment 写得好")
    assert (speakers(praised), praised.model_calls) == (["故事工坊"], 0)


async def test_a_plain_request_is_written_whatever_the_quota(room, model):
    await room.send("/set story.segments_per_hour 0", admin=True)
    assert (await room.send("/story add 雾散了。")).model_calls == 0
    assert "配额" in (await room.send("/why")).text
    model.will_say(draft(1), draft(2))
    assert filler(1) in (await room.send("接着写", user=GUEST)).text
    assert speakers(await room.send("/story next 惊堂 让两人吵起来")) == ["惊堂"]
    assert "让两人吵起来" in model.prompts[-1]


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        ([draft(1, lead="是外星人。"), draft(2, lead="是鬼魂。")], "禁区 Z-01"),
        (["好的", "[]"], "无法使用"),
        (["好的", '{"text": "' + filler(1)], "无法使用"),
        (["好的", "是外星人。" + filler(1)], "禁区 Z-01"),
        ([draft(0), draft(0)], "与第 2 段几乎相同"),
        ([Raw({"error": {"message": "no"}}, 401)], "模型服务拒绝"),
    ],
)
async def test_a_failed_draft_changes_nothing_and_the_members_post_is_kept(room, model, answers, told):
    ledger = (await room.send("/story ledger")).text
    model.will_say(*answers)
    added = await room.send("/story add 雾散了。")
    assert told in added.text
    assert added.model_calls == len(answers)
    assert (await room.send("/story ledger")).text == ledger
    assert (await room.send("/story read")).text.endswith("雾散了。")


@pytest.mark.parametrize(
    ("answer", "calls"), [(lambda n: {"text": filler(n)}, 1), (filler, 2)], ids=["text only", "no json"]
)
async def test_writers_keep_a_bare_premise_going_with_a_model_that_declares_nothing(
    model_group, model, answer, calls
):
    for seed, words in enumerate(["new 钟楼每到午夜就倒着走。", "add 门开了。", "add 灯灭了。"]):
        model.will_say(*[answer(seed)] * calls)
        posted = await model_group.send(f"/story {words}")
        assert filler(seed) in posted.text and posted.model_calls == calls


async def test_a_story_short_of_gaps_says_so_and_one_request_revives_it(room, model):
    for gap in ("GAP-001", "GAP-002"):
        await room.send(f"/story edit {gap} closed")
    [reply] = (await room.send("/story add 雾散了。")).replies
    assert "写手这次不接（连贯度 0.50 < 0.70）" in reply.text
    model.will_say(draft(1, uses=[]), draft(2, uses=[]))
    await room.send("write the next part")
    assert "two new gaps" in model.prompts[-1]
    assert filler(2) in (await room.send("/story add 天亮了。")).text


async def test_a_post_is_kept_when_the_budget_is_spent(room):
    await room.send("/set limits.daily_tokens 0", admin=True)
    assert "预算" in (await room.send("/story add 雾散了。")).text
    assert "雾散了。" in await manuscript(room)


async def test_a_death_waits_for_the_opener_even_across_a_restart(room, model):
    model.will_say(draft(1, lead="陆鸣当场身亡。", deaths=["陆鸣"]))
    assert "待审批" in (await room.send("/story next")).text
    assert "身亡" not in await manuscript(room)
    assert "等待审批" in (await room.send("/story next")).text
    await room.restart()
    assert "发起人" in (await room.press("批准", user=GUEST)).text
    assert "陆鸣 → 已故" in (await room.press("批准", user=OPENER)).text
    assert "身亡" in await manuscript(room)
    model.will_say(draft(2, lead="陆鸣笑了。"), draft(3))
    assert filler(3) in (await room.send("/story next")).text
    assert "已故的陆鸣仍在行动" in (await room.send("/why")).text


@pytest.mark.parametrize("meanwhile", ["/story reject", "/story add 雾散了。", "/story forbid 身亡"])
async def test_a_waiting_draft_that_is_rejected_or_overtaken_is_never_posted(room, model, meanwhile):
    model.will_say(draft(1, lead="陆鸣当场身亡。", deaths=["陆鸣"]), draft(2))
    await room.send("/story next")
    await room.send(meanwhile)
    await room.press("批准")
    story = await manuscript(room)
    assert filler(1) not in story
    assert "在世\\] 陆鸣" in story


async def test_a_question_gets_a_comment_in_the_writers_own_name_only(room, model):
    model.will_say({"text": "E-002 只说停船，没说靠岸。\n【晚舟】我同意。"})
    answer = await room.send("/story comment E-002 是不是有矛盾？")
    assert answer.replies[-1].text.endswith("评论\nE-002 只说停船，没说靠岸。")


async def test_new_evidence_and_a_conflict_open_a_second_story(room, model):
    await room.send("/story card 半截缆绳")
    model.will_say(draft(1, title="缆绳", uses=["E-001"], new_gaps=["谁割的？", "为了什么？"]))
    assert (
        "《缆绳》 B1 · #1" in (await room.send("/story comment 老葛和陆鸣都盯上了 E-003。", user=GUEST)).text
    )
    assert "▶ 1" in (await room.send("/story list")).text
    assert "E-003 [已分析]" in (await room.send("/story ledger")).text
    await room.press("转到")
    ledger = (await room.send("/story ledger")).text
    assert all(
        part in ledger
        for part in ("E-001 [已分析] 半截缆绳", "反对 S-02", "GAP-002 [未解] 为了什么？", "外星人")
    )


async def test_peoples_votes_move_a_writers_weight(room):
    for user in "123":
        await room.press("👍 #2", user=user)
    assert "票重 0.70" in (await room.send("/story writers")).text


async def test_the_timer_is_off_by_default_and_writers_stop_without_a_member(room, model):
    assert await room.wait(86_400) == []
    assert "管理员" in (await room.send("/story timer 30")).text
    await room.send("/story timer 30", admin=True)
    model.will_say(*(draft(seed) for seed in range(1, 4)))
    woken = [exchange for _ in range(6) for exchange in await room.wait(1800)]
    assert [len(exchange.replies) for exchange in woken] == [1, 1, 1]


async def test_a_turn_cut_short_leaves_no_half_of_itself(room, model):
    before, reached = await manuscript(room), asyncio.Event()

    async def hang(_):
        reached.set()
        await asyncio.sleep(5)

    model.will_say(hang, draft(1))
    turn = asyncio.create_task(room.send("/story add 雾散了。"))
    await reached.wait()
    turn.cancel()
    await asyncio.wait([turn])
    await room.restart()
    assert await manuscript(room) == before
    assert "#4" in (await room.send("/story add 雾散了。")).text


async def test_a_short_run_of_the_benchmark_publishes_no_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(story_room, "FAULT_RATE", 0.6)
    played = await story_room.run(20, 1, tmp_path)
    assert played.script.faults.total() > 0
    assert (played.result.violations, played.result.lost) == ([], [])


async def test_the_benchmark_plants_faults_that_no_pattern_finds(tmp_path, monkeypatch):
    monkeypatch.setattr(story_room, "DEATH_RATE", 1)
    played = await story_room.run(6, 1, tmp_path, blind=True)
    assert "a death without approval" in played.result.violations


async def test_the_benchmarks_audit_sees_a_check_that_is_switched_off(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "length_problems", lambda *_: [])
    monkeypatch.setattr(story_room, "FAULT_RATE", 1)
    monkeypatch.setattr(story_room, "FAULTS", ("short",))
    assert "length" in (await story_room.run(4, 1, tmp_path)).result.violations
