"""A rule tested against the facts given. What is not known is `missing`, never a pass."""

from decimal import Decimal
from typing import Literal, NamedTuple

from yuanzhuo.core.figures import percent
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.fields import ASSET, BOND, STAGE, Field
from yuanzhuo.domain_agents.reits.inputs import Inputs

Status = Literal["pass", "fail", "missing"]
MARKS: dict[Status, Text] = {
    "pass": Text("✅ 通过", "✅ pass"),
    "fail": Text("❌ 不通过", "❌ fail"),
    "missing": Text("❓ 缺数据", "❓ missing"),
}


class Check(NamedTuple):
    rule: str
    demand: Text
    article: Text
    status: Status
    finding: str
    is_open: bool = False  # something was said about it that needs following up

    def line(self, lang: Lang) -> str:
        mark, demand, article = (text.of(lang) for text in (MARKS[self.status], self.demand, self.article))
        return lang.pick(
            f"{mark}｜{demand}：{self.finding}（{article}）", f"{mark} | {demand}: {self.finding} ({article})"
        )

    def as_data(self, lang: Lang) -> dict[str, str]:
        return {
            "rule": self.rule,
            "status": self.status,
            "article": self.article.of(lang),
            "finding": self.finding,
        }


def verdict(holds: bool) -> Status:
    return "pass" if holds else "fail"


def needs(inputs: Inputs, *fields: Field) -> str:
    absent = [each for each in fields if not inputs.has(each)] or list(fields)
    return inputs.t(
        "请给出" + "、".join(f"{each.name.zh}（如 {each.example.zh}）" for each in absent),
        "give " + ", ".join(f"the {each.name.en} ({each.key}={each.example.en})" for each in absent),
    )


def against(value: Decimal | float, limit: Decimal) -> str:
    """A percentage with enough places that a near miss does not print as the limit itself."""
    places = next((n for n in range(2, 8) if percent(value, n) != percent(limit, n)), 2)
    return percent(value, places)


def _hurdle(inputs: Inputs, spread: Decimal) -> tuple[Decimal, str]:
    bond = inputs.rate(BOND, 0, 20)
    points = f"{spread * 10_000:.0f}bp"
    return bond + spread, inputs.t(
        "门槛 ", "hurdle "
    ) + f"{percent(bond)} + {points} = {percent(bond + spread)}"


def is_follow_on(inputs: Inputs) -> bool:
    return inputs.word(STAGE) in ("follow_on", "private")


def yield_check(inputs: Inputs, yields: list[Decimal], source: Field) -> Check:
    """A toll road's high yield returns its capital, so only an asset known to be rental can pass."""
    demand = Text(
        "租赁类未来 2 年每年分派率原则上不低于 10 年期国债 + 150bp",
        "Rental assets yield, in principle, the 10-year bond + 150bp in each of the next 2 years",
    )
    if inputs.word(ASSET) == "fee":
        finding = inputs.t(
            "收费类不适用，要看存续期 IRR 是否达到国债 + 300bp（/calc irr）",
            "not the test for a fee asset, whose IRR must reach the bond + 300bp (/calc irr)",
        )
        return Check("yield", demand, rules.RETURN, "missing", finding)
    if not yields or not inputs.has(BOND):
        return Check(
            "yield", demand, rules.RETURN, "missing", needs(inputs, *([] if yields else [source]), BOND)
        )
    hurdle, shown = _hurdle(inputs, rules.YIELD_SPREAD)
    findings = [
        inputs.t(f"第 {year} 年 ", f"year {year} ")
        + against(value, hurdle)
        + (inputs.t(" 达标", " meets it") if value >= hurdle else inputs.t(" 未达标", " falls short"))
        for year, value in enumerate(yields[:2], 1)
    ]
    status = verdict(min(yields[:2]) >= hurdle)
    if len(yields) == 1:
        findings.append(inputs.t("还缺第 2 年", "year 2 is not given"))
        status = "missing" if status == "pass" else status
    if not inputs.has(ASSET):
        findings.append(
            inputs.t("这条只适用于租赁类，", "this test is for rental assets only, so ")
            + needs(inputs, ASSET)
        )
        status = "missing" if status == "pass" else status
    return Check("yield", demand, rules.RETURN, status, inputs.t("，", ", ").join([shown, *findings]))


def irr_check(inputs: Inputs, irr: Decimal | None, source: Field) -> Check:
    demand = Text(
        "收费类 IRR 原则上不低于 10 年期国债 + 300bp",
        "Fee assets return, in principle, an IRR of the 10-year bond + 300bp",
    )
    if irr is None or not inputs.has(BOND):
        return Check(
            "irr", demand, rules.RETURN, "missing", needs(inputs, *([source] if irr is None else []), BOND)
        )
    hurdle, shown = _hurdle(inputs, rules.IRR_SPREAD)
    return Check(
        "irr",
        demand,
        rules.RETURN,
        verdict(irr >= hurdle),
        shown + inputs.t("，", ", ") + f"IRR {against(irr, hurdle)}",
    )


def sponsor_check(finding: str, share: Decimal | None) -> Check:
    demand = Text("原始权益人及其关联方认购不低于 20%", "The sponsor and its affiliates take at least 20%")
    status = "missing" if share is None else verdict(share >= rules.MIN_SPONSOR_SHARE)
    return Check("sponsor", demand, rules.SPONSOR, status, finding)


def offline_check(finding: str, share: Decimal | None) -> Check:
    demand = Text(
        "网下发售不低于扣除战略配售后的 70%",
        "Offline gets at least 70% of the offer less strategic placement",
    )
    status = "missing" if share is None else verdict(share >= rules.MIN_OFFLINE_SHARE)
    return Check("offline", demand, rules.OFFLINE, status, finding)
