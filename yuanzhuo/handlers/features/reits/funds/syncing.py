"""Fetching funds' new filings and closes into what all chats share. Each step is stored as it ends."""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.reits.funds.stored_figures import PRICES, market_records
from yuanzhuo.domain_agents.reits.readers.prices import Fund
from yuanzhuo.handlers.features.reits.funds.exchanges import Exchanges, SourceError
from yuanzhuo.library.library import Library
from yuanzhuo.storage import funds
from yuanzhuo.storage.database import Database
from yuanzhuo.storage.funds_rows import NewRecord

FIRST_DAY = date(2021, 6, 1)  # no public REIT is older

_FETCHED, _LISTED = "fetched", "listed"  # an announcement that is done, and the day up to which all are
_PRICES_SOURCE = "东方财富（不复权）"
_WANTED = re.compile(r"(?:季度|中期|年度)报告|月.{0,6}[运经]营数据|(?:收益分配|分红)的?公告")
_UNWANTED = re.compile(r"提示性|说明会|审计报告|评估报告|摘要|更正公告")
_OVERLAP = timedelta(7)  # an announcement may be listed some days after its date
_MARKET_CLOSED_HOUR = 16


@dataclass
class Sync:
    database: Database
    library: Library
    exchanges: Exchanges
    now: datetime
    since: date | None = None  # None: from where the last run ended

    async def closes(self, code: str) -> AsyncIterator[str]:
        held = [
            each for each in await funds.load(self.database, None, [PRICES], [code]) if each.document is None
        ]
        # A year is one record, so it is fetched whole.
        year = (
            self.since.year
            if self.since
            else max((int(each.period) for each in held), default=FIRST_DAY.year)
        )
        last = (self.now.astimezone(ZoneInfo("Asia/Shanghai")) - timedelta(hours=_MARKET_CLOSED_HOUR)).date()
        if closes := await self.exchanges.closes(code, date(year, 1, 1), last):
            await funds.replace_fetched(
                self.database, _PRICES_SOURCE, list(market_records(Fund(code, prices=closes)))
            )
        yield f"closes up to {max(closes)}." if closes else "the source has no closes."

    async def filings(self, code: str) -> AsyncIterator[str]:
        marks = await funds.load(self.database, None, [_FETCHED, _LISTED], [code])
        done = {mark.period for mark in marks if mark.kind == _FETCHED}
        listed = next(
            (date.fromisoformat(mark.body) - _OVERLAP for mark in marks if mark.kind == _LISTED), None
        )
        today, failure = self.now.astimezone(ZoneInfo("Asia/Shanghai")).date(), None
        found = [
            each
            async for each in self.exchanges.announcements(code, self.since or listed or FIRST_DAY, today)
        ]
        for each in reversed(found):  # oldest first, so that a corrected report comes after the first
            if each.key in done or not _WANTED.search(each.title) or _UNWANTED.search(each.title):
                continue
            try:
                added = await self.library.add(
                    re.sub(r"[/\\]", " ", each.title) + ".pdf", await self.exchanges.file(each)
                )
                yield added.note.en if added.note else f"added {each.title}, which gave no figures."
            except UserError as error:  # it would be as unreadable the next time
                yield f"skipped: {error}"
            except SourceError as error:
                if failure:  # one missing file holds up no others, but two are the site's trouble
                    raise
                failure = error
                continue
            done.add(each.key)
            await self._mark(code, _FETCHED, each.key, each.title)
        if failure:
            raise failure
        if self.since is None or self.since <= (listed or FIRST_DAY):
            await self._mark(code, _LISTED, "", str(today))

    async def _mark(self, code: str, kind: str, key: str, body: str) -> None:
        await funds.replace_fetched(self.database, "sync", [NewRecord(code, kind, key, 0, body)])
