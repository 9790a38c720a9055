"""Carrying typed flows forward to the end of the term, at one growth rate or at several."""

from decimal import Decimal
from itertools import pairwise

from yuanzhuo.core.figures import percent
from yuanzhuo.domain_agents.reits.fields import Field, Missing
from yuanzhuo.domain_agents.reits.flow_fields import GROWTH, NO_GROWTH
from yuanzhuo.domain_agents.reits.inputs import Inputs, require_within
from yuanzhuo.domain_agents.reits.values import Stage


def _ask(zh: str, en: str) -> Missing:
    return Missing(
        f"{zh}。请写成“前5年增长3%，之后2%”这样。",
        f'{en}. Write it like "growth 3% for 5 years, then 2%".',
        (GROWTH,),
    )


def stages_of(inputs: Inputs, wanted: Field = GROWTH) -> list[Stage]:
    """A line with no growth of its own has the general one."""
    wanted = wanted if inputs.has(wanted) else GROWTH
    stages = inputs.items(wanted, Stage) or [Stage(1, None, rate) for rate in inputs.rates(wanted)]
    if any(later.first <= (earlier.last or earlier.first) for earlier, later in pairwise(stages)):
        raise _ask("分不清各个增长率用于哪几年", "I cannot tell to which years each growth rate applies")
    for stage in stages:
        require_within(GROWTH, stage.rate, -50, 100)
    return stages


def growth_in(stages: list[Stage], year: int) -> Decimal:
    """Over the year before. There is none until the first stage begins."""
    stage = next((stage for stage in reversed(stages) if stage.first <= year), None)
    if stage is None:
        return Decimal(0)
    if stage.last and year > stage.last:
        raise _ask(f"还缺第 {year} 年起的增长率", f"Still needed: the growth from year {year}")
    return stage.rate if (year - stage.first) % stage.every == 0 else Decimal(0)


def carried_forward(flows: list[Decimal], stages: list[Stage], years: int) -> list[Decimal]:
    flows = flows.copy()
    for year in range(len(flows) + 1, years + 1):
        flows.append(flows[-1] * (1 + growth_in(stages, year)))
    return flows


def describe_growth(inputs: Inputs, given: int, wanted: Field = GROWTH) -> str:
    """`given` is how many years have a flow of their own."""
    t, stages = inputs.t, stages_of(inputs, wanted)
    if not stages:
        return "0" if inputs.has(NO_GROWTH) else t("0（未给出）", "0 (not given)")
    if given == 1 and stages == [Stage(1, None, stages[0].rate)]:
        return percent(stages[0].rate)
    parts = []
    for stage in stages:
        start = next(year for year in range(stage.first, 10**6, stage.every) if year > given)
        every = t(f"每 {stage.every} 年 ", f" every {stage.every} years") * (stage.every > 1)
        rate = percent(stage.rate)
        if start <= (stage.last or start):
            parts.append(t(f"第 {start} 年起{every or ' '}{rate}", f"{rate}{every} from year {start}"))
    return t("，", ", ").join(parts)
