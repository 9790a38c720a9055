import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.stories import WRITERS, scene
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.story import edits, prose
from yuanzhuo.domain_agents.story.ledger import Change, Kind, Numbering, State, parse_id
from yuanzhuo.domain_agents.story.openings import from_premise, seeds
from yuanzhuo.domain_agents.story.records import GISTS_KEPT, Recap


def add(kind, typed):
    at = scene()
    return edits.added(kind, typed, at.ledger, Numbering(at.story.issued, "member:ann"))


@pytest.mark.parametrize("typed", ["E-001", "e-1", "Ｅ－００１", "e1", "E 01", "E—1", "e_001"])
def test_an_id_in_any_case_or_width(typed):
    assert parse_id(typed) == "E-001"


@pytest.mark.parametrize(
    "typed",
    [
        "沈禾：渡口该留下 | 反对 S-02 | 代价 丢掉工作",
        "沈禾:渡口该留下｜代价：丢掉工作｜反對ｓ－２",
        "沈禾：渡口该留下，反对S-02，代价：丢掉工作",
        "沈禾: 渡口该留下 | s2 | 丢掉工作",
    ],
)
def test_a_stance_as_people_type_it(typed):
    stance = add(Kind.STANCE, typed)
    assert (stance.text, stance.words, stance.opposes, stance.cost) == (
        "渡口该留下",
        ("沈禾",),
        ("S-02",),
        "丢掉工作",
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("魔法、失忆", ("魔法", "失忆")),
        ("魔法 失憶", ("魔法", "失忆")),
        ("不许出现魔法。", ("魔法",)),
        ("别墅", ("别墅",)),
        ("不写超自然的事 | 魔法，失忆", ("魔法", "失忆")),
        ("No magic, memory loss", ("magic", "memory loss")),
    ],
)
def test_a_forbidden_zone_as_people_type_it(typed, words):
    assert add(Kind.ZONE, typed).words == words


@pytest.mark.parametrize(
    ("kind", "typed", "message"),
    [
        (Kind.CARD, "", "for example"),
        (Kind.CARD, "长" * 201, "200 characters"),
        (Kind.CARD, "外星人的脚印", "Z-01"),
        (Kind.GAP, "多出来的船票是谁留下的?", "GAP-001"),
        (Kind.STANCE, "留下 | 反对 S-09", "no S-09"),
        (Kind.STANCE, "留下 | 反对 E-001", "not a stance"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(kind, typed, message):
    with pytest.raises(UserError, match=message):
        add(kind, typed)


@given(st.sampled_from(Kind), st.text("ab 禾：|｜,、反对代价S-01*(\\", max_size=20))
def test_any_typed_entry_is_read_or_refused(kind, typed):
    try:
        entry = add(kind, typed)
    except UserError:
        return
    assert entry.text
    assert entry not in scene().ledger.after(Change(put=[entry])).touched_by("无关")


def test_removing_a_stance_ends_the_opposition_to_it():
    assert scene(drop=["S-02"]).ledger.entries["S-01"].opposes == ()


def test_who_may_edit_what():
    ledger = scene().ledger
    card, captain = ledger.entries["E-001"].but(by="ann"), ledger.entries["C-02"].but(by="ann")
    assert not edits.needs_steward(card, card.but(state=State.DISPUTED), "bob")
    assert not edits.needs_steward(card, None, "ann")
    assert edits.needs_steward(card, card.but(text="别的"), "bob")
    assert edits.needs_steward(card, None, "bob")
    assert edits.needs_steward(captain, captain.but(state=State.DEAD), "ann")
    assert edits.needs_steward(captain.but(state=State.DEAD), None, "ann")


def test_a_premise_plants_two_hooks_and_its_own_questions_come_first():
    opening = from_premise("《灯塔》守塔人失踪了。灯是谁点的？", Lang.ZH, "ann")
    assert opening.title == "灯塔"
    assert [gap.text for gap in opening.change.put] == ["灯是谁点的？", "这一切因何而起？"]


@pytest.mark.parametrize("lang", Lang)
def test_the_shipped_seed_keeps_the_rooms_own_rules(lang):
    ledger, opening = scene(lang=lang).ledger, seeds()[0].opening(lang)
    assert 150 <= prose.length(opening.text) <= 500
    assert len(ledger.hooks) == 2
    assert all(ledger.of(kind) for kind in Kind)
    assert not ledger.zones_entered(opening.text)


def test_three_writers_with_different_voices():
    assert len({writer.persona for writer in WRITERS if writer.kind == "writer"}) >= 3


def test_the_recap_stays_short_without_a_model_and_keeps_the_start():
    recap = Recap()
    for number in range(100):
        recap = recap.after(f"第{number}段")
    assert len(recap.since) <= GISTS_KEPT
    assert (recap.since[0], recap.since[-1]) == ("第0段", "第99段")
    assert recap.after("下一段", "梗概") == Recap(summary="梗概")
