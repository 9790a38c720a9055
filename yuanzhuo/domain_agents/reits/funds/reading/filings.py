"""A file, or the text kept of one, to a Filing."""

from contextlib import suppress
from functools import partial

from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.fields import Unsuited
from yuanzhuo.domain_agents.reits.funds.filing import DIVIDEND, MONTHLY, Filing
from yuanzhuo.domain_agents.reits.funds.periods import Period
from yuanzhuo.domain_agents.reits.funds.reading.accounts import read_accounts
from yuanzhuo.domain_agents.reits.funds.reading.heading import read_heading
from yuanzhuo.domain_agents.reits.funds.reading.notices import read_dividend, read_monthly
from yuanzhuo.domain_agents.reits.funds.reading.operations import read_operations
from yuanzhuo.domain_agents.reits.readers.pages import Pages, read_pages
from yuanzhuo.domain_agents.reits.readers.report import report_in


def filing_in(file: str, pages: Pages) -> Filing:
    """Raises Unsuited for any other document."""
    filing = read_heading(file, pages)
    if filing.kind == DIVIDEND:
        read_dividend(pages, filing)
        if not filing.figures:
            raise Unsuited(
                f"{file} 是分红公告，但没能确定每份分红和除息日。",
                f"{file} is a dividend notice, but its amount and ex-date could not be read with certainty.",
            )
    elif filing.kind == MONTHLY:
        read_monthly(pages, filing)
    else:
        with suppress(Unsuited):
            filing.report = report_in(file, pages)
        filing.figures = read_accounts(pages, Period.parse(filing.period), filing.report)
        read_operations(pages, filing)
    return filing


def read_filing(file: Attachment) -> Filing:
    return read_pages(file, partial(filing_in, file.name))
