"""An offer's tranches and lock-ups."""

from decimal import ROUND_DOWN, Decimal

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import percent, trimmed
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.calculators.checks import (
    Check,
    against,
    is_follow_on,
    needs,
    offline_check,
    sponsor_check,
    verdict,
    yield_check,
)
from yuanzhuo.domain_agents.reits.fields import ASSET, BOND, STAGE, UNIT, Field, Kind, define
from yuanzhuo.domain_agents.reits.inputs import Calculator, Inputs, Result

_STRATEGIC = r"战(?:略(?:配售|投资[者人])?|配|投)"
SPONSOR_WORDS = (
    r"(?:原始权益人|发起人)(?:及其?(?:同一控制下的?)?关联方)?(?:参与)?(?:战略配售|战配|自持|认购|持有)?|自持"
    r"|originator"
)
TOTAL = define(
    "total",
    "发售总份额",
    "units offered",
    Kind.UNITS,
    "5亿份|500m",
    r"总份?[额量数]|发[售行](?:总?份额|总?量|数量)?(?![价结方])"
    r"|募集(?:总?份额|数量|(?= ?[\d.]+[万亿]?份))"  # 募集5亿 is money
    r"|份额总额|[总一]?共|合计|total(?: units)?"
    r"|offering(?: of)?",
)
SPONSOR = define(
    "sponsor", "原始权益人认购", "sponsor's units", Kind.PART, "1.7亿份 或 34%|170m or 34%", SPONSOR_WORDS
)
OTHERS = define(
    "other_strategic",
    "其他战略配售",
    "other strategic units",
    Kind.PART,
    "1.8亿份|180m",
    rf"(?:其[他它余]|外部|市场化)(?:专业机构)?(?:{_STRATEGIC})?",
)
STRATEGIC = define("strategic", "战略配售合计", "all strategic units", Kind.PART, "3.5亿份|350m", _STRATEGIC)
OFFLINE = define(
    "offline",
    "网下发售",
    "offline units",
    Kind.PART,
    "1.05亿份|105m",
    r"网下(?:发[售行])?(?:份额|数量)?|institutional",
)
PUBLIC = define(
    "public",
    "公众发售",
    "public units",
    Kind.PART,
    "4500万份|45m",
    r"(?:公众|网上)(?:投资者)?(?:发[售行])?(?:份额|数量)?|retail",
)
PRICE = define(
    "price", "发行价", "offer price", Kind.PRICE, "2.6元|2.6", r"(?:发[行售]|认购|[定单])价格?|价格|每份"
)
FORECAST = define(
    "distributable",
    "未来两年可供分配金额",
    "next two years' distributable amounts",
    Kind.MONEY,
    "4160万、4420万|41.6m,44.2m",
    r"可供?分配(?:金额)?|分红|distributions?",
    many=True,
)
REGISTERED = define(
    "registered", "准予注册规模", "registered units", Kind.UNITS, "5亿份|500m", r"注册(?:规模|份额)?|获批"
)
INVESTORS = define(
    "investors",
    "投资人数",
    "number of investors",
    Kind.COUNT,
    "5000人|5000",
    r"投资[人者](?:数量?|人数)?|认购[人户]数|(?:发[售行]|认购)对象|buyers",
)
_PARTS = (SPONSOR, OTHERS, OFFLINE, PUBLIC)


def _total(inputs: Inputs) -> Decimal:
    for parts in () if inputs.has(TOTAL) else (_PARTS, (STRATEGIC, OFFLINE, PUBLIC)):
        in_units = inputs.has(SPONSOR, *parts) and not any(map(inputs.is_percentage, parts))
        if in_units and (total := sum((inputs.amount(part) for part in parts), Decimal(0))):
            return total
    inputs.require(TOTAL, SPONSOR)
    return inputs.positive(TOTAL)


