"""The specification's threshold table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from yuanzhuo.config.routing import RouterSettings
from yuanzhuo.core.language import Lang
from yuanzhuo.routing.decision import Candidate

# A lower score is noise: it is no match, and is never offered as a choice.
MATCH_SCORE = 20


class Row(NamedTuple):
    outcome: Literal["route", "ask", "model"]
    reason: str
    choices: tuple[str, ...] = ()


def table_row(ranking: Sequence[Candidate], settings: RouterSettings, lang: Lang) -> Row:
    """The first row that fits. An exact tie asks, and asking needs two candidates."""
    first, second = (*(candidate.score for candidate in ranking[:2]), 0, 0)[:2]
    if first > second and first >= settings.direct_score:
        limit = f"{first} ≥ {settings.direct_score}"
        return Row("route", lang.pick(f"最高分 {limit}，直接路由", f"top score {limit}: routed directly"))
    if first > second and first >= settings.lead_score and second < settings.runner_up_score:
        lead, rest = f"{first} ≥ {settings.lead_score}", f"{second} < {settings.runner_up_score}"
        return Row(
            "route",
            lang.pick(f"最高分 {lead}，且第二名 {rest}", f"top score {lead}, and the runner-up {rest}"),
        )
    gap = max(settings.clarify_gap, 1)
    if second >= MATCH_SCORE and first - second < gap:
        close = tuple(agent for agent, score in ranking[:3] if score >= MATCH_SCORE and first - score < gap)
        reason = lang.pick(
            f"前两名 {first} 与 {second} 相差不到 {gap}，请提问人选择",
            f"the top scores {first} and {second} are less than {gap} apart: asking",
        )
        return Row("ask", reason, close)
    if first < MATCH_SCORE:
        limit = f"{first} < {MATCH_SCORE}"
        return Row("model", lang.pick(f"没有匹配（最高分 {limit}）", f"no match (top score {limit})"))
    reason = lang.pick(
        f"得分 {first} 与 {second} 不符合阈值表的任何一行（直接路由需 {settings.direct_score}）",
        f"the scores {first} and {second} fit no row (a direct route needs {settings.direct_score})",
    )
    return Row("model", reason)
