"""Whether a project meets the exchanges' conditions that figures or plain facts can settle."""

from collections import Counter
from datetime import date
from decimal import Decimal

from yuanzhuo.core.figures import percent, trimmed
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.calculators.checks import (
    Check,
    Status,
    against,
    irr_check,
    is_follow_on,
    needs,
    offline_check,
    sponsor_check,
    verdict,
    yield_check,
)
from yuanzhuo.domain_agents.reits.calculators.issues import issue_list, weighed
from yuanzhuo.domain_agents.reits.calculators.project_facts import (
    ABS,
    APPRAISAL,
    CASH,
    EACH_YEAR,
    EARNING,
    FACTS,
    IRR,
    LEVERAGE,
    OCCUPANCY,
    OFFLINE,
    OPENED,
    OPERATING,
    PAYOUT,
    PROFIT,
    SPONSOR,
    TENANT,
    TERM_LEFT,
    YEARLY,
    YIELDS,
)
from yuanzhuo.domain_agents.reits.fields import AREA, ASSET, BOND, STAGE, UNIT, Field
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result

_ANSWERS: dict[str, Status] = {"yes": "pass", "statement": "pass", "no": "fail"}


def _size(inputs: Inputs) -> Check:
    demand = Text(
        "首发评估值原则上不低于 10 亿元（租赁住房、养老设施 8 亿元）",
        "A first offer is, in principle, appraised at 1bn yuan (rental housing, elder care: 800m)",
    )
    if is_follow_on(inputs):
        return Check(
            "size",
            demand,
            rules.SIZE,
            "pass",
            inputs.t("扩募购入的项目不受此限", "a listed fund's purchase is exempt"),
        )
    if not inputs.has(APPRAISAL) or not inputs.unit:
        return Check(
            "size", demand, rules.SIZE, "missing", needs(inputs, UNIT if inputs.has(APPRAISAL) else APPRAISAL)
        )
    value, shown = inputs.positive(APPRAISAL) * inputs.unit.scale, inputs.money(inputs.amount(APPRAISAL))
    if inputs.quantity(APPRAISAL).currency != "元":
        finding = shown + inputs.t("，请给出人民币金额", "; give it in yuan")
        return Check("size", demand, rules.SIZE, "missing", finding)
    if rules.MIN_APPRAISAL_HOUSING <= value < rules.MIN_APPRAISAL and not inputs.has(ASSET):
        return Check(
            "size", demand, rules.SIZE, "missing", shown + inputs.t("，", "; ") + needs(inputs, ASSET)
        )
    least = rules.MIN_APPRAISAL_HOUSING if inputs.word(ASSET) == "housing" else rules.MIN_APPRAISAL
    return Check("size", demand, rules.SIZE, verdict(value >= least), shown)


def _track_record(inputs: Inputs) -> Check:
    demand = Text("原则上持续运营 3 年以上", "In principle, 3 years in operation")
    if inputs.has(OPENED):
        year = int(inputs.number(OPENED))
        most = date.today().year - year  # whole years, had it opened on 1 January
        finding = inputs.t(f"{year} 年开始运营", f"opened in {year}")
        if most != rules.MIN_OPERATING_YEARS:
            holds = most > rules.MIN_OPERATING_YEARS and (
                not inputs.has(OPERATING) or inputs.number(OPERATING) >= rules.MIN_OPERATING_YEARS
            )
            return Check("track_record", demand, rules.TRACK_RECORD, verdict(holds), finding)
    if not inputs.has(OPERATING):
        return Check("track_record", demand, rules.TRACK_RECORD, "missing", needs(inputs, OPERATING))
    years = inputs.number(OPERATING)
    return Check(
        "track_record",
        demand,
        rules.TRACK_RECORD,
        verdict(years >= rules.MIN_OPERATING_YEARS),
        trimmed(years) + inputs.t(" 年", " years"),
    )