def _tranches(inputs: Inputs, total: Decimal) -> dict[Field, Decimal]:
    """Those that were given, and the one that follows from the rest."""
    sizes = {
        part: inputs.share(part) * total if inputs.is_percentage(part) else inputs.amount(part)
        for part in (*_PARTS, STRATEGIC)
        if inputs.has(part)
    }
    strategic = sizes.pop(STRATEGIC, None)
    if (
        strategic is not None
        and sizes.setdefault(OTHERS, strategic - sizes[SPONSOR]) != strategic - sizes[SPONSOR]
    ):
        raise UserError(
            "原始权益人与其他战略配售之和不等于战略配售合计。",
            "The sponsor's and other strategic units do not add up to all strategic units.",
        )
    shares = [part for part in (OFFLINE, PUBLIC) if inputs.is_percentage(part)]
    if shares and OTHERS in sizes and sum(sizes.values()) > total:
        sizes |= {part: inputs.share(part) * (total - sizes[SPONSOR] - sizes[OTHERS]) for part in shares}
        inputs.note(
            "网下和公众的百分比按扣除战略配售后的份额计。",
            "The offline and public percentages are of the offer less strategic placement.",
        )
    if len(absent := [part for part in _PARTS if part not in sizes]) == 1 and sum(sizes.values()) <= total:
        sizes[absent[0]] = total - sum(sizes.values())
        inputs.note(
            f"{absent[0].name.zh}由总份额减去其余各项得出。",
            f"The {absent[0].name.en} are the total less the rest.",
        )
    given = sum(sizes.values(), Decimal(0))
    if min(sizes.values()) < 0:
        raise UserError(
            "各部分的份额不能是负数；战略配售合计应包含原始权益人。",
            "No tranche can be negative; all strategic units include the sponsor's.",
        )
    if given > total or (len(sizes) == len(_PARTS) and given != total):
        raise UserError(
            f"各部分合计 {inputs.units(given)}，与总份额 {inputs.units(total)} 对不上，请核对。",
            f"The tranches add up to {inputs.units(given)}, but the total is {inputs.units(total)}.",
        )
    return {part: sizes[part] for part in _PARTS if part in sizes}


def _offline(inputs: Inputs, total: Decimal, sizes: dict[Field, Decimal], result: Result) -> Check:
    if OTHERS not in sizes:
        return offline_check(needs(inputs, OTHERS, OFFLINE), None)
    rest = total - sizes[SPONSOR] - sizes[OTHERS]
    least = result.data["offline_min"] = rest * rules.MIN_OFFLINE_SHARE
    floor = inputs.t(f"至少要 {inputs.units(least)}", f"at least {inputs.units(least)} are needed")
    if OFFLINE not in sizes or not rest:
        return offline_check(floor + inputs.t("，", "; ") + needs(inputs, OFFLINE), None)
    share = result.data["offline_share"] = sizes[OFFLINE] / rest
    sum_shown = (
        f"{inputs.units(sizes[OFFLINE])} ÷ {inputs.units(rest)} = {against(share, rules.MIN_OFFLINE_SHARE)}"
    )
    return offline_check(sum_shown + inputs.t("，", "; ") + floor, share)


