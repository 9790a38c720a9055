import pytest

from tests.support.scripted_model import ScriptedModel
from tests.support.stories import WRITERS, draft, filler, scene
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.checks import review
from yuanzhuo.domain_agents.story.drafts import Draft
from yuanzhuo.domain_agents.story.ledger import Entry, State
from yuanzhuo.domain_agents.story.mortality import dead_acting
from yuanzhuo.domain_agents.story.moves import Move
from yuanzhuo.domain_agents.story.prompts import prompt_for
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.domain_agents.story.writing import write
from yuanzhuo.llm import Failure, ModelError

MOVE = Move(WRITERS[0], Action.CONTINUE)
CAPTAIN_DEAD = [("C-02", State.DEAD)]


def broken(answer, at=None, sketches=None):
    return [problem.rule for problem in review(Draft(**answer), MOVE, at or scene(), sketches or {}).problems]


def ledger_for(text, **options):
    return scene(lang=Lang.EN if text.isascii() else Lang.ZH, **options).ledger


@pytest.mark.parametrize(("size", "rules"), [(149, ["length"]), (150, []), (500, []), (501, ["length"])])
def test_length_counts_chinese_characters_and_not_punctuation(size, rules):
    assert broken(draft(text=filler(1, size))) == rules


def test_padding_that_does_not_count_is_still_too_long():
    assert broken(draft(lead="！" * 4000)) == ["length"]


@pytest.mark.parametrize("words", ["外星人", "外 星 人", "外·星·人", "外\u200b星人", "**穿**越", "鬼魂"])
def test_a_forbidden_word_however_it_is_written(words):
    assert broken(draft(lead=f"是{words}。")) == ["forbidden"]


@pytest.mark.parametrize("field", ["new_cards", "new_gaps", "actors", "summary", "title"])
def test_a_forbidden_word_cannot_enter_by_the_ledger(field):
    assert broken(draft(**{field: "外星人"})) == ["forbidden"]


@pytest.mark.parametrize(
    ("text", "entered"), [("Two ALIENS!", True), ("time-travel", True), ("She felt alienated.", False)]
)
def test_an_english_zone_matches_whole_words(text, entered):
    assert bool(ledger_for(text).zones_entered(text)) is entered


@pytest.mark.parametrize(
    "answer",
    [draft(lead="见Ｅ－０９９。"), draft(uses=["GAP-001", "GAP-002", "e-99"]), draft(closes="GAP-9")],
)
def test_unknown_cards(answer):
    assert broken(answer) == ["unknown"]


def test_a_model_number_is_no_card():
    assert broken(draft(lead="一架C-130飞过E5登机口。")) == []


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("老葛推开门走了进来。", True),
        ("这时老葛说：“开船。”", True),
        ("老葛：“开船。”", True),
        ("老葛走过来，想起了往事。", True),
        ("老葛接过缆绳。", True),
        ("老葛死死抓住栏杆。", True),
        ("沈禾很遗憾，老葛却笑了。", True),
        ("沈禾想起老葛站在船头的样子。", False),
        ("老葛的烟斗还在桌上。", False),
        ("老葛生前最怕雾。", False),
        ("老葛说过，雾天不开船。", False),
        ("他们为老葛立了一块碑。", False),
        ("老葛已经死了。", False),
        ("老葛要是还在就好了。", False),
        ("老葛走了三天，渡口冷清了。", False),
        ("沈禾握住老葛冰凉的手。", False),
        ("Captain Ge opened the door.", True),
        ("She remembered how Ge coiled rope.", False),
        ("Ge's pipe lay on the desk.", False),
        ("George opened the door.", False),
    ],
)
def test_the_dead_may_be_remembered_but_not_act(text, acts):
    assert bool(dead_acting(text, ledger_for(text, put=CAPTAIN_DEAD))) is acts


def test_a_dead_actor_is_caught_in_the_text_or_in_the_declaration():
    at = scene(put=CAPTAIN_DEAD)
    assert broken(draft(lead="老葛点了烟。"), at) == broken(draft(actors=["老葛"]), at) == ["dead"]


def test_a_longer_living_name_is_not_the_dead_one():
    ledger = scene(put=[*CAPTAIN_DEAD, Entry(id="C-09", text="老葛头", state=State.ALIVE)]).ledger
    assert dead_acting("老葛头点了烟。", ledger) == []


@pytest.mark.parametrize("lead", ["老葛的父亲去世了。", "陆鸣当场身亡。"])
def test_code_reads_no_death_from_words(lead):
    assert not review(Draft(**draft(lead=lead)), MOVE, scene(), {}).candidate.facts.needs_approval


@pytest.mark.parametrize(("declared", "found"), [(["陆鸣"], []), ([], ["陆鸣"]), (["陆鸣"], ["陆鸣"])])
async def test_a_death_is_declared_or_found_by_the_second_reading(declared, found):
    model = ScriptedModel(draft(lead="江面合拢，只剩一顶帽子。", deaths=declared), {"deaths": found})
    attempt = await write(model, MOVE, scene(), {})
    assert attempt.review.dying == ["陆鸣"] and attempt.review.candidate.facts.needs_approval
    assert "只剩一顶帽子" in model.prompts[1].user and "陆鸣 (航运公司的清算员)" in model.prompts[1].user


