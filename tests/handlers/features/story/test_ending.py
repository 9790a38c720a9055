"""Winding up, the finale, and what follows the end."""

import pytest

from tests.support.stories import draft, filler, reading_copy

GUEST = "8"
FINALE = draft(9, closes=["GAP-001", "GAP-002"], new_gaps=[])


async def test_while_winding_up_a_draft_closes_more_than_it_opens(ferry, workshop):
    assert "发起人" in (await ferry.send("/story windup", user=GUEST)).text
    await ferry.send("/story 收尾")
    workshop.drafts += [draft(1, closes=["GAP-001"]), draft(2, closes=["GAP-001"], new_gaps=[])]
    assert filler(2) in (await ferry.send("/story next")).text
    assert "收尾中" in (await ferry.send("/story status")).text


@pytest.mark.parametrize(
    "words", ["/story finale", "/story next 写大结局", "写大结局", "/story next 来个悲伤的结局"]
)
async def test_a_finale_closes_every_gap_and_the_writers_rest(ferry, workshop, words):
    await ferry.send("/story timer 5", admin=True)
    workshop.requests += [{"wish": "finale"}] * 2
    assert "发起人" in (await ferry.send(words, user=GUEST)).text
    workshop.drafts += [draft(1, closes=["GAP-001"], new_gaps=[]), FINALE]
    assert "已完结" in (await ferry.send(words)).text
    assert "it leaves GAP-002" in workshop.briefs[-1]
    assert "未解" not in (await ferry.send("/story ledger")).text
    assert (await ferry.send("/story comment 为什么是这样？")).model_calls == 0
    assert "已完结" in (await ferry.send("接着写")).text
    assert await ferry.wait(3600) == []


async def test_a_finale_with_a_death_waits_and_undoing_it_reopens_the_story(ferry, workshop):
    workshop.drafts.append(FINALE | {"closes": []})
    workshop.findings.append({"deaths": ["老葛"], "closes": ["GAP-001", "GAP-002"]})
    assert "待审批" in (await ferry.send("/story finale")).text
    assert "已完结" in (await ferry.press("批准")).text
    assert "继续进行" in (await ferry.send("/story undo")).text
    assert "GAP-002 [未解]" in (await ferry.send("/story ledger")).text


async def test_a_members_sign_off_stops_the_writers_and_the_opener_decides(ferry, workshop):
    await ferry.send("/set story.segments_per_hour 5", admin=True)
    await ferry.send("/story timer 5", admin=True)
    await ferry.send("/story fork 1", user=GUEST)
    await ferry.send("/story add 船靠了岸。全文完", user=GUEST)
    await ferry.wait(600)
    assert workshop.briefs == []
    assert "发起人" in (await ferry.press("就此完结", user=GUEST)).text
    assert "已完结" in (await ferry.press("就此完结")).text
    assert "未解" not in (await ferry.send("/story ledger")).text
    assert "船靠了岸" in await reading_copy(ferry)


async def test_with_no_model_the_opener_writes_the_finale(group):
    await group.send("/story seed")
    assert "未配置模型" in (await group.send("/story finale")).text
    await group.send("/story finale 船靠了岸。")
    assert "船靠了岸" not in await reading_copy(group)
    assert "GAP-002 → 已解" in (await group.press("这就是结局")).text
