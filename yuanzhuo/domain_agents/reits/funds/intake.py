"""A file to the records that are kept of it, with a line that tells its sender what was read."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text, normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.funds.filing import DIVIDEND, Filing
from yuanzhuo.domain_agents.reits.funds.names import CODE, Directory
from yuanzhuo.domain_agents.reits.funds.reading.filings import filing_in, read_filing
from yuanzhuo.domain_agents.reits.funds.reading.heading import NoFiling
from yuanzhuo.domain_agents.reits.funds.stored_figures import filing_records, market_records
from yuanzhuo.domain_agents.reits.readers.cells import Grid, read_grids
from yuanzhuo.domain_agents.reits.readers.pages import Pages, unread_picture
from yuanzhuo.domain_agents.reits.readers.prices import Fund, read_funds
from yuanzhuo.library.documents import Document
from yuanzhuo.library.tables import TABLE_SUFFIXES
from yuanzhuo.storage.funds_rows import NewRecord

_NOTES = 3


class Extract(NamedTuple):
    records: list[NewRecord]
    note: Text | None = None


def _joined(lines: Sequence[Text]) -> Text | None:
    return Text("\n".join(each.zh for each in lines), "\n".join(each.en for each in lines)) if lines else None


def _of_filing(filing: Filing) -> Extract:
    fund, count = f"{filing.code} {filing.names[0] if filing.names else ''}".strip(), len(filing.figures)
    count += sum(map(len, filing.assets.values()))
    if filing.kind == DIVIDEND:
        paid = f"{filing.figures['dividend'].value.normalize():f}"
        note = Text(
            f"已记下 {fund} 的分红：每份 {paid} 元，{filing.ex_date} 除息。",
            f"Kept a dividend of {fund}: {paid} yuan a unit, ex {filing.ex_date}.",
        )
    else:
        note = Text(
            f"已读出 {fund} {filing.period} 的 {count} 项数据（/funds {filing.code}）。",
            f"Read {count} figure(s) of {fund} for {filing.period} (/funds {filing.code}).",
        )
    return Extract(list(filing_records(filing)), note)


def _code_of(fund: Fund, file: str, directory: Directory) -> str:
    """The table may give a name for a code, or leave both to the file's name."""
    if fund.code.isdigit():
        return fund.code if fund.code in directory.funds or re.fullmatch(CODE, fund.code) else ""
    codes = {code for each in directory.mentions(normalise(fund.code or file)) for code in each.codes}
    # 顺丰控股 is a share, and not the fund that is also called 顺丰.
    is_fund = len(codes) == 1 and any(
        "reit" in text or directory[code].name.lower().removesuffix("reit") in text
        for code in codes
        for text in [normalise(fund.code or file)]
    )
    return codes.pop() if is_fund else ""


def _of_tables(file: str, sheets: Sequence[Grid], directory: Directory) -> Extract:
    found = [fund for fund in read_funds(file, sheets) if fund.prices or fund.dividends]
    for fund in found:
        fund.code = _code_of(fund, file, directory)
    funds = [fund for fund in found if fund.code]
    if not funds:
        nameless = Text(
            "看不出是哪只公募 REITs 的行情，没有记下。请加一列代码，或把代码写进文件名。",
            "These prices were not kept, as they name no public REIT. Add a column of codes, or put one "
            "in the file's name.",
        )
        return Extract([], nameless if found else None)
    whose = (
        Text(funds[0].code, funds[0].code)
        if len(funds) == 1
        else Text(f"{len(funds)} 只 REITs", f"{len(funds)} funds")
    )
    lines = [
        Text(
            f"已记下 {whose.zh} 的 {len(days):,} {zh}（{min(days)} ~ {max(days)}）。",
            f"Kept {len(days):,} {en} of {whose.en} ({min(days)} ~ {max(days)}).",
        )
        for days, zh, en in (
            ([day for fund in funds for day in fund.prices], "个收盘价", "close(s)"),
            ([day for fund in funds for day in fund.dividends], "笔分红", "dividend(s)"),
        )
        if days
    ]
    lines += [note for fund in funds if (note := fund.blanks_note)][:_NOTES]
    if others := len(found) - len(funds):
        lines.append(
            Text(
                f"另有 {others} 个代码或名称不是公募 REITs，没有记下。",
                f"{others} other(s) are no public REIT, and were not kept.",
            )
        )
    return Extract([record for fund in funds for record in market_records(fund)], _joined(lines))


def _refused(error: UserError) -> Extract:
    return Extract([], Text(f"没有记下基金数据：{error.zh}", f"No figures were kept: {error.en}"))


def extract(file: Attachment, directory: Directory, is_filing: bool) -> Extract:
    """Raises nothing for a bad file: the note says why it gave no records."""
    try:
        return (
            _of_filing(read_filing(file)) if is_filing else _of_tables(file.name, read_grids(file), directory)
        )
    except UserError as error:
        return Extract([]) if isinstance(error, NoFiling) else _refused(error)


def extract_stored(file: str, document: Document, directory: Directory, is_filing: bool) -> Extract:
    """From the library's text of a file whose bytes were not kept."""
    try:
        if any(passage.ocr for passage in document.passages):
            raise unread_picture(file)
        if is_filing:
            filing = filing_in(file, _stored_pages(document))
            if filing.report and not filing.report.bridge.ties:
                filing.report = None  # the fault is likelier the stored text's than the report's
            return _of_filing(filing)
        lines = [line for passage in document.passages for line in passage.text.split("\n")]
        split = r" ?\| ?" if PurePath(file).suffix.lower() in TABLE_SUFFIXES else r"\s+"
        rows = [re.split(split, line.strip()) for line in lines]
        width = max(map(len, rows))
        return _of_tables(file, [Grid("", [row + [""] * (width - len(row)) for row in rows])], directory)
    except UserError as error:
        return Extract([]) if isinstance(error, NoFiling) else _refused(error)


def _stored_pages(document: Document) -> Pages:
    """A passage is placed on the page where it starts, under those of its headings that are new."""
    pages, above = [""] * (document.pages or 1), tuple[str, ...]()
    for page, passages in groupby(document.passages, lambda passage: passage.page or 1):
        for passage in passages:
            lines = [*(each for each in passage.headings if each not in above), passage.text]
            pages[page - 1] += "\n".join(lines).replace(" | ", " ") + "\n"
            above = passage.headings
    pages[0] = f"{document.title}\n{pages[0]}"
    return Pages(pages, numbered=bool(document.pages))
