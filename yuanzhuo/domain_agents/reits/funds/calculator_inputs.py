"""One fund's stored figures, as the calculators take them."""

from dataclasses import dataclass

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.funds.periods import MONTH, Period
from yuanzhuo.domain_agents.reits.funds.points import Point, points_of
from yuanzhuo.domain_agents.reits.funds.stored_figures import Holdings
from yuanzhuo.domain_agents.reits.funds.views.scope import HOW_TO_ADD, not_held
from yuanzhuo.domain_agents.reits.readers.prices import Fund
from yuanzhuo.domain_agents.reits.readers.report import Report


@dataclass(frozen=True)
class Held:
    code: str
    period: Period | None  # the report that was asked for; None for the latest
    holdings: Holdings

    def lacks(self, what: Text) -> UserError:
        at = f" {self.period} " if self.period else ""
        said = not_held(self.holdings, self.code, Text(f"{at}{what.zh}", f"{at}{what.en}".lstrip()))
        return UserError(said.zh + HOW_TO_ADD.zh, f"{said.en} {HOW_TO_ADD.en}")

    def report(self) -> tuple[str, Report] | None:
        """With its file's name."""
        periods = [each for each in self.holdings.periods(self.code) if each.months != MONTH]
        period = self.period or max(periods, default=None)
        return period and self.holdings.calculation(self.code, period)

    def figure(self, key: str) -> Point | None:
        return next(
            (each for each in points_of(self.holdings, self.code, key, self.period) if not each.asset), None
        )

    def market(self) -> tuple[Fund, list[str]]:
        """With the names of the files that it came from."""
        closes, dividends = self.holdings.closes(self.code), self.holdings.dividends(self.code)
        prices, paid = ({each.day: each.value for each in series} for series in (closes, dividends))
        files = dict.fromkeys(each.source.file for each in (*closes, *dividends))
        return Fund(self.code, self.holdings.directory[self.code].name, prices, paid), list(files)