def _earnings(inputs: Inputs) -> Check:
    demand = Text(
        "近 3 年平均净利润或经营性净现金流为正", "3-year mean net profit or operating cash flow is positive"
    )
    means = {}
    for each in (PROFIT, CASH):
        years = inputs.amounts(YEARLY[each]) + inputs.amounts(each)
        # A lone figure is the mean itself, unless it was given as one year's.
        if len(years) >= 3 or (len(years) == 1 and inputs.has(each)):
            means[each] = sum(years[-3:], Decimal(0)) / len(years[-3:])
    findings = [inputs.line(each, inputs.money(mean)) for each, mean in means.items()]
    if any(mean > 0 for mean in means.values()) or len(means) == 2:
        status = verdict(max(means.values()) > 0)
    elif inputs.has(EARNING):
        status = _ANSWERS[inputs.word(EARNING)]
        findings.append(inputs.t("据你所述", "as you state"))
    else:
        status = "missing"
        findings.append(needs(inputs, *[each for each in (PROFIT, CASH) if each not in means]))
    return Check("earnings", demand, rules.PROFITABLE, status, inputs.t("，", "; ").join(findings))


def _returns(inputs: Inputs) -> list[Check]:
    yields = inputs.rates(YIELDS)
    rental = yield_check(inputs, yields * 2 if inputs.has(EACH_YEAR) else yields, YIELDS)
    fee = irr_check(inputs, inputs.rate(IRR, -100) if inputs.has(IRR) else None, IRR)
    if inputs.has(ASSET):
        return [fee if inputs.word(ASSET) == "fee" else rental]
    return [rental._replace(status="missing"), fee._replace(status="missing")]


def _share(inputs: Inputs, field: Field, least: Decimal) -> tuple[str, Decimal | None]:
    if not inputs.has(field):
        return needs(inputs, field), None
    return against(inputs.share(field), least), inputs.share(field)


def _structure(inputs: Inputs) -> list[Check]:
    checks = [
        sponsor_check(*_share(inputs, SPONSOR, rules.MIN_SPONSOR_SHARE)),
    ]
    if not is_follow_on(inputs):
        checks.append(offline_check(*_share(inputs, OFFLINE, rules.MIN_OFFLINE_SHARE)))
    for field, least, article, demand in (
        (
            ABS,
            rules.MIN_ABS_SHARE,
            rules.ABS,
            Text("80% 以上基金资产投资于资产支持证券", "At least 80% of assets are in the ABS"),
        ),
        (
            PAYOUT,
            rules.MIN_PAYOUT,
            rules.PAYOUT,
            Text("每年分配 90% 以上可供分配金额", "At least 90% of the distributable amount is paid out"),
        ),
    ):
        finding, share = _share(inputs, field, least)
        checks.append(
            Check(
                field.key, demand, article, "missing" if share is None else verdict(share >= least), finding
            )
        )
    return checks


def _facts(inputs: Inputs) -> list[Check]:
    checks = []
    for field, (demand, article) in FACTS.items():
        status = _ANSWERS.get(inputs.word(field), "missing")
        finding = needs(inputs, field) if status == "missing" else inputs.t("据你所述", "as you state")
        checks.append(Check(field.key, demand, article, status, finding))
    return checks


def _note_disclosures(inputs: Inputs) -> None:
    if inputs.has(TENANT) and inputs.share(TENANT) > rules.KEY_PAYER_SHARE:
        share = percent(inputs.share(TENANT))
        inputs.note(
            f"单一现金流提供方占 {share}，超过 10%，属于重要现金流提供方（{rules.KEY_PAYER.zh}）。",
            f"One payer gives {share}, over 10%, and so is a key cash-flow provider ({rules.KEY_PAYER.en}).",
        )
    if (
        inputs.has(LEVERAGE)
        and inputs.is_percentage(LEVERAGE)
        and inputs.number(LEVERAGE) > rules.MAX_ASSETS_TO_NAV
    ):
        inputs.note(
            "总资产超过净资产的 140%。" + rules.BORROWING.zh,
            "Total assets exceed 140% of net assets. " + rules.BORROWING.en,
        )
    if inputs.has(SPONSOR):
        inputs.note(*rules.CONTROLLING_SIDE)


