"""The periods that funds report on: 2023Q3, 2023H1, 2022 and 2026-06."""

import re
from calendar import monthrange
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from yuanzhuo.core.errors import UserError

MONTH, QUARTER, HALF, YEAR = 1, 3, 6, 12

_LABEL = re.compile(r"(20\d\d)(?:Q([1-4])|H([12])|-(0[1-9]|1[0-2]))?")


def today(now: float) -> date:
    """At the exchanges."""
    return datetime.fromtimestamp(now, ZoneInfo("Asia/Shanghai")).date()


class Period(NamedTuple):
    """Periods sort by their end, and then the longer comes later."""

    year: int
    month: int  # the last
    months: int

    @classmethod
    def parse(cls, label: str) -> "Period":
        if not (match := _LABEL.fullmatch(label.upper())):
            raise UserError(
                f"“{label[:20]}”不是报告期，请写成 2023Q3、2023H1、2022 或 2026-06。",
                f'"{label[:20]}" is not a period. Write 2023Q3, 2023H1, 2022 or 2026-06.',
            )
        for count, months in zip(match.groups()[1:], (QUARTER, HALF, MONTH), strict=True):
            if count:
                return cls(int(match[1]), int(count) * months, months)
        return cls(int(match[1]), 12, YEAR)

    def __str__(self) -> str:
        if self.months == MONTH:
            return f"{self.year}-{self.month:02}"
        letter = {QUARTER: "Q", HALF: "H"}.get(self.months)
        return f"{self.year}{letter}{self.month // self.months}" if letter else str(self.year)

    @property
    def start(self) -> date:
        return date(self.year, self.month - self.months + 1, 1)

    @property
    def end(self) -> date:
        return date(self.year, self.month, monthrange(self.year, self.month)[1])

    @property
    def year_before(self) -> "Period":
        return self._replace(year=self.year - 1)

    @property
    def previous(self) -> "Period":
        year, month = divmod(self.year * 12 + self.month - 1 - self.months, 12)
        return Period(year, month + 1, self.months)
