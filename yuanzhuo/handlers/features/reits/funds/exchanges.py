"""The public sites' announcements and closes. This has never been run against the sites themselves."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

import aiohttp
import orjson

from yuanzhuo.config.funds import FundsSettings
from yuanzhuo.core.retrying import Backoff, retry
from yuanzhuo.library.limits import MAX_FILE_BYTES

_PAGE = 50
_MOST_PAGES = 100
_TRIES = 3
_BACK_OFF = 6  # times the usual pause, after a first failure


class SourceError(Exception):
    """A site is down, refuses us, or answers in a form that we do not know."""


class Announcement(NamedTuple):
    title: str
    url: str
    key: str  # the same wherever the site's address is set to be


@contextmanager
def _known_form(site: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        raise SourceError(f"{site} answered in an unknown form") from None


def _is_shanghai(code: str) -> bool:
    return code.startswith("5")


class _PassingError(SourceError):
    """Worth another try."""


class Exchanges:
    """One request at a time, with a pause before each. No host is called but those in the settings."""

    def __init__(self, session: aiohttp.ClientSession, settings: FundsSettings) -> None:
        self._session, self._settings, self._has_begun = session, settings, False

    async def _fetch(self, method: str, url: str, **request: Any) -> bytes:
        site, pause = urlsplit(url).hostname, self._settings.pause_seconds
        referer = self._settings.szse if url.startswith(self._settings.szse) else self._settings.sse_files
        headers = {"Referer": f"{referer}/", "User-Agent": "Mozilla/5.0 (compatible; yuanzhuo)"}

        async def once(_: int) -> bytes:
            try:
                async with self._session.request(
                    method, url, headers=headers, allow_redirects=False, **request
                ) as reply:
                    if reply.status == 200:
                        return await _body(reply)
                    fault = _PassingError if reply.status >= 500 or reply.status == 429 else SourceError
                    raise fault(f"{site} answered {reply.status}")
            except (aiohttp.ClientError, TimeoutError) as error:
                raise _PassingError(f"{site} could not be reached ({type(error).__name__})") from None

        await asyncio.sleep(pause * self._has_begun)
        self._has_begun = True
        return await retry(
            once,
            when=lambda error: isinstance(error, _PassingError),
            attempts=_TRIES,
            backoff=Backoff(pause * _BACK_OFF, longest=2 * pause * _BACK_OFF),
        )

    async def file(self, announcement: Announcement) -> bytes:
        data = await self._fetch("GET", announcement.url)
        if b"%PDF" not in data[:1024]:
            raise SourceError(f"{announcement.title} came as something other than a PDF")
        return data

    async def announcements(self, code: str, start: date, end: date) -> AsyncIterator[Announcement]:
        for page in itertools.count(1):
            found, pages = await (self._shanghai if _is_shanghai(code) else self._shenzhen)(
                code, start, end, page
            )
            for each in found:
                yield each
            if page >= pages or not found:
                return
            if page == _MOST_PAGES:
                raise SourceError(f"the list of announcements goes on past {_MOST_PAGES} pages")

    async def _shanghai(self, code: str, start: date, end: date, page: int) -> tuple[list[Announcement], int]:
        paging = {"pageSize": _PAGE, "pageNo": page, "beginPage": page, "endPage": page, "cacheSize": 1}
        form = {
            "sqlId": "REITS_BULLETIN",
            "isPagination": "true",
            "fundCode": code,
            "startDate": start,
            "endDate": end,
        }
        form |= {f"pageHelp.{key}": value for key, value in paging.items()}
        url = f"{self._settings.sse_list}/commonSoaQuery.do"
        body = await self._fetch("POST", url, data={key: str(value) for key, value in form.items()})
        with _known_form("The Shanghai exchange"):
            reply = orjson.loads(body)
            if reply.get("success") == "false":
                raise SourceError("the Shanghai exchange refused the query")
            paths = [
                (row["title"], urlsplit(row["url"]).path.lstrip("/"))
                for row in reply["pageHelp"]["data"] or ()
            ]
            found = [
                Announcement(title.strip(), f"{self._settings.sse_files}/{path}", path)
                for title, path in paths
            ]
            return found, int(reply["pageHelp"].get("pageCount") or 0)

    async def _shenzhen(self, code: str, start: date, end: date, page: int) -> tuple[list[Announcement], int]:
        query = {"channelCode": ["reits-xxpl"], "stock": [code], "seDate": [str(start), str(end)]}
        url = f"{self._settings.szse}/api/disc/announcement/annList"
        body = await self._fetch("POST", url, json=query | {"pageSize": _PAGE, "pageNum": page})
        with _known_form("The Shenzhen exchange"):
            reply, download = orjson.loads(body), f"{self._settings.szse}/api/disc/info/download?id="
            rows = [(row["title"].strip(), quote(str(row["id"]), safe="")) for row in reply["data"] or ()]
            return [Announcement(title, download + key, key) for title, key in rows], -(
                -int(reply["announceCount"]) // _PAGE
            )

    async def closes(self, code: str, start: date, end: date) -> dict[date, Decimal]:
        """Unadjusted: `fqt=0`."""
        query = {
            "secid": f"{int(_is_shanghai(code))}.{code}", "klt": "101", "fqt": "0",
            "beg": f"{start:%Y%m%d}", "end": f"{end:%Y%m%d}",
            "fields1": "f1,f2,f3", "fields2": "f51,f52,f53,f54,f55,f56,f57",
        }  # fmt: skip
        body = await self._fetch("GET", f"{self._settings.prices}/api/qt/stock/kline/get", params=query)
        with _known_form("The source of prices"):
            lines = [line.split(",") for line in (orjson.loads(body)["data"] or {"klines": []})["klines"]]
            closes = {date.fromisoformat(cells[0]): Decimal(cells[2]) for cells in lines}
            return {day: close for day, close in closes.items() if start <= day <= end and 0 < close < 10**6}


async def _body(reply: aiohttp.ClientResponse) -> bytes:
    data = bytearray()
    async for chunk in reply.content.iter_any():
        data += chunk
        if len(data) > MAX_FILE_BYTES:
            raise SourceError(f"{reply.url.host} sent more than the largest file that can be read")
    return bytes(data)
