"""What is kept of one report or notice."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from yuanzhuo.domain_agents.reits.readers.report import Report

REPORT, MONTHLY, DIVIDEND = "report", "monthly", "dividend"


class Figure(NamedTuple):
    value: Decimal  # money in yuan, a rate as a fraction
    page: int | None
    unit: str = ""  # of a rent, which funds count by the day or by the month
    on_year: Decimal | None = None  # the change on the year, where the filing itself shows it


Figures = dict[str, Figure]  # by the key of a measure


@dataclass
class Filing:
    code: str
    period: str
    kind: str
    names: list[str] = field(default_factory=list)  # the shortest first
    asset_type: str = ""
    founded: date | None = None
    figures: Figures = field(default_factory=dict)
    assets: dict[str, Figures] = field(default_factory=dict)  # every asset that it names
    ex_date: date | None = None  # of a dividend, on the exchange
    report: Report | None = None  # the calculation of the distributable amount
