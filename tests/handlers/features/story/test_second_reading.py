"""The second reading shares a call where it can, and a useless answer is never a pass."""

import pytest

from tests.support.stories import draft, filler, reading_copy

PASSAGE = "陆鸣和老葛站在渡口。" + filler(9)


@pytest.fixture
async def lively(ferry):
    """A writer follows each member's segment."""
    await ferry.send("/set story.segments_per_hour 5", admin=True)
    return ferry


async def test_one_reading_clears_a_members_segment_and_the_draft_after_it(lively, workshop, model):
    workshop.drafts.append(draft(1))
    added = await lively.send(f"/story add {PASSAGE}")
    assert (added.model_calls, len(added.replies)) == (2, 2) and filler(1) in await reading_copy(lively)
    assert workshop.read == [f"{PASSAGE}\n\n{filler(1)}"]


@pytest.mark.parametrize(
    ("members", "writers", "buttons"),
    [
        ([], ["陆鸣"], ["批准"]),
        (["老葛"], [], ["批准：老葛已故"]),
        (["老葛"], ["陆鸣"], ["批准", "批准：老葛已故"]),
    ],
)
async def test_a_death_in_a_shared_reading_is_laid_at_the_right_door(
    lively, workshop, members, writers, buttons
):
    workshop.drafts.append(draft(1))
    workshop.findings += [{"deaths": found} for found in (members + writers, members, writers)]
    added = await lively.send(f"/story add {PASSAGE}")
    assert [label for label in added.buttons if "批准" in label] == buttons
    assert (filler(1) in await reading_copy(lively)) is not bool(writers)
    assert ("写到陆鸣死亡" in added.text) is bool(writers)


@pytest.mark.parametrize(
    "answer",
    [
        "没问题",
        {"死亡": ["陆鸣"]},
        {"result": {"deaths": ["陆鸣"]}},
        {"text": "江水很冷。"},
        {"deaths": True},
        {"deaths": [], "zones": ["有点超自然"]},
    ],
)
async def test_an_answer_beside_the_question_clears_nothing(lively, workshop, answer):
    workshop.drafts += [draft(1), {"text": "我看留票的是熟人。"}]
    workshop.findings += [answer] * 3
    added = await lively.send(f"/story add {PASSAGE}")
    assert "草稿没能经模型复核" in added.text and "这一段没能经模型复核" in added.text
    copy = await reading_copy(lively)
    assert PASSAGE in copy and filler(1) not in copy
    remark = await lively.send("/story discuss 票是谁留的")
    assert "熟人" not in remark.text and "没能复核" in remark.text and remark.model_calls == 2


async def test_empty_fields_are_a_pass_and_a_zone_may_be_named_by_its_word(ferry, workshop):
    workshop.drafts += [draft(1), draft(2)]
    workshop.findings += [{"zones": "鬼魂"}, {"deaths": [], "zones": "无", "reason": "没有人死"}]
    await ferry.send("/story next")
    copy = await reading_copy(ferry)
    assert filler(1) not in copy and filler(2) in copy
