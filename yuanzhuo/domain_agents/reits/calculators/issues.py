"""Doubts held against an eligibility check, and the list of issues with which it ends."""

from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.core.language import Text, shorten
from yuanzhuo.domain_agents.reits.calculators import project_facts as facts
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.calculators.checks import Check
from yuanzhuo.domain_agents.reits.fields import Field
from yuanzhuo.domain_agents.reits.inputs import Inputs

_RESTS_ON: dict[str, tuple[Field, ...]] = {
    "size": (facts.APPRAISAL,),
    "track_record": (facts.OPERATING, facts.OPENED),
    "earnings": (facts.PROFIT, facts.CASH, facts.EARNING, *facts.YEARLY.values()),
    "yield": (facts.YIELDS,),
    **{
        each.key: (each,)
        for each in (facts.IRR, facts.SPONSOR, facts.OFFLINE, facts.ABS, facts.PAYOUT, *facts.FACTS)
    },
}
# A figure given as 约 or 左右 settles nothing this near its limit.
_LIMITS: dict[str, tuple[Decimal | int, ...]] = {
    "size": (rules.MIN_APPRAISAL, rules.MIN_APPRAISAL_HOUSING),
    "track_record": (rules.MIN_OPERATING_YEARS,),
    "sponsor": (rules.MIN_SPONSOR_SHARE,),
    "offline": (rules.MIN_OFFLINE_SHARE,),
    "abs": (rules.MIN_ABS_SHARE,),
    "payout": (rules.MIN_PAYOUT,),
}
_NEAR = Decimal("0.03")
_WAYS_OUT = {
    "size": Text("可考虑增加入池资产", "more assets could go into the pool"),
    "track_record": Text(
        "这是原则性要求，不满 3 年要论证收益已经稳定",
        "it holds in principle, so a younger asset must show steady income",
    ),
    "title": Text("要取得权属证明并了结争议", "obtain the certificates and settle any dispute"),
    "transferable": Text(
        "要取得主管部门或权利方的明确同意", "obtain the authority's or right holder's express consent"
    ),
    "unencumbered": Text("要落实基金成立后能够解除", "arrange its release once the fund is formed"),
    "permits": Text(
        "要补办，或请主管部门出具合规说明", "obtain it, or the authority's statement of compliance"
    ),
}


class Issues(NamedTuple):
    checks: list[Check]
    lines: list[str]


def _doubts(inputs: Inputs, rule: str) -> list[str]:
    fields = _RESTS_ON[rule]
    words = inputs.doubts(*fields)
    if inputs.word(fields[0]) == "open":
        words.append(inputs.t("有抵押或质押", "encumbered"))
    if rule in _LIMITS and inputs.has(fields[0]) and (given := inputs.quantity(fields[0])).is_rough:
        near = any(abs(given.value / limit - 1) <= _NEAR for limit in _LIMITS[rule])
        words += [inputs.t("约", "about ") + given.said] * near
    return words


def weighed(inputs: Inputs, check: Check) -> Check:
    """Nothing passes or fails on words in doubt, or beside words that were not understood."""
    if words := _doubts(inputs, check.rule):
        quoted = inputs.lang.join([f"“{shorten(each, 60)}”" for each in words])
        return check._replace(
            status="missing",
            finding=inputs.t(f"{quoted}，不能据此判为满足", f"{quoted} does not settle it"),
            is_open=True,
        )
    if check.status != "missing" and not inputs.is_confirmed:
        seems = (
            Text("按读到的看似满足", "it seems met")
            if check.status == "pass"
            else Text("按读到的不满足", "it seems not met")
        )
        finding = (
            check.finding
            + inputs.t("，", "; ")
            + seems.of(inputs.lang)
            + inputs.t("，待你确认", ", if you confirm")
        )
        return check._replace(status="missing", finding=finding, is_open=check.status == "fail")
    return check


def issue_list(inputs: Inputs, checks: list[Check]) -> Issues:
    t = inputs.t
    found = [check for check in checks if check.status == "fail"] + [
        check for check in checks if check.is_open
    ]
    lines = []
    for number, check in enumerate(found, 1):
        way_out = t("；", "; ") + _WAYS_OUT[check.rule].of(inputs.lang) if check.rule in _WAYS_OUT else ""
        demand, article = check.demand.of(inputs.lang), check.article.of(inputs.lang)
        lines.append(
            t(
                f"{number}. {demand}：{check.finding}{way_out}（{article}）",
                f"{number}. {demand}: {check.finding}{way_out} ({article})",
            )
        )
    if unknown := [check for check in checks if check.status == "missing" and not check.is_open]:
        articles = t("；", "; ").join(dict.fromkeys(check.article.of(inputs.lang) for check in unknown))
        lines.append(
            t(
                f"{len(lines) + 1}. 还有 {len(unknown)} 项没有结论，见上面标 ❓ 的各条（{articles}）",
                f"{len(lines) + 1}. {len(unknown)} conditions are unsettled, and marked ❓ above "
                f"({articles})",
            )
        )
    return Issues(found, [t("问题清单：", "Issues:"), *lines] if lines else [])
