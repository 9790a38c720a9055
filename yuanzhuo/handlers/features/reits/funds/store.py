"""The funds as one chat sees them. With `chat=None`, what all chats share: the console's and MCP's view."""

from collections.abc import Collection, Mapping

from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.reits.funds.filing import DIVIDEND, REPORT
from yuanzhuo.domain_agents.reits.funds.names import Directory
from yuanzhuo.domain_agents.reits.funds.question import Question
from yuanzhuo.domain_agents.reits.funds.stored_figures import (
    DIVIDENDS,
    FIGURES,
    NAMES,
    PRICES,
    Holdings,
    directory_of,
)
from yuanzhuo.domain_agents.reits.funds.views.answer import answer
from yuanzhuo.domain_agents.reits.funds.views.scope import codes_to_load
from yuanzhuo.domain_agents.reits.funds.views.table import Table
from yuanzhuo.storage import funds
from yuanzhuo.storage.database import Database

# Enough for the last balance sheet, and for the last close and dividend of before a year ago.
_COMPARABLES_MONTHS = {REPORT: 12, PRICES: 24, DIVIDENDS: 24, DIVIDEND: 36}


class FundStore:
    """Made for one question, and then dropped."""

    def __init__(self, database: Database, chat: str | None) -> None:
        self._database, self._chat = database, chat
        self._directory: Directory | None = None

    async def directory(self) -> Directory:
        if self._directory is None:
            self._directory = directory_of(await funds.distinct_bodies(self._database, self._chat, NAMES))
        return self._directory

    async def codes(self) -> list[str]:
        """The funds of which any figure is held."""
        return await funds.codes(self._database, self._chat, FIGURES)

    async def holdings(
        self,
        codes: Collection[str] | None = None,
        kinds: Collection[str] = FIGURES,
        last_months: Mapping[str, int] | None = None,
    ) -> Holdings:
        """Of these funds, or of all. `points`, `changes` and `comparables` work on it, and return data."""
        records = await funds.load(self._database, self._chat, kinds, codes, last_months)
        return Holdings(await self.directory(), records)

    async def answer(self, question: Question, lang: Lang = Lang.ZH) -> Table:
        codes = codes_to_load(question, await self.directory())
        is_current = question.view == "comparables" and not question.day and not question.periods
        holdings = await (
            self.holdings(codes, _COMPARABLES_MONTHS, _COMPARABLES_MONTHS)
            if is_current
            else self.holdings(codes)
        )
        return answer(question, holdings, lang)
