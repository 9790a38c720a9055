"""Reading a file's figures as it enters the library, or later from the text that the library kept."""

import re
from collections.abc import AsyncIterator, Callable
from pathlib import PurePath
from typing import TYPE_CHECKING, TypeVarTuple

from anyio import BrokenWorkerProcess

from yuanzhuo.core.language import Text, normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.core.offload import in_process
from yuanzhuo.library.documents import Entry
from yuanzhuo.library.tables import TABLE_SUFFIXES
from yuanzhuo.storage import funds
from yuanzhuo.storage.database import Database

if TYPE_CHECKING:
    from yuanzhuo.domain_agents.reits.funds.intake import Extract
    from yuanzhuo.library.library import Library

Args = TypeVarTuple("Args")

_OPENING_PASSAGES = 4
_FILING = re.compile(r"(?s)(?=.*(?:证券投资|信托)基金)(?=.*(?:[度期]报告|[运经]营|车流量|收益分配|分红))")
# Rules talk of funds and their reports too. Their titles tell them apart.
_RULE = re.compile(r"办法|指引|格式文本|证监会关于|有关工作的通知")
_MARKET = re.compile(
    r"(?s)(?=.*(?:收盘|价格|市价|最新价|分[红派]|派[息现]|红利|close|price|div|dpu))(?=.*(?:日|时间|date"
    r"|day|20\d\d[-/]))"
)
_TOO_HEAVY = Text(
    "文件过于复杂，没有读出基金数据。", "The file is too complex to read a fund's figures from."
)


async def _is_filing(database: Database, document: int, file: str, title: str = "") -> bool | None:
    """False for a table of prices or dividends, and None for what is not worth a second reading."""
    opening = "".join(normalise(title + await funds.opening(database, document, _OPENING_PASSAGES)).split())
    suffix = PurePath(file).suffix.lower()
    if suffix not in TABLE_SUFFIXES and _FILING.match(opening):
        return None if _RULE.search(title) else True
    return False if suffix in {*TABLE_SUFFIXES, ".txt"} and _MARKET.match(opening) else None


async def _keep(
    database: Database, document: int, file: str, read: "Callable[[*Args], Extract]", *args: *Args
) -> Text | None:
    try:
        records, note = await in_process(read, *args)
    except (TimeoutError, MemoryError, BrokenWorkerProcess):
        return _TOO_HEAVY
    if records:
        await funds.replace(database, document, file, records)
    return note


async def keep_figures(database: Database, entry: Entry, data: bytes) -> Text | None:
    """The library's `after_add`. Gives what the sender should be told."""
    is_filing = await _is_filing(database, entry.id, entry.file, entry.title)
    if is_filing is None:
        return None
    from yuanzhuo.domain_agents.reits.funds.intake import extract
    from yuanzhuo.handlers.features.reits.funds.store import FundStore

    directory = await FundStore(database, entry.chat).directory()
    return await _keep(
        database, entry.id, entry.file, extract, Attachment(entry.file, data), directory, is_filing
    )


async def scan(database: Database, library: "Library") -> AsyncIterator[tuple[funds.Unread, Text]]:
    """Every chat's documents that have no figures yet: from the file, where a chat still has it."""
    from yuanzhuo.domain_agents.reits.funds.intake import extract, extract_stored
    from yuanzhuo.handlers.features.reits.funds.store import FundStore

    for each in await funds.unread(database):
        is_filing = await _is_filing(database, each.document, each.file, each.title)
        if is_filing is None:
            continue
        directory = await FundStore(database, each.chat).directory()
        if data := await funds.original(database, each):
            note = await _keep(
                database, each.document, each.file, extract, Attachment(each.file, data), directory, is_filing
            )
        else:
            document = await library.read(each.document, each.chat)
            note = await _keep(
                database, each.document, each.file, extract_stored, each.file, document, directory, is_filing
            )
        if note:
            yield each, note