def _priced(inputs: Inputs, total: Decimal, result: Result) -> list[Check]:
    t, demand = inputs.t, Text("募集资金不少于 2 亿元", "At least 200m yuan is raised")
    yields = []
    if inputs.has(PRICE):
        raised = result.data["raised"] = total * inputs.positive(PRICE)
        result.inputs.append(inputs.line(PRICE, inputs.per_unit(inputs.positive(PRICE))))
        result.headline.append(t("募集资金：", "Raised: ") + inputs.money(raised))
        yields = result.data["yields"] = [amount / raised for amount in inputs.amounts(FORECAST)]
    if inputs.has(PRICE) and inputs.unit:
        status, finding = verdict(raised * inputs.unit.scale >= rules.MIN_RAISED), inputs.money(raised)
    else:
        status, finding = "missing", needs(inputs, UNIT if inputs.has(PRICE) else PRICE)
    checks = [] if is_follow_on(inputs) else [Check("raised", demand, rules.FAILED_OFFER, status, finding)]
    if inputs.has(FORECAST):
        forecast = inputs.amounts(FORECAST)
        result.inputs.append(
            inputs.line(FORECAST, inputs.lang.join([inputs.money(amount) for amount in forecast]))
        )
        result.formula += t(
            "；分派率 = 可供分配金额 ÷ 募集资金", "; yield = distributable amount ÷ money raised"
        )
        if yields:
            result.headline.append(
                t("分派率（分母：募集资金）：", "Yields on the money raised: ")
                + inputs.lang.join([percent(y) for y in yields])
            )
        checks.append(yield_check(inputs, yields, PRICE))
        if inputs.has(BOND) and len(forecast) > 1 and inputs.word(ASSET) != "fee":
            hurdle = inputs.rate(BOND) + rules.YIELD_SPREAD
            most = min(forecast[:2]) / hurdle / total
            result.data |= {"hurdle": hurdle, "max_price": most}
            result.headline.append(
                t("两年都达标的最高发行价：", "Highest price at which both years meet the hurdle: ")
                + inputs.per_unit(most.quantize(Decimal("0.0001"), ROUND_DOWN))
            )
    return checks


def _follow_on(inputs: Inputs, total: Decimal) -> list[Check]:
    """The first offer's floors on the sum, the head count and the offline tranche do not apply."""
    checks = []
    if inputs.has(REGISTERED):
        share, least = total / inputs.positive(REGISTERED), rules.MIN_REGISTERED_SHARE
        demand = Text("份额达到持有人大会通过规模的 80%", "Units reach 80% of the size that holders approved")
        checks.append(
            Check(
                "registered", demand, rules.FAILED_FOLLOW_ON, verdict(share >= least), against(share, least)
            )
        )
    if inputs.has(INVESTORS):
        count, demand = (
            inputs.number(INVESTORS),
            Text("定向扩募的对象不超过 35 名", "A private follow-on has at most 35 buyers"),
        )
        if inputs.word(STAGE) == "private" or count <= rules.MAX_PRIVATE_BUYERS:
            checks.append(
                Check(
                    "investors",
                    demand,
                    rules.PRIVATE_BUYERS,
                    verdict(count <= rules.MAX_PRIVATE_BUYERS),
                    trimmed(count),
                )
            )
    inputs.note(
        f"扩募不适用首发的金额、人数和网下比例下限，但份额要达到持有人大会通过规模的 "
        f"80%（{rules.FAILED_FOLLOW_ON.zh}）；"
        f"定向扩募最多 35 名对象。原始权益人的战配比例和锁定期照首发办（{rules.FOLLOW_ON_SPONSOR.zh}）。",
        "A follow-on has no floor on its sum, head count or offline tranche, but needs 80% of the size that "
        f"holders approved ({rules.FAILED_FOLLOW_ON.en}); a private one has at most 35 buyers. The sponsor's "
        f"share and lock-up follow first-offer terms ({rules.FOLLOW_ON_SPONSOR.en}).",
    )
    return checks


def _subscription(inputs: Inputs, total: Decimal) -> list[Check]:
    """These are known only once the offer closes, so they are tested only where given."""
    checks = []
    if inputs.has(REGISTERED):
        share, least = total / inputs.positive(REGISTERED), rules.MIN_REGISTERED_SHARE
        demand = Text("份额达到准予注册规模的 80%", "Units reach 80% of the registered size")
        checks.append(
            Check("registered", demand, rules.FAILED_OFFER, verdict(share >= least), against(share, least))
        )
    if inputs.has(INVESTORS):
        count, demand = (
            inputs.number(INVESTORS),
            Text("投资人不少于 1000 人", "There are at least 1,000 investors"),
        )
        checks.append(
            Check(
                "investors", demand, rules.FAILED_OFFER, verdict(count >= rules.MIN_INVESTORS), trimmed(count)
            )
        )
    if len(checks) < 2:
        inputs.note(
            "注册规模的 80% 和 1000 名投资人也是募集成立的条件，未给出的没有核对。",
            "An offer also needs 80% of its registered size and 1,000 investors; "
            "what was not given was not checked.",
        )
    return checks