@pytest.mark.parametrize(
    ("found", "rule"), [({"actors": ["老葛"]}, "dead"), ({"zones": ["z-1"]}, "forbidden")]
)
async def test_what_the_second_reading_finds_is_sent_back(found, rule):
    model = ScriptedModel(draft(1), found, draft(2), {"actors": ["沈禾"], "zones": ["Z-09"]})
    attempt = await write(model, MOVE, scene(put=CAPTAIN_DEAD), {})
    assert ([problem.rule for problem in attempt.repaired], attempt.problems) == ([rule], [])


@pytest.mark.parametrize("answer", ["没有问题。", ModelError(Failure.TIMEOUT)])
async def test_a_second_reading_that_fails_is_no_pass(answer):
    assert (await write(ScriptedModel(draft(), answer), MOVE, scene(), {})).unread


def test_a_near_repeat_of_a_recent_or_a_distant_segment():
    old = filler(7, 300)
    reworded = old[:100] + "她停了一下。" + old[120:]
    assert broken(draft(text=reworded), scene(old)) == ["repeat"]
    assert broken(draft(text=reworded), sketches={3: prose.sketch(old)}) == ["repeat"]
    assert broken(draft(8), scene(old), {3: prose.sketch(old)}) == []


def test_a_score_from_the_model_is_ignored():
    boastful = draft(uses=[], scores={"continuity": 1}, continuity=1)
    assert broken(boastful) == []
    assert review(Draft(**boastful), MOVE, scene(), {}).candidate.scores.continuity == 50


def test_closing_a_closed_gap_is_no_change():
    at = scene(put=[("GAP-001", State.CLOSED)])
    change = review(Draft(**draft(closes=["GAP-001"])), MOVE, at, {}).change
    assert [entry.id for entry in change.put] == ["GAP-003"]


def test_what_a_draft_does_to_the_ledger():
    stances = [{"text": "渡口该留下", "holder": "沈禾", "opposes": "陆鸣", "cost": None}]
    answer = draft(closes=["gap-1"], uses=["GAP-002", "E-1"], new_cards=["半截缆绳"], new_stances=stances)
    result = review(Draft(**answer, actors=["沈禾", "阿九"]), MOVE, scene(), {})
    assert {entry.id: entry.state or entry.opposes for entry in result.change.put} == {
        "GAP-001": "closed",
        "GAP-003": "open",
        "E-001": "analysed",
        "E-003": "pending",
        "C-04": "alive",
        "S-03": ("S-02",),
    }


@pytest.mark.parametrize(
    ("loose", "clean"),
    [
        ({"actors": "沈禾、老葛"}, {"actors": ["沈禾", "老葛"]}),
        ({"deaths": [{"name": "Lu Ming"}, "Ge, Ann"]}, {"deaths": ["Lu Ming", "Ge", "Ann"]}),
        ({"uses": "GAP-001, e-2"}, {"uses": ["GAP-001", "E-002"]}),
        ({"closes": [{"id": "gap1"}, "E-001：船票，湿的"]}, {"closes": ["GAP-001", "E-001"]}),
        ({"new_cards": [{"id": "E-009", "text": "缆绳，半截"}]}, {"new_cards": ["缆绳，半截"]}),
        ({"deaths": "无", "pays": ["None"], "new_cards": ["（无）"], "wipe_out": "否", "summary": "N/A"}, {}),
    ],
)
def test_a_loosely_written_draft_means_what_a_clean_one_does(loose, clean):
    assert Draft(text="雾散了。", **loose) == Draft(text="雾散了。", **clean)


async def test_one_repair_is_told_the_fault():
    model = ScriptedModel(draft(text="太短。"), draft(), {})
    attempt = await write(model, MOVE, scene(), {})
    assert not attempt.problems
    assert "150–500" in model.prompts[1].user


async def test_an_unreadable_reply_uses_up_the_one_repair():
    attempt = await write(ScriptedModel("好的！", draft(lead="穿越。")), MOVE, scene(), {})
    assert [problem.rule for problem in (*attempt.repaired, *attempt.problems)] == ["format", "forbidden"]


async def test_a_filtered_request_is_not_tried_again():
    with pytest.raises(ModelError):
        await write(ScriptedModel(ModelError(Failure.FILTERED)), MOVE, scene(), {})


def test_a_prompt_stays_small_and_finds_an_old_card_that_matters():
    key = Entry(id="E-003", text="刻着蝴蝶的黄铜钥匙", state=State.RESOLVED)

    def prompt(cards):
        crowd = [Entry(id=f"E-{n:03}", text=filler(n, 30), state=State.PENDING) for n in range(4, cards)]
        return prompt_for(
            MOVE, scene("她摸出那把黄铜钥匙，蝴蝶还在。", put=[key, *crowd, *CAPTAIN_DEAD])
        ).user

    assert len(prompt(490)) <= len(prompt(50)) * 1.05
    assert all(part in prompt(490) for part in (key.text, "Z-01", "[The dead]\n老葛"))
