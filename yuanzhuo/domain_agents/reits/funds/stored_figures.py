"""What one chat may see of the funds: stored records, decoded only when a question needs them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache
from typing import NamedTuple

import orjson
from pydantic import TypeAdapter

from yuanzhuo.domain_agents.reits.funds.filing import DIVIDEND, MONTHLY, REPORT, Filing
from yuanzhuo.domain_agents.reits.funds.names import Directory, Listing
from yuanzhuo.domain_agents.reits.funds.periods import Period
from yuanzhuo.domain_agents.reits.readers.prices import Fund
from yuanzhuo.domain_agents.reits.readers.report import Report
from yuanzhuo.storage.funds_rows import NewRecord, Record

NAMES, CALCULATION, PRICES, DIVIDENDS = "names", "calculation", "prices", "dividends"
FIGURES = (REPORT, MONTHLY, DIVIDEND, PRICES, DIVIDENDS)

_SAME_DIVIDEND_DAYS = 10  # sources give the ex-date on or off the exchange, which a holiday can part


class Source(NamedTuple):
    file: str
    page: int | None = None
    document: int | None = None  # its number in the library


class Dated(NamedTuple):
    day: date
    value: Decimal
    source: Source


@cache
def _filings() -> TypeAdapter[Filing]:
    return TypeAdapter(Filing)


@cache
def _reports() -> TypeAdapter[Report]:
    return TypeAdapter(Report)


_period = cache(Period.parse)


def filing_records(filing: Filing) -> Iterator[NewRecord]:
    period = Period.parse(filing.period)
    bodies = {
        filing.kind: _filings().dump_json(replace(filing, report=None), exclude_defaults=True),
        NAMES: orjson.dumps([filing.names, filing.asset_type, list(filing.assets)]),
    }
    if filing.report:
        bodies[CALCULATION] = _reports().dump_json(filing.report)
    for kind, body in bodies.items():
        yield NewRecord(filing.code, kind, filing.period, period.year * 12 + period.month, body.decode())


def market_records(fund: Fund) -> Iterator[NewRecord]:
    """A record to each year."""
    for kind, series in ((PRICES, fund.prices), (DIVIDENDS, fund.dividends)):
        years = defaultdict[int, dict[str, str]](dict)
        for day in sorted(series):
            years[day.year][day.isoformat()] = f"{series[day]:f}"
        for year, days in years.items():
            yield NewRecord(fund.code, kind, str(year), year * 12 + 12, orjson.dumps(days).decode())


def directory_of(learned: Iterable[tuple[str, str]]) -> Directory:
    """From the code and body of each record of names."""
    bodies = ((code, *orjson.loads(body)) for code, body in learned)
    return Directory(
        Listing(code, names[0] if names else "", kind, None, tuple(names), tuple(assets))
        for code, names, kind, assets in bodies
    )


class Holdings:
    """Where two records say the same thing, the later in `records` counts."""

    def __init__(self, directory: Directory, records: Iterable[Record]) -> None:
        self.directory = directory
        self._records = defaultdict[tuple[str, str], list[Record]](list)
        for record in records:
            self._records[record.code, REPORT if record.kind == MONTHLY else record.kind].append(record)
        self.codes = sorted({code for code, _ in self._records})
        self._decoded: dict[int, Filing] = {}
        self._reports: dict[str, dict[Period, Record]] = {}
        self._dividends: dict[str, list[Dated]] = {}

    def _of(self, code: str, kind: str) -> list[Record]:
        return self._records.get((code, kind), [])

    def _decode(self, record: Record) -> Filing:
        if record.id not in self._decoded:
            self._decoded[record.id] = _filings().validate_json(record.body)
        return self._decoded[record.id]

    def _by_period(self, code: str) -> dict[Period, Record]:
        if code not in self._reports:
            latest = {_period(record.period): record for record in self._of(code, REPORT)}
            self._reports[code] = dict(sorted(latest.items()))
        return self._reports[code]

    def periods(self, code: str) -> list[Period]:
        """Of its reports, oldest first."""
        return list(self._by_period(code))

    def filing(self, code: str, period: Period) -> tuple[Filing, Source] | None:
        record = self._by_period(code).get(period)
        return record and (self._decode(record), Source(record.source, None, record.document))

    def calculation(self, code: str, period: Period) -> tuple[str, Report] | None:
        """The file's name, and how it arrives at the distributable amount."""
        records = (each for each in reversed(self._of(code, CALCULATION)) if each.period == str(period))
        return next(((each.source, _reports().validate_json(each.body)) for each in records), None)

    def _series(self, code: str, kind: str) -> Iterator[Dated]:
        for record in self._of(code, kind):
            source = Source(record.source, None, record.document)
            for day, value in orjson.loads(record.body).items():
                yield Dated(date.fromisoformat(day), Decimal(value), source)

    def closes(self, code: str) -> list[Dated]:
        return sorted({each.day: each for each in self._series(code, PRICES)}.values())

    def close(self, code: str, day: date = date.max) -> Dated | None:
        """The last on or before `day`."""
        best = None
        for record in sorted(self._of(code, PRICES), key=lambda each: each.period)[::-1]:
            if best and record.period < str(best.day.year):
                break
            if int(record.period) <= day.year:
                closes = orjson.loads(record.body)
                days = list(closes)
                if (at := bisect_right(days, day.isoformat())) and not (
                    best and str(best.day) >= days[at - 1]
                ):
                    source = Source(record.source, None, record.document)
                    best = Dated(date.fromisoformat(days[at - 1]), Decimal(closes[days[at - 1]]), source)
        return best

    def lists_dividends(self, code: str) -> bool:
        """A table lists them all. Notices are only those that someone happened to send."""
        return bool(self._of(code, DIVIDENDS))

    def dividends(self, code: str) -> list[Dated]:
        if code not in self._dividends:
            self._dividends[code] = self._gather_dividends(code)
        return self._dividends[code]

    def _gather_dividends(self, code: str) -> list[Dated]:
        found = {each.day: each for each in self._series(code, DIVIDENDS)}
        for record in self._of(code, DIVIDEND):
            notice = self._decode(record)
            if notice.ex_date:
                value, page, *_ = notice.figures["dividend"]
                found[notice.ex_date] = Dated(
                    notice.ex_date, value, Source(record.source, page, record.document)
                )
        kept: list[Dated] = []
        for each in (found[day] for day in sorted(found)):
            if (
                kept
                and (each.day - kept[-1].day).days <= _SAME_DIVIDEND_DAYS
                and each.source != kept[-1].source
            ):
                kept.pop()
            kept.append(each)
        return kept