def _offering(inputs: Inputs) -> Result:
    t, total = inputs.t, _total(inputs)
    sizes = _tranches(inputs, total)
    share, least = sizes[SPONSOR] / total, total * rules.MIN_SPONSOR_SHARE
    long_lock, short_lock = min(sizes[SPONSOR], least), max(sizes[SPONSOR] - least, Decimal(0))
    result = Result(
        [
            t(
                f"原始权益人占 {percent(share)}：{inputs.units(long_lock)} 锁定 60 个月，"
                f"{inputs.units(short_lock)} 锁定 36 个月（自上市日起，不得质押）",
                f"The sponsor takes {percent(share)}: {inputs.units(long_lock)} locked for 60 months "
                f"and {inputs.units(short_lock)} for 36, from listing and not to be pledged",
            )
        ],
        [inputs.line(TOTAL, inputs.units(total))]
        + [
            inputs.line(part, inputs.units(size))
            + t(f"（{percent(size / total)}）", f" ({percent(size / total)})")
            for part, size in sizes.items()
        ],
        t(
            "总份额的 20% 锁 60 个月，超出部分锁 36 个月；网下比例 = 网下 ÷（总份额 − 战略配售）",
            "20% of the offer is locked for 60 months, the excess for 36; "
            "offline share = offline ÷ (total − strategic)",
        ),
        {
            "sponsor_share": share,
            "lock_60m": long_lock,
            "lock_36m": short_lock,
            "unit": inputs.unit and inputs.unit.name,
        },
    )
    short = t(f"，还差 {inputs.units(least - long_lock)}", f", {inputs.units(least - long_lock)} short") * (
        long_lock < least
    )
    checks = [
        sponsor_check(against(share, rules.MIN_SPONSOR_SHARE) + short, share),
        *([] if is_follow_on(inputs) else [_offline(inputs, total, sizes, result)]),
        *_priced(inputs, total, result),
        *(_follow_on if is_follow_on(inputs) else _subscription)(inputs, total),
    ]
    result.details = [check.line(inputs.lang) for check in checks]
    result.data["checks"] = [check.as_data(inputs.lang) for check in checks]
    if sizes.get(OTHERS):
        inputs.note(
            "其他战略投资者的锁定期不在这些条文里，请查证监会的基金指引。",
            "Other strategic investors' lock-up is not in these articles; see the CSRC's fund guideline.",
        )
    inputs.note(*rules.CONTROLLING_SIDE)
    inputs.note(*rules.SOURCES)
    return result


OFFERING = Calculator(
    "offering",
    Text("发售结构与锁定期", "offering structure and lock-ups"),
    r"(?:发[售行]|扩募)(?:结构|方案)|配售|战配|锁定?期?|限售|网下|offering|lock[- ]?ups?|locked|tranches?",
    (
        TOTAL,
        SPONSOR,
        OTHERS,
        STRATEGIC,
        OFFLINE,
        PUBLIC,
        PRICE,
        FORECAST,
        BOND,
        REGISTERED,
        INVESTORS,
        ASSET,
        STAGE,
        UNIT,
    ),
    ((TOTAL, SPONSOR), (SPONSOR, OFFLINE, PUBLIC)),
    Text(
        "总份额5亿份，原始权益人1.7亿份，其他战配1.8亿份，网下1亿份，发行价2.6元",
        "total=500m sponsor=170m other_strategic=180m offline=100m price=2.6",
    ),
    _offering,
    harmless=r"认购|拿|其中(?=原始权益人)|安排|占比?|份额|结构|方案|分配?|多久|多长时间|至少|合[规格]|达标"
    r"|符合|满足|要求|规定|问题"
    r"|成[立功]|剩[下余]的?(?=网下|公众)|(?:其中)?多少锁定?(?:[35三五]年|(?:36|60)个月)"
    r"|未来[两2]年|分派率|行|可以|takes?|units|structure",
)
