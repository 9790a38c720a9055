"""The files that come with a request, and the named fund's stored figures, as each calculator needs them."""

import re
from pathlib import PurePath
from typing import TYPE_CHECKING

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.fields import CODE, Field, Missing, Unsuited
from yuanzhuo.domain_agents.reits.inputs import Inputs
from yuanzhuo.domain_agents.reits.readers.cells import read_grids
from yuanzhuo.domain_agents.reits.readers.prices import Fund, read_fund
from yuanzhuo.domain_agents.reits.readers.report import Report, read_report
from yuanzhuo.library.tables import TABLE_SUFFIXES

if TYPE_CHECKING:
    pass

TABLE, REPORT = "table", "report"
SUFFIXES = {TABLE: TABLE_SUFFIXES, REPORT: frozenset({".pdf", ".docx", ".doc", ".txt", ".md"})}

_EXPORTED_PRICES = re.compile(r"(?:s[hz]|\d\d?)?#?\d{6}\.txt")  # as 通达信 names them


def kind_of(name: str) -> str:
    if _EXPORTED_PRICES.fullmatch(name.lower()):
        return TABLE
    suffix = PurePath(name).suffix.lower()
    return next((kind for kind, suffixes in SUFFIXES.items() if suffix in suffixes), "")


def latest(inputs: Inputs, kind: str) -> Attachment | None:
    return next((file for file in reversed(inputs.files) if kind_of(file.name) == kind), None)


def report_at_hand(inputs: Inputs, required: bool) -> tuple[str, Report] | None:
    """The report that came with the request, or else the named fund's if `required`. Never another's."""
    file, held = latest(inputs, REPORT), inputs.held
    wanted = held.code if held else re.sub(r"\D", "", inputs.word(CODE))
    if file:
        report = read_report(file)
        period = held.period if held else None
        is_other_period = (
            period
            and report.period
            and not period.start <= report.period[0] <= report.period[1] == period.end
        )
        if (not wanted or report.code in ("", wanted)) and not is_other_period:
            return file.name, report
        if held is None:
            raise UserError(
                f"{file.name} 是 {report.code} 的报告，不是 {wanted} 的。",
                f"{file.name} is a report of {report.code}, not of {wanted}.",
            )
    if held is None or not required:
        return None
    if found := held.report():
        return found
    raise held.lacks(Text("定期报告", "periodic report"))


def supply_balance(inputs: Inputs, **fields: Field) -> list[str]:
    """Fills `fields`, named by measure, from the named fund's last balance sheet. Gives its citation."""
    held = inputs.held
    if held is None:
        return []
    points = [held.figure(key) for key in fields]
    found = [point for point in points if point]
    if len(found) < len(points) or len({point.when for point in found}) > 1:
        lack = held.lacks(Text("中报或年报", "half-year or annual report"))
        ask = Missing.these(*fields.values())
        raise Missing(lack.zh + ask.zh, f"{lack.en} {ask.en}", ask.fields)
    for field, point in zip(fields.values(), found, strict=True):
        inputs.supply(field, point.value)
    file, page, _ = found[0].sources[0]
    place = inputs.t(f" 第 {page} 页", f", p. {page}") if page else ""
    return [inputs.t("取自 ", "from ") + f"{file}{place} ({held.code} {found[0].when})"]


def has_market(inputs: Inputs) -> bool:
    held = inputs.held
    return bool(latest(inputs, TABLE) or (held and held.market()[1]))


def market_at_hand(inputs: Inputs, code: str = "") -> tuple[Fund, list[str]]:
    """What is held of the fund, with the request's own tables laid over it; and the files' names."""
    held = inputs.held
    fund, names = held.market() if held else (Fund(""), [])
    tables = [(file.name, read_grids(file)) for file in inputs.files if kind_of(file.name) == TABLE]
    if not tables:
        return fund, names
    try:
        sent = read_fund(tables, held.code if held else inputs.word(CODE) or code)
    except (Missing, Unsuited):
        if not names:
            raise
        return fund, names
    if note := sent.blanks_note:
        inputs.note(*note)
    fund = Fund(
        sent.code, sent.name or fund.name, fund.prices | sent.prices, sent.dividends or fund.dividends
    )
    return fund, list(dict.fromkeys([*names, *(name for name, _ in tables)]))
