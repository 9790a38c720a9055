"""Which printed rows add up to the distributable amount, and with what sign.

Managers print the same table in several conventions. Only whole conventions are tried, never the dropping
or flipping of a chosen row, so a wrong figure cannot be made to tie.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby, product
from typing import NamedTuple

from yuanzhuo.domain_agents.reits.readers.statement import NUMBERING, Row, Statement

_EBITDA = re.compile(r"息税|税息|摊销前|ebitda")
# A long numbered label that ends in 合计 is an item like any other.
_SUBTOTAL = re.compile(r"^(?!\d\d?[-.、].{14}).*[小合总]计(?:\([^()]*\)|:)?$")
_MOVEMENT = re.compile(r"变动|损益")
_MAX_PARTS = 12


class Line(NamedTuple):
    label: str
    amount: Decimal  # signed as it counts


class Bridge(NamedTuple):
    to_ebitda: list[Line]  # net profit first
    printed_ebitda: Decimal | None
    adjustments: list[Line]
    printed_total: Decimal

    @property
    def ebitda(self) -> Decimal:
        return sum((line.amount for line in self.to_ebitda), Decimal(0))

    @property
    def total(self) -> Decimal:
        return sum((line.amount for line in self.adjustments), self.ebitda)

    @property
    def ties(self) -> bool:
        return self.total == self.printed_total


def _style(row: Row) -> str:
    numbering = NUMBERING.match(row.label)
    return re.sub(r"\d+|[一二三四五六七八九十]|[a-h]|[①-⑳]", "n", numbering[0]) if numbering else ""


def _is_detail(row: Row) -> bool:
    return bool(re.match(rf"(?:{NUMBERING.pattern})?\(?其中", row.label))


def _parts(parent: Row, below: Sequence[Row], reach: str) -> int:
    """How many of the rows `below` only break `parent` down. `reach` is how far a partial 其中 list runs."""
    marked = bool(below) and _is_detail(below[0])
    running = Decimal(0)
    for count, row in enumerate(below, 1):
        if _style(parent) and _style(row) == _style(parent) and not marked:
            break
        running += row.amount
        if (
            parent.amount
            and abs(running) == abs(parent.amount)
            and (count > 1 or marked or _style(row) != _style(parent))
        ):
            return count
    count, running = 0, Decimal(0)
    for row in below if marked else ():
        running += abs(row.amount)
        goes_on = {
            "marked": False,
            "numbering": _style(row) != _style(parent),
            "size": running <= abs(parent.amount),
        }[reach]
        if not _is_detail(row) and not goes_on:
            break
        count += 1
    return count


def _counted(rows: list[Row], reach: str) -> Iterator[Row]:
    """One section's rows, less subtotals and breakdowns. A section may have nothing but its subtotal."""
    items = [row for row in rows if not _SUBTOTAL.search(row.label)]
    if not any(row.amount for row in items) or _is_detail(items[0]):
        items = [row for row in rows if _SUBTOTAL.search(row.label) and row.section][:1] or items
    at = 0
    while at < len(items):
        yield items[at]
        at += 1 + _parts(items[at], items[at + 1 : at + 1 + _MAX_PARTS], reach)


def _lines(rows: list[Row], reach: str, flipped: bool) -> list[Line]:
    """Deductions are printed negative, or positive to be subtracted.

    The `flipped` reading is open only to a mixed list, or one of movements, which may go either way.
    """
    counted = [
        row for _, group in groupby(rows, lambda row: row.section) for row in _counted(list(group), reach)
    ]
    deductions = [row for row in counted if row.section == "-" or row.label.startswith("减:")]
    signs = {row.amount > 0 for row in deductions if row.amount}
    subtract = signs == {True}
    if len(signs) == 2 or all(_MOVEMENT.search(row.label) for row in deductions if row.amount):
        subtract ^= flipped
    return [
        Line(_name(row), -row.amount if subtract and row in deductions else row.amount) for row in counted
    ]


def _name(row: Row) -> str:
    numbering = NUMBERING.match(row.label)
    return row.label[numbering.end() if numbering else 0 :].lstrip("-.,、:;。) ").strip()


def _bridge(rows: list[Row], total: Row, reach: str, flipped: bool) -> Bridge:
    opening = next((at for at, row in enumerate(rows) if row.section), len(rows))
    subtotal = next((at for at in range(1, opening) if _EBITDA.search(rows[at].label)), None)
    if subtotal is None:
        # Some head the add-backs with 调增项 too.
        subtotal = next((at for at, row in enumerate(rows[:8]) if at and _EBITDA.search(row.label)), None)
    first = Line(_name(rows[0]), rows[0].amount)
    if subtotal is None:
        return Bridge([first], None, _lines(rows[1:], reach, flipped), total.amount)
    add_backs, adjustments = (
        _lines(part, reach, flipped) for part in (rows[1:subtotal], rows[subtotal + 1 :])
    )
    return Bridge([first, *add_backs], rows[subtotal].amount, adjustments, total.amount)


def reconcile(statement: Statement, in_amount_column: Callable[[Row], bool]) -> Bridge:
    """The reading that ties, or else the plainest one."""
    first, *rest = statement.rows
    # A figure in a remark is told from an amount by its place on the page, or else in its line.
    selections = (
        [row for row in rest if row.label or not row.shares_line],
        [row for row in rest if in_amount_column(row)],
        [row for row in rest if not row.shares_line],
    )
    readings = [
        _bridge([first, *rows], statement.total, reach, flipped)
        for rows, reach, flipped in product(selections, ("numbering", "marked", "size"), (False, True))
    ]
    return next((reading for reading in readings if reading.ties), readings[0])
