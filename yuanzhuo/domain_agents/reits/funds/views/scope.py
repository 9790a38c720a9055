"""Which funds and periods a question is about, and what is said of those that are not held."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.funds.measures import BY_ASSET, MEASURES, USUAL, Time
from yuanzhuo.domain_agents.reits.funds.names import ASSET_TYPES, Directory, list_date
from yuanzhuo.domain_agents.reits.funds.periods import MONTH, Period
from yuanzhuo.domain_agents.reits.funds.points import Point, points_of
from yuanzhuo.domain_agents.reits.funds.question import Question
from yuanzhuo.domain_agents.reits.funds.stored_figures import Holdings
from yuanzhuo.domain_agents.reits.funds.views.table import Table

_PERIODS_SHOWN = 8
_FUNDS_SHOWN = 5
HOW_TO_ADD = Text(
    "把定期报告（PDF）或行情、分红表发到这里，就能查到。",
    "Send the reports (PDF), or tables of prices and dividends, here to add them.",
)
_FROM_LONG_REPORTS = Text("（只见于中报和年报）", " (only half-year and annual reports have it)")
_A_YEARS_RECORD = Text("（需要收盘价和满一年的分红记录）", " (it needs closes, and a whole year's dividends)")
_NEEDS = {
    **dict.fromkeys(("total_assets", "net_assets", "nav", "leverage"), _FROM_LONG_REPORTS),
    **dict.fromkeys(("trailing_yield", "total_return"), _A_YEARS_RECORD),
    **dict.fromkeys(
        ("annualised_yield", "market_cap"),
        Text("（需要收盘价和此前的定期报告）", " (it needs a close, and a report before it)"),
    ),
    "p_nav": Text(
        "（需要收盘价和此前的中报或年报）", " (it needs a close, and a half-year or annual report before it)"
    ),
}


class NothingHeld(UserError):
    """No fund was named, and none of the kind is held."""


def named_funds(question: Question, directory: Directory) -> dict[str, str]:
    """Each code, with the one asset of it that was named, if any. Raises for an unknown or ambiguous name."""
    assets: dict[str, str] = {}
    for name in question.funds:
        *_, (code,), asset = directory.resolve(name)
        several = len(directory[code].assets) > 1
        # Two assets of a fund are shown with all its others.
        assets[code] = (
            ""
            if not several or (asset and assets.get(code) not in (None, "", asset))
            else asset or assets.get(code, "")
        )
    return assets


def codes_to_load(question: Question, directory: Directory) -> list[str] | None:
    """None for all. One fund's comparables are the funds of its type."""
    codes, kind = list(named_funds(question, directory)), question.type
    if question.view == "comparables" and len(codes) == 1:
        kind = kind or directory[codes[0]].type
    elif codes:
        return codes
    same_type = [fund.code for fund in directory.funds.values() if kind and fund.type == kind]
    return list(dict.fromkeys(codes + same_type)) if kind or codes else None


def not_held(holdings: Holdings, code: str, what: Text) -> Text:
    fund, periods = holdings.directory[code], [str(each) for each in holdings.periods(code)]
    held = "…" * (len(periods) > _PERIODS_SHOWN) + ", ".join(periods[-_PERIODS_SHOWN:])
    zh, en = (f"已有的报告：{held}。", f" The reports held are {held}.") if held else ("", "")
    if code not in holdings.directory.funds:
        zh, en = (
            f"自带的基金名单（截至 {list_date()}）里也没有这个代码。",
            f" Nor is it on the built-in list of {list_date()}.",
        )
    return Text(f"没有 {fund} 的{what.zh}。{zh}", f"No {what.en} of {fund} is held.{en}")


