"""The table of comparables, and the list of what is held."""

from yuanzhuo.domain_agents.reits.funds.comparables import COLUMNS, comparables
from yuanzhuo.domain_agents.reits.funds.measures import MEASURES
from yuanzhuo.domain_agents.reits.funds.names import ASSET_TYPES, list_date
from yuanzhuo.domain_agents.reits.funds.points import STALE_DAYS, Point
from yuanzhuo.domain_agents.reits.funds.views.scope import Scope
from yuanzhuo.domain_agents.reits.funds.views.table import EMPTY, Cell, heading, point_cell, value_cell

_PERIODS_LISTED = 6


def _text(text: object) -> Cell:
    return Cell(str(text)) if text else EMPTY


def _bases(row: dict[str, Point]) -> list[Cell]:
    """The reports that the ratios rest on, and the last dividend that they know of."""
    reports = [
        row[key].basis or row[key].when for key in ("annualised_yield", "p_nav", "leverage") if key in row
    ]
    return [
        _text("/".join(dict.fromkeys(reports))),
        _text("trailing_yield" in row and row["trailing_yield"].basis),
    ]


def peers(scope: Scope) -> None:
    table, lang = scope.table, scope.table.lang
    day = scope.question.day or (scope.periods[-1].end if scope.periods else None)
    found = comparables(scope.holdings, scope.codes, day)
    kinds = {fund.type for fund, _ in found.rows}
    zh, en = ASSET_TYPES[kinds.pop()].name if len(kinds) == 1 and "" not in kinds else ("", "funds")
    table.title = lang.pick(f"{zh}可比基金（只含已有数据的）", f"Comparable {en} (only those held)")
    table.columns = [lang.pick("基金", "fund"), lang.pick("价格日期", "price date")]
    table.columns += [heading(MEASURES[key], lang) for key in COLUMNS]
    table.columns += [lang.pick("所用报告", "reports"), lang.pick("最近除息", "last ex-date")]
    for fund, row in found.rows:
        cells = [point_cell(row.get(key), lang) for key in COLUMNS]
        table.rows.append([_text(fund), _text("price" in row and row["price"].when), *cells, *_bases(row)])
        table.points += row.values()
        for key in COLUMNS if "price" in row else ["price"]:
            if key not in row:
                scope.miss(fund.code, key, day if key == "price" else None)
    medians = [value_cell(MEASURES[k], found.medians[k]) if k in found.medians else EMPTY for k in COLUMNS]
    table.footer = [Cell(lang.pick("中位数", "median")), EMPTY, *medians, EMPTY, EMPTY]
    days = sorted(row["price"].end for _, row in found.rows if "price" in row)
    if days and (days[-1] - days[0]).days > STALE_DAYS:
        table.note(
            "各基金的价格日期不同；可以指定一个日期再问。",
            "The prices are of different days. You can name one.",
        )


def listing(scope: Scope) -> None:
    table, lang, holdings = scope.table, scope.table.lang, scope.holdings
    table.title = lang.pick(
        f"已有数据的基金（自带名单截至 {list_date()}）", f"Funds held (the built-in list is of {list_date()})"
    )
    table.columns = lang.pick(
        "基金|类型|报告|最新收盘日|分红笔数", "fund|type|reports|last close|dividends"
    ).split("|")
    for code in scope.codes:
        periods, close, fund = holdings.periods(code), holdings.close(code), holdings.directory[code]
        reports = ", ".join(map(str, periods))
        if len(periods) > _PERIODS_LISTED:
            reports = f"{periods[0]} … {periods[-1]} ({len(periods)})"
        kind = fund.type and ASSET_TYPES[fund.type].name.of(lang)
        table.rows.append(
            [*map(_text, (fund, kind, reports, close and close.day, len(holdings.dividends(code))))]
        )
