"""Scores to action: three rules in order of priority, and silence when none holds."""

import operator
from enum import StrEnum
from typing import NamedTuple

from yuanzhuo.config.story import StorySettings
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.story.scores import NAMES, Scores, hundredths, shown


class Action(StrEnum):
    CONTINUE = "continue"
    NEW_STORY = "new_story"
    DISCUSS = "discuss"
    SILENT = "silent"

    def label(self, lang: Lang) -> str:
        return _LABELS[self].of(lang)


_LABELS = {
    Action.CONTINUE: Text("续写", "continue"),
    Action.NEW_STORY: Text("新故事", "new story"),
    Action.DISCUSS: Text("讨论", "discuss"),
    Action.SILENT: Text("沉默", "silence"),
}
PRIORITY = (Action.CONTINUE, Action.NEW_STORY, Action.DISCUSS)
_COMPARISONS = {"≥": (operator.ge, "<"), ">": (operator.gt, "≤"), "<": (operator.lt, "≥")}


class Ruling(NamedTuple):
    """Whether a rule or one of its conditions holds, and the facts that say so."""

    holds: bool
    because: Text


class Verdict(NamedTuple):
    action: Action
    reason: Text


def _compare(scores: Scores, name: str, sign: str, settings: StorySettings) -> Ruling:
    value, threshold = getattr(scores, name), hundredths(getattr(settings, name))
    test, opposite = _COMPARISONS[sign]
    holds = test(value, threshold)
    comparison = f"{shown(value)} {sign if holds else opposite} {shown(threshold)}"
    return Ruling(holds, Text(*(f"{label} {comparison}" for label in NAMES[name])))


def rule(
    action: Action, scores: Scores, settings: StorySettings, *, active: bool, needs_discussion: bool
) -> Ruling:
    """One action's rule: all its conditions if it holds, and else those that fail."""
    if action is Action.CONTINUE:
        state = Text("故事进行中", "the story is active")
        conditions = [
            _compare(scores, "continuity", "≥", settings),
            Ruling(active, state if active else Text("故事不在进行中", "the story is not active")),
        ]
    elif action is Action.NEW_STORY:
        conditions = [
            _compare(scores, "novelty", ">", settings),
            _compare(scores, "conflict", "≥", settings),
            _compare(scores, "coverage", "<", settings),
        ]
    else:
        need = Text("有冲突、穿帮或待澄清之处", "there is a conflict, an error or a question")
        conditions = [
            _compare(scores, "risk", "<", settings),
            Ruling(needs_discussion, need if needs_discussion else Text("无事可议", "nothing to discuss")),
        ]
    holds = all(condition.holds for condition in conditions)
    told = [condition.because for condition in conditions if condition.holds == holds]
    return Ruling(holds, Text("，".join(text.zh for text in told), ", ".join(text.en for text in told)))


def decide(scores: Scores, settings: StorySettings, *, active: bool, needs_discussion: bool) -> Verdict:
    """The first action whose rule holds for one vector of scores."""
    failed = []
    for action in PRIORITY:
        holds, because = rule(action, scores, settings, active=active, needs_discussion=needs_discussion)
        reason = Text(f"{action.label(Lang.ZH)}：{because.zh}", f"{action.label(Lang.EN)}: {because.en}")
        if holds:
            return Verdict(action, reason)
        failed.append(reason)
    zh, en = zip(*failed, strict=True)
    return Verdict(
        Action.SILENT, Text(f"没有规则成立（{'；'.join(zh)}）", f"no rule holds ({'; '.join(en)})")
    )
