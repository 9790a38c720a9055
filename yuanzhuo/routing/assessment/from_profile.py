"""An agent's assessment of a task from its own profile, on five criteria, with no model call."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from yuanzhuo.config.assessment import AssessmentSettings
from yuanzhuo.config.profiles import Profile
from yuanzhuo.core.language import Lang
from yuanzhuo.routing.assessment.demands import KINDS, Demands, asks_for, mentions
from yuanzhuo.routing.keywords.terms import TermIndex

Verdict = Literal["ACCEPT", "ACCEPT_WITH_RESERVATION", "REJECT"]
Criterion = Literal["skills", "inputs", "outputs", "complexity", "constraints"]

_FULL, _ENOUGH, _PARTLY, _BARELY, _NOT = 100, 70, 58, 52, 30
_CONTENDER = 20  # the router's score from which an agent is a real candidate
_WORDS_SHOWN = 4
# Words can stand in for these: the outline of a deck, the figures behind a chart.
_DESCRIBABLE = frozenset({"chart", "slides"})


@dataclass(frozen=True, slots=True)
class Standing:
    """What is known, before it reads the task, of whether the task is this agent's."""

    routed: bool = False  # a rule, a confident route or the collaboration gate points to it
    chosen: bool = False
    score: int = 0  # the router's
    rival: str = ""  # the name of another agent, to whom the task routes confidently


@dataclass(frozen=True, slots=True)
class Assessment:
    agent: str
    score: int
    reason: str
    shortfall: Criterion | None = None  # the weakest criterion, if it is not met
    by_model: bool = False


class Mark(NamedTuple):
    criterion: Criterion
    score: int
    remark: str = ""


def verdict(score: int, settings: AssessmentSettings) -> Verdict:
    if score >= settings.accept_score:
        return "ACCEPT"
    return "REJECT" if score < settings.reject_score else "ACCEPT_WITH_RESERVATION"


def line_up(first: Profile, rivals: Iterable[str], enabled: Mapping[str, Profile]) -> list[Profile]:
    """Who is asked, each once: the agent, its fallbacks in order, then the router's other candidates."""
    others = (enabled[agent] for agent in dict.fromkeys((*first.fallbacks, *rivals)) if agent in enabled)
    return [first, *(p for p in others if p.id != first.id and p.kind != "coordinator")]


def assess(profile: Profile, demands: Demands, standing: Standing, lang: Lang) -> Assessment:
    """Four fifths of the score is the weakest criterion, so strength in the others cannot hide a failure."""
    marks = (
        _skills(profile, demands, standing, lang),
        _inputs(profile, demands, lang),
        _outputs(profile, demands, lang),
        _complexity(profile, demands, lang),
        _constraints(profile, demands, lang),
    )
    ranked = sorted(marks, key=lambda mark: mark.score)
    score = round(0.8 * ranked[0].score + 0.2 * sum(mark.score for mark in marks) / len(marks))
    if unmet := [mark for mark in ranked if mark.score < _ENOUGH]:
        reason = lang.pick("；", "; ").join(mark.remark for mark in unmet)
        return Assessment(profile.id, score, reason, unmet[0].criterion)
    rest = lang.pick("；输入、成果、规模和约束均无问题", "; input, output, size and constraints are all fine")
    return Assessment(profile.id, score, marks[0].remark + rest)


@lru_cache(maxsize=256)
def _vocabulary(profile: Profile) -> TermIndex:
    return TermIndex([profile.model_copy(update={"triggers": (*profile.triggers, *profile.skills)})])


def own_words(profile: Profile, text: str) -> tuple[list[str], list[str]]:
    """In plain `text`: the agent's triggers and skills, and the further words of its field."""
    terms = _vocabulary(profile).find(text)
    return [t.text for t in terms if t.triggers], [t.text for t in terms if not t.triggers]


