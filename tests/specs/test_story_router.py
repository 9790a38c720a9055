"""Every table and example of the story router's specification, and properties of its scores."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.stories import MEMBER, NOW, WRITERS, draft, scene
from yuanzhuo.config.story import StorySettings
from yuanzhuo.domain_agents.story import votes
from yuanzhuo.domain_agents.story.checks import review
from yuanzhuo.domain_agents.story.drafts import Draft
from yuanzhuo.domain_agents.story.ledger import Entry, Kind, State
from yuanzhuo.domain_agents.story.moves import Move, candidates, choose, judge, writer_votes
from yuanzhuo.domain_agents.story.records import Author, Comment
from yuanzhuo.domain_agents.story.room import DAY, HOUR, Post, Room, Standing
from yuanzhuo.domain_agents.story.router import Action, decide
from yuanzhuo.domain_agents.story.scores import Facts, Price, Scores, Tension, parts, score

DEFAULTS = StorySettings()
QUIET = Scores(novelty=30, coverage=50, continuity=20, conflict=10, cost=20, risk=60)


def action(scores, active=True, needs_discussion=False, **settings):
    return decide(scores, StorySettings(**settings), active=active, needs_discussion=needs_discussion).action


def chosen(at):
    return choose(candidates(WRITERS, at), at.room)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        (Facts(), 30),
        (Facts(new_evidence=True), 60),
        (Facts(new_evidence=True, new_gap=True), 90),
        (Facts(new_gap=True), 60),
        (Facts(new_viewpoint=True), 50),
        (Facts(first_on_conflict=True), 50),
        (Facts(new_evidence=True, new_gap=True, new_viewpoint=True, first_on_conflict=True), 100),
    ],
)
def test_novelty(facts, expected):
    assert score(facts).novelty == expected


@pytest.mark.parametrize(
    ("stories", "expected"), [(0, 10), (1, 30), (2, 30), (3, 50), (5, 50), (6, 70), (10, 70), (11, 90)]
)
def test_coverage(stories, expected):
    assert score(Facts(stories_on_topic=stories)).coverage == expected


@pytest.mark.parametrize(
    ("links", "clean", "forbidden"),
    [(0, 20, 0), (1, 50, 0), (2, 50, 0), (3, 70, 20), (5, 70, 20), (6, 90, 40)],
)
def test_continuity(links, clean, forbidden):
    assert score(Facts(links=links)).continuity == clean
    assert score(Facts(links=links, forbidden=True)).continuity == forbidden


@pytest.mark.parametrize(
    ("stances", "expected"),
    [
        ([], 10),
        (["S-01"], 20),
        (["S-02", "S-03"], 20),
        (["S-01", "S-02"], 60),
        (["S-01", "S-02", "S-03"], 90),
    ],
)
def test_conflict(stances, expected):
    at = scene(put=[Entry(id="S-03", text="渡口该留下", opposes=("S-01",))])
    move = Move(WRITERS[0], Action.CONTINUE, [at.ledger.entries[id_] for id_ in stances])
    assert judge(move, at).scores.conflict == expected


@pytest.mark.parametrize(
    ("fields", "expected", "approval"),
    [
        ({}, 20, False),
        ({"uses": ["S-01"]}, 50, False),
        ({"pays": ["S-01"]}, 80, False),
        ({"deaths": ["陆鸣"]}, 80, True),
        ({"wipe_out": True}, 80, True),
    ],
)
def test_cost(fields, expected, approval):
    result = review(Draft(**draft(**fields)), Move(WRITERS[0], Action.CONTINUE), scene(), {}).candidate
    assert (result.scores.cost, result.facts.needs_approval) == (expected, approval)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        (Facts(), 20),
        (Facts(crowded=True), 60),
        (Facts(divisive=True), 50),
        (Facts(contradicts=True), 50),
        (Facts(liked_similar=True), 40),
        (Facts(crowded=True, divisive=True, contradicts=True, liked_similar=True), 100),
    ],
)
def test_risk(facts, expected):
    assert score(facts).risk == expected


@pytest.mark.parametrize(
    ("scores", "needs_discussion", "expected"),
    [
        pytest.param(QUIET._replace(continuity=80), False, "continue", id="scenario 1"),
        pytest.param(
            QUIET._replace(novelty=80, conflict=70, coverage=30), False, "new_story", id="scenario 2"
        ),
        pytest.param(QUIET._replace(risk=30), True, "discuss", id="scenario 3"),
        pytest.param(QUIET._replace(continuity=40, novelty=30, risk=60), True, "silent", id="scenario 4"),
        pytest.param(Scores(40, 30, 70, 40, 50, 20), False, "continue", id="example 1"),
        pytest.param(Scores(80, 30, 30, 70, 50, 40), True, "new_story", id="example 2"),
        pytest.param(Scores(50, 50, 30, 60, 30, 40), True, "discuss", id="example 3"),
    ],
)
def test_the_seven_printed_vectors(scores, needs_discussion, expected):
    assert action(scores, needs_discussion=needs_discussion) == expected


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"continuity": 70}, "continue"),
        ({"continuity": 69}, "silent"),
        ({"novelty": 71, "conflict": 60, "coverage": 49}, "new_story"),
        ({"novelty": 70, "conflict": 60, "coverage": 49}, "silent"),
        ({"novelty": 71, "conflict": 59, "coverage": 49}, "silent"),
        ({"novelty": 71, "conflict": 60, "coverage": 50}, "silent"),
        ({"risk": 49}, "discuss"),
        ({"risk": 50}, "silent"),
    ],
)
def test_each_threshold_at_its_edge(changes, expected):
    assert action(QUIET._replace(**changes), needs_discussion=True) == expected


def test_the_rules_fall_through_in_order():
    every_rule = Scores(90, 10, 90, 90, 50, 20)
    assert action(every_rule, needs_discussion=True) == "continue"
    assert action(every_rule, active=False, needs_discussion=True) == "new_story"
    assert action(every_rule._replace(novelty=30), active=False, needs_discussion=True) == "discuss"
    assert action(every_rule._replace(novelty=30), active=False) == "silent"


@pytest.mark.parametrize(
    ("scores", "setting", "before", "after"),
    [
        (QUIET._replace(continuity=70), {"continuity": 0.8}, "continue", "silent"),
        (QUIET._replace(continuity=50), {"continuity": 0.5}, "silent", "continue"),
        (Scores(80, 30, 20, 70, 20, 60), {"novelty": 0.8}, "new_story", "silent"),
        (Scores(80, 30, 20, 70, 20, 60), {"coverage": 0.3}, "new_story", "silent"),
        (QUIET, {"risk": 0.7}, "silent", "discuss"),
    ],
)
def test_the_tuning_table(scores, setting, before, after):
    assert action(scores, needs_discussion=True) == before
    assert action(scores, needs_discussion=True, **setting) == after


def test_the_segment_being_continued_is_one_link():
    assert chosen(scene()).facts.links == 3
    assert chosen(scene(put=[("GAP-002", State.CLOSED)])) is None


@given(st.permutations(range(9)))
def test_priority_is_by_rule_and_not_by_the_order_of_candidates(order):
    at = scene("老葛和陆鸣为 E-001 吵了起来。")
    every = candidates(WRITERS, at)
    assert {each.move.action for each in every if each.eligible} == set(Action) - {Action.SILENT}
    assert choose([every[index] for index in order], at.room) == chosen(at)
    assert chosen(at).move.action is Action.CONTINUE


def test_a_forbidden_zone_costs_continuity_and_blocks_publication():
    result = review(Draft(**draft(lead="原来是外星人。")), Move(WRITERS[0], Action.CONTINUE), scene(), {})
    assert result.candidate.scores.continuity == 20
    assert [problem.rule for problem in result.problems] == ["forbidden"]


@pytest.mark.parametrize(
    ("poster", "story", "minutes_ago", "risk"), [(1, 1, 9, 60), (1, 1, 10, 20), (0, 1, 1, 20), (1, 2, 1, 20)]
)
def test_only_another_writers_post_within_the_cooldown_crowds_a_topic(poster, story, minutes_ago, risk):
    room = Room()
    room.note_writer(WRITERS[poster].id, story, NOW - minutes_ago * 60)
    assert judge(Move(WRITERS[0], Action.DISCUSS), scene(room=room)).scores.risk == risk


def test_a_well_liked_segment_on_the_same_ground_adds_risk():
    at = scene("GAP-001 和 GAP-002 都还没有答案。")
    assert chosen(at).scores.risk == 20
    at.recent[-1].votes = {"a": 100, "b": 100, "c": 100}
    assert chosen(at).scores.risk == 40


def test_recent_stories_that_share_a_card_share_a_topic():
    at = scene()
    card = at.ledger.entries["E-001"]
    move = Move(WRITERS[0], Action.NEW_STORY, [card])
    at.room.shelve(2, [card.topic], NOW)
    at.room.shelve(3, ["another card"], NOW)
    at.room.shelve(4, [card.topic], NOW - 8 * DAY)
    assert judge(move, at).facts.stories_on_topic == 2
    at.room.shelve(5, [card.topic], NOW)
    assert judge(move, at).scores.coverage == 50


@pytest.mark.parametrize(
    ("kind", "most", "span"),
    [(Action.NEW_STORY, 2, DAY), (Action.CONTINUE, 5, HOUR), (Action.DISCUSS, 10, HOUR)],
)
def test_default_quotas(kind, most, span):
    room, settings = Room(), StorySettings(discuss_share=1)
    for _ in range(most):
        assert room.quota_spent(kind, settings, NOW) is None
        room.note_unasked(kind, NOW)
    assert str(most) in room.quota_spent(kind, settings, NOW + span - 1).en
    assert room.quota_spent(kind, settings, NOW + span) is None


def test_quotas_hold_the_mix_when_writers_would_rather_do_anything_but_continue():
    room, patient = Room(), StorySettings(stories_per_day=100)
    for turn in range(510):
        now = NOW + turn * HOUR
        wishes = (Action.NEW_STORY, Action.DISCUSS, Action.CONTINUE)
        room.note_unasked(next(wish for wish in wishes if not room.quota_spent(wish, patient, now)), now)
    assert {kind: round(count / 5.1) for kind, count in room.mix.items()} == {
        "continue": 71,
        "new_story": 10,
        "discuss": 20,
    }


def test_continuing_past_its_share_gives_way_to_another_move_but_not_to_silence():
    room = Room()
    for _ in range(35):
        room.note_unasked(Action.CONTINUE, NOW - DAY)
    assert chosen(scene("老葛和陆鸣吵了起来。", room=room)).move.action is Action.DISCUSS
    assert chosen(scene(room=room)).move.action is Action.CONTINUE


def test_a_conflict_that_flares_again_is_discussed_again_within_the_mix():
    def action(continued, *, trigger="segment", commenter=MEMBER):
        at = scene("老葛和陆鸣又吵了起来。", trigger=trigger)
        at.story.debated = ["S-01/S-02"]
        at.room.posts = [Post(NOW - DAY, Action.CONTINUE)] * continued
        at = replace(at, comments=[Comment(segment=1, author=commenter, text="好")])
        return chosen(replace(at, settings=StorySettings(stories_per_day=0))).move.action

    assert action(35) is Action.DISCUSS
    assert action(34) is Action.CONTINUE
    assert action(35, trigger="timer") is Action.CONTINUE
    assert action(35, commenter=Author(id="w", name="W", writer=True)) is Action.CONTINUE


@pytest.mark.parametrize(("up", "down", "weight"), [(0, 0, 55), (1000, 0, 80), (0, 1000, 30)])
def test_vote_weights(up, down, weight):
    at = scene(room=Room(writers={"w": Standing(up=up, down=down)}))
    writer, segment, branch = Author(id="w", name="W", writer=True), at.recent[-1], at.story.branch
    votes.cast(MEMBER, 1, segment, branch, at.room)
    votes.cast(writer, 1, segment, branch, at.room)
    assert segment.votes == {MEMBER.key: 100, writer.key: weight}
    branch.owner = writer.key
    votes.cast(writer, 1, segment, branch, at.room)
    assert segment.votes[writer.key] == pytest.approx(weight / 2, abs=0.5)
    assert votes.Count.of([segment]) == (1, 0, segment.votes[writer.key])


def test_writers_vote_even_when_the_router_is_silent():
    at = scene("E-001、E-002 和 GAP-001 摆在桌上。", segments_per_hour=0)
    assert chosen(at) is None
    assert writer_votes(WRITERS, at) == {writer.id: 1 for writer in WRITERS}


def test_an_opening_plants_two_hooks_and_a_continuation_leaves_one():
    at = scene(trigger="request")

    def broken(kind, **fields):
        move = Move(WRITERS[0], kind, at.ledger.of(Kind.STANCE))
        return [problem.rule for problem in review(Draft(**draft(**fields)), move, at, {}).problems]

    assert broken(Action.NEW_STORY, uses=[], new_gaps=["一？"]) == ["hooks"]
    assert broken(Action.NEW_STORY, uses=[], new_gaps=["一？", "二？"]) == []
    assert broken(Action.CONTINUE, closes=["GAP-001", "GAP-002"], new_gaps=[]) == ["hooks"]
    assert broken(Action.CONTINUE, closes=["GAP-001", "GAP-002"]) == []


FLAGS = [name for name, value in vars(Facts)["__annotations__"].items() if value is bool]
any_facts = st.builds(
    Facts,
    stories_on_topic=st.integers(0, 50),
    links=st.integers(0, 50),
    tension=st.sampled_from(Tension),
    price=st.sampled_from(Price),
    **{name: st.booleans() for name in FLAGS},
)
any_scores = st.builds(Scores, *[st.integers(0, 100)] * 6)


@given(any_facts)
def test_a_score_is_the_clamped_sum_of_its_stated_parts(facts):
    for name, value in score(facts)._asdict().items():
        assert type(value) is int
        assert value == min(100, max(0, sum(part.points for part in parts(facts)[name])))


@given(any_facts, st.sampled_from(FLAGS))
def test_a_fact_moves_one_score_and_in_one_direction(facts, flag):
    without, with_it = (score(replace(facts, **{flag: value})) for value in (False, True))
    moves = [after - before for before, after in zip(without, with_it, strict=True) if after != before]
    assert len(moves) <= 1
    assert all((move < 0) == (flag == "forbidden") for move in moves)


@given(any_facts)
def test_more_links_or_stories_never_lower_their_score(facts):
    more = score(replace(facts, links=facts.links + 1, stories_on_topic=facts.stories_on_topic + 1))
    assert more.continuity >= score(facts).continuity
    assert more.coverage >= score(facts).coverage


@given(any_facts)
def test_nothing_in_a_forbidden_zone_is_continued(facts):
    assert action(score(replace(facts, forbidden=True))) != "continue"


@given(any_scores, st.booleans(), st.booleans(), st.integers(0, 100))
def test_cost_never_decides_and_a_reason_is_always_given(scores, active, need, cost):
    verdict = decide(scores, DEFAULTS, active=active, needs_discussion=need)
    assert verdict == decide(scores._replace(cost=cost), DEFAULTS, active=active, needs_discussion=need)
    assert any(f"{value / 100:.2f}" in verdict.reason.en for value in scores)


@given(any_scores, st.booleans(), st.booleans())
def test_stricter_thresholds_never_break_a_silence(scores, active, need):
    stricter = {"continuity": 0.8, "novelty": 0.8, "conflict": 0.7, "coverage": 0.3, "risk": 0.3}
    assert action(scores, active, need) != "silent" or action(scores, active, need, **stricter) == "silent"