@dataclass
class Scope:
    question: Question
    holdings: Holdings
    table: Table

    def __post_init__(self) -> None:
        directory = self.holdings.directory
        self.assets = named_funds(self.question, directory)
        loaded = codes_to_load(self.question, directory)
        held = [code for code in self.holdings.codes if loaded is None or code in loaded]
        self.codes = list(dict.fromkeys([*self.assets, *held]))
        self.keys = self.question.measures or list(USUAL)
        self._missing: dict[Text, dict[str, None]] = {}  # the codes, in order
        if not self.codes:
            kind = ASSET_TYPES[self.question.type].name if self.question.type else Text("", "any")
            raise NothingHeld(
                f"这里还没有{kind.zh}基金的数据。{HOW_TO_ADD.zh}",
                f"No fund's figures are held ({kind.en}). {HOW_TO_ADD.en}",
            )
        self.periods = [self._period(label) for label in self.question.periods]
        self.table.periods = list(map(str, self.periods))

    def _period(self, label: str) -> Period:
        """`Q3` is the latest third quarter that is held."""
        if label[:1].isdigit():
            return Period.parse(label)
        like = Period.parse(f"2000{label}")
        held = [each for code in self.codes for each in self.holdings.periods(code) if each[1:] == like[1:]]
        if not held:
            raise UserError(
                f"是哪一年的 {label}？已有的报告里没有这样一期。",
                f"{label} of which year? No such period is held.",
            )
        return max(held)

    def name(self, code: str, asset: str = "") -> str:
        return f"{self.holdings.directory[code]} {asset}".strip()

    def common_period(self) -> Period | None:
        """The latest of the periods for which the most funds have these figures."""
        counts = Counter(
            period
            for code in self.codes
            for period in self.holdings.periods(code)
            if self.question.months in (None, period.months)
            and any(
                points_of(self.holdings, code, key, period)
                for key in self.keys
                if MEASURES[key].time is not Time.MARKET
            )
        )
        return max(counts, key=lambda period: (counts[period], period.months != MONTH, period), default=None)

    def narrowed(self, code: str, points: list[Point], with_assets: bool = False) -> list[Point]:
        """The named asset's; or else the whole fund's, and its assets' where there is no whole."""
        asset, whole = self.assets.get(code), [point for point in points if not point.asset]
        if asset and points and points[0].measure in BY_ASSET:
            return [point for point in points if point.asset == asset]
        if asset and whole:
            self.table.note(
                f"这是整只基金的数，不是{asset}一项资产的。",
                f"This is the whole fund's, not {asset}'s alone.",
            )
        return points if with_assets or not whole else whole

    def points(
        self, code: str, key: str, when: Period | date | None, with_assets: bool = False
    ) -> list[Point]:
        # The latest report may give the fund's figure and not the named asset's.
        earlier = self.holdings.periods(code)[::-1] if when is None and key in BY_ASSET else []
        tries = (points_of(self.holdings, code, key, each) for each in (when, *earlier))
        found = next(filter(None, (self.narrowed(code, points, with_assets) for points in tries)), [])
        if not found:
            self.miss(code, key, when)
        return found

    def miss(self, code: str, key: str, when: object = None) -> None:
        name, needs = MEASURES[key].name if key else Text("报告", "report"), _NEEDS.get(key, Text("", ""))
        at, asset = f" {when} " if when else "", self.assets.get(code, "")
        what = Text(f"{asset}{at}{name.zh}{needs.zh}", f"{asset}{at}{name.en}{needs.en}".strip())
        self._missing.setdefault(what, {})[code] = None

    def say_what_is_missing(self) -> None:
        for what, codes in [(what, list(codes)) for what, codes in self._missing.items()][:_PERIODS_SHOWN]:
            if len(codes) == 1:
                self.table.note(*not_held(self.holdings, codes[0], what))
            else:
                some = ", ".join(codes[:_FUNDS_SHOWN]) + "…" * (len(codes) > _FUNDS_SHOWN)
                self.table.note(
                    f"{len(codes)} 只基金（{some}）没有{what.zh}。",
                    f"No {what.en} is held for {len(codes)} funds ({some}).",
                )
        if not self.table.points and self.question.view != "list":
            self.table.title, self.table.rows, self.table.footer = "", [], []
            self.table.note(*HOW_TO_ADD)