def _skills(profile: Profile, demands: Demands, standing: Standing, lang: Lang) -> Mark:
    strong, shared = own_words(profile, demands.text)
    weak = [] if demands.material else [area for area in profile.weak_areas if mentions(demands, area)]
    if weak:
        strong = [word for word in strong if not any(word in area.lower() for area in weak)]
        remark = lang.pick(f"我不擅长“{weak[0]}”", f'"{weak[0]}" is a weak area of mine')
        if not strong:
            return Mark("skills", _NOT, remark)
        words = lang.join(strong[:_WORDS_SHOWN])
        return Mark("skills", _PARTLY, remark + lang.pick(f"，只能做{words}的部分", f"; I can cover {words}"))
    words = lang.join((strong or shared)[:_WORDS_SHOWN])
    evidence = words and lang.pick(f"（{words}）", f" ({words})")
    within = lang.pick("在我的技能范围内", "within my skills") + evidence
    if standing.routed:
        return Mark("skills", min(85 + 5 * len(strong), _FULL), within)
    if strong or standing.score >= _CONTENDER:
        return Mark("skills", min(_ENOUGH + 5 * len(strong) + standing.score // 10, _FULL), within)
    if standing.chosen and not standing.rival:
        return Mark("skills", _ENOUGH, lang.pick("看不出超出我的范围", "nothing puts it outside my field"))
    if standing.chosen:
        rival = standing.rival
        return Mark(
            "skills", _PARTLY, lang.pick(f"这更像是{rival}的问题", f"this looks like one for {rival}")
        )
    if len(shared) >= 2:
        return Mark("skills", _BARELY, lang.pick("只与我的领域沾边", "it only touches my field") + evidence)
    return Mark("skills", _NOT, lang.pick("不在我的技能范围内", "outside my skills"))


def _named(kinds: Iterable[str], lang: Lang) -> str:
    return lang.join([KINDS[kind].of(lang) for kind in kinds])


def _inputs(profile: Profile, demands: Demands, lang: Lang) -> Mark:
    unreadable = [kind for kind in demands.inputs if kind not in profile.inputs]
    if not unreadable or demands.suffix in profile.extensions:
        return Mark("inputs", _FULL)
    kinds = _named(unreadable, lang)
    remark = lang.pick(f"我读不了{kinds}", f"I cannot read {kinds}")
    if demands.stands_alone:
        return Mark("inputs", _PARTLY, remark + lang.pick("，只按文字回答", ", so I go by the words alone"))
    return Mark("inputs", _NOT, remark)


def _outputs(profile: Profile, demands: Demands, lang: Lang) -> Mark:
    missing = [kind for kind in demands.outputs if kind not in profile.outputs]
    if not missing:
        return Mark("outputs", _FULL)
    kinds = _named(missing, lang)
    remark = lang.pick(f"我做不出{kinds}", f"I cannot produce {kinds}")
    if _DESCRIBABLE.issuperset(missing):
        return Mark("outputs", _PARTLY, remark + lang.pick("，只能用文字说明", ", only describe them"))
    return Mark("outputs", _NOT, remark)


def _complexity(profile: Profile, demands: Demands, lang: Lang) -> Mark:
    parts, most = demands.parts, profile.max_parts
    if parts <= most:
        return Mark("complexity", _FULL - 20 * (parts - 1) // most)
    remark = lang.pick(
        f"一次问了 {parts} 件事，我最多处理 {most} 件", f"it asks {parts} things, and I take {most} at a time"
    )
    return Mark("complexity", _NOT, remark)


def _constraints(profile: Profile, demands: Demands, lang: Lang) -> Mark:
    for constraint in profile.constraints:
        if any(asks_for(demands, phrase) for phrase in constraint.when):
            rule = constraint.rule
            return Mark("constraints", 0, lang.pick(f"违反我的约束：{rule}", f"it breaks my rule: {rule}"))
    return Mark("constraints", _FULL)
