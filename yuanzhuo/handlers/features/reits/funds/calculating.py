"""How a named fund's stored figures reach the calculators."""

from collections.abc import Mapping

from yuanzhuo.domain_agents.reits.funds.held import Held
from yuanzhuo.domain_agents.reits.funds.holdings import CALCULATION, FIGURES
from yuanzhuo.domain_agents.reits.funds.periods import Period
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.storage.database import Database

CALCULATORS = frozenset({"yield", "pnav", "leverage", "distributable", "chart"})


async def held_for(
    database: Database, chat: str | None, name: str, typed: Mapping[str, object]
) -> Held | None:
    """None unless the calculator is given a fund, as `code`."""
    if name not in CALCULATORS or not typed.get("code"):
        return None
    store, given = FundStore(database, chat), str(typed["code"])
    directory = await store.directory()
    code = given if given.isdigit() else directory.resolve(given).codes[0]
    holdings = await store.holdings([code], (*FIGURES, CALCULATION))
    label = str(typed.get("report") or "")
    like = [
        each
        for each in holdings.periods(code)
        if label and not label[0].isdigit() and str(each).endswith(label)
    ]
    return Held(code, max(like) if like else Period.parse(label) if label else None, holdings)