def _eligibility(inputs: Inputs) -> Result:
    t = inputs.t
    checks = [
        _size(inputs),
        _track_record(inputs),
        _earnings(inputs),
        *_returns(inputs),
        *_facts(inputs),
        *_structure(inputs),
    ]
    checks = [weighed(inputs, check) for check in checks]
    issues = issue_list(inputs, checks)
    count = Counter(check.status for check in checks)
    overall: Status = "fail" if count["fail"] else "missing" if count["missing"] else "pass"
    conclusion = {
        "fail": t("有条件不满足", "some conditions are not met"),
        "missing": t("数据不全，还不能下结论", "data is missing, so there is no verdict yet"),
        "pass": t("所列条件均满足", "all the listed conditions are met"),
    }[overall]
    kinds = {
        "housing": t("租赁住房或养老设施", "rental housing or elder care"),
        "rental": t("租赁类", "rental"),
        "fee": t("收费类", "fee"),
    }
    _note_disclosures(inputs)
    inputs.note(
        "这里只核对上列条件，不等于全部审核要求，也不含发改委申报阶段的要求。" + rules.SOURCES.zh,
        "Only these conditions are checked; a review, and the NDRC stage, ask for more. " + rules.SOURCES.en,
    )
    return Result(
        [
            t(
                f"准入核对：{conclusion}。通过 {count['pass']} 项，不通过 {count['fail']} 项，"
                f"缺数据 {count['missing']} 项。",
                f"Eligibility: {conclusion}. {count['pass']} pass, {count['fail']} fail, "
                f"{count['missing']} missing.",
            )
        ],
        [
            inputs.line(ASSET, kinds.get(inputs.word(ASSET), t("未给出", "not given"))),
            *(
                inputs.line(each, inputs.quantity(each).said)
                for each in (AREA, OCCUPANCY, TERM_LEFT)
                if inputs.has(each)
            ),
            t("其余见各条", "the rest as shown with each rule"),
        ],
        "",
        {
            "status": overall,
            "checks": [check.as_data(inputs.lang) for check in checks],
            "issues": [check.as_data(inputs.lang) for check in issues.checks],
        },
        [
            check.line(inputs.lang)
            for status in ("fail", "pass", "missing")
            for check in checks
            if check.status == status
        ],
        closing=issues.lines,
    )


_FIGURES = (APPRAISAL, OPERATING, OPENED, PROFIT, CASH, YIELDS, IRR, SPONSOR)
ELIGIBILITY = Calculator(
    "eligibility",
    Text("准入条件核对", "eligibility check"),
    r"(?:准入(?:条件)?|资格|(?:是否|能否)?(?:符不?符?合|满不?满?足|具不?具?备|达到|够不?够?)(?:公募|基础设施|reits?"
    r"|首发|发行?|申报|上市|准入|的| )*"
    r"(?:条件|要求|门槛)|(?:发行|申报|上市)(?:条件|门槛)|(?:是否)?达不?达?标|够不?够?格"
    r"|(?:能不能|能否|可不?可?以|能)(?:发行?|申报|上市|做) ?(?:(?:公募)? ?reits?|(?=[吗么]))|(?:能不能|能否"
    r"|可不可以)(?:发行?|申报|上市)(?![\u4e00-\u9fff]))"
    r"[吗么]?\??|(?:eligib\w+|qualif(?:y|ies))\??",
    (
        ASSET,
        STAGE,
        *_FIGURES,
        EARNING,
        EACH_YEAR,
        BOND,
        OFFLINE,
        ABS,
        PAYOUT,
        LEVERAGE,
        TENANT,
        AREA,
        OCCUPANCY,
        TERM_LEFT,
        *FACTS,
        *YEARLY.values(),
        UNIT,
    ),
    tuple((one, other) for one in _FIGURES for other in (*_FIGURES, BOND) if one is not other),
    Text(
        "产业园，评估值13亿，运营5年，分派率3.2%、3.4%，国债1.8%，权属清晰",
        "asset=rental appraisal=1.3bn operating_years=5 yields=3.2%,3.4% bond=1.8% title=yes",
    ),
    _eligibility,
    harmless=r"认购|占比?|以上(?<=[年亿]以上)|土地|房[屋产]|位于|地处|普通|标准|可扩募资产|类型|(?:什么"
    r"|哪些)(?:问题|障碍|风险)|问题|另外|此外|刚(?=开业|投运|通车)|才"
    r"|(?:原始权益人|发起人)[是为](?:一?家)?[国央民]企",
    weighs_doubts=True,
)
