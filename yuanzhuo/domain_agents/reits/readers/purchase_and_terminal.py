"""What a forecast gives beside its yearly flows: the price paid at the start, and the value at the end."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.core import figures
from yuanzhuo.domain_agents.reits.readers.cells import amount_in, bare_name, squeeze
from yuanzhuo.domain_agents.reits.readers.series import DERIVED, Series
from yuanzhuo.domain_agents.reits.units import Unit, stated_unit

TERMINAL = re.compile(
    r"(?<!含)(?:[终残余]值|期末(?:资产)?(?:价值|回收|处置)|(?:资产|物业|项目)(?:处置|出售)(?:净?收[入益]|价|回收)"
    r"|退出(?:价|净?收[入益]|所得)|terminal|residual|exitvalue|salvage|reversion|(?:sale|exit|disposal)proceeds)"
)
_NO_AMOUNT = re.compile(
    rf"{DERIVED.pattern}|(?<!不)含|年[份度限]|日期|时点|倍|税费$|费用$|year|date|multiple|cost"
)
_PURCHASE = re.compile(
    r"(?:初始|期初|项目)?总?投[资入](?:额|成本|支出)?|(?:收购|买入|购买)(?:价[格款]?|成本|对价)"
    r"|(?:initial)?(?:investment|outlay)|(?:purchase|acquisition)(?:price|cost)"
)


class Terminal(NamedTuple):
    value: Decimal
    at: int  # its place along the line
    has_own_line: bool  # so the last flow may hold it already


def _has_value(cell: str) -> bool:
    figure = figures.read_figure(cell)
    return bool(figure and figure.value and not figure.is_rate)


def _names_terminal(cell: str) -> bool:
    return bool(TERMINAL.search(squeeze(cell))) and not _NO_AMOUNT.search(bare_name(cell))


def _in_unit(file: str, labels: list[str], cell: str, unit: Unit | None) -> Decimal:
    """A line may state a unit of its own."""
    value = amount_in(file, " ".join(labels).strip(), cell, unit)
    own = next(filter(None, map(stated_unit, labels)), None)
    is_bare = figures.parse_figure(cell).scale == 1
    return value * own.scale / unit.scale if own and unit and is_bare else value


def _terminals(file: str, series: Series, unit: Unit | None) -> Iterator[Terminal]:
    first, last = min(series.periods), max(series.periods)
    for at, (head, cell) in enumerate(zip(series.header, series.cells, strict=True)):
        if at not in series.periods and _names_terminal(head) and _has_value(cell):
            yield Terminal(_in_unit(file, [head], cell, unit), at, has_own_line=False)
    for line in series.siblings:
        if line is not series.cells and any(map(_names_terminal, line[:first])):
            places = [*range(last, first - 1, -1), *range(last + 1, len(line)), *range(first - 1, 0, -1)]
            if (place := next((at for at in places if _has_value(line[at])), None)) is not None:
                yield Terminal(_in_unit(file, line[:first], line[place], unit), place, has_own_line=True)


def find_terminal(file: str, series: Series, unit: Unit | None) -> Terminal | None:
    """It has a column after the last year, or a line of its own."""
    return next(_terminals(file, series, unit), None)


def find_purchase(file: str, series: Series, at: int, unit: Unit | None) -> Decimal | None:
    """The price, where the year at `at` has no flow and a line of its own gives what was paid in it."""
    labels = slice(min(series.periods))
    for line in () if _has_value(series.cells[at]) else series.siblings:
        if any(_PURCHASE.fullmatch(bare_name(cell)) for cell in line[labels]) and _has_value(line[at]):
            later = (line[other] for other in series.periods if other != at)
            return None if any(map(_has_value, later)) else abs(_in_unit(file, line[labels], line[at], unit))
    return None
