"""From users' files, be they traces, tables or dialogues, to a fitted profile for each side."""

from collections.abc import Iterable

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.figures import trimmed
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.negotiation.catalog import shipped
from yuanzhuo.domain_agents.negotiation.export import load_traces
from yuanzhuo.domain_agents.negotiation.fitting import Evidence, Fit, fit
from yuanzhuo.domain_agents.negotiation.offer_table import read_offers
from yuanzhuo.domain_agents.negotiation.scenario import Scenario
from yuanzhuo.domain_agents.negotiation.state import BUYER, SELLER
from yuanzhuo.library.plaintext import decode

MAX_HISTORY_BYTES = 64 * 1024 * 1024


def fit_files(
    files: Iterable[tuple[str, bytes]],
    side: int | None = None,
    rounds: int | None = None,
    scenarios: Iterable[Scenario] = (),
) -> dict[int, Fit]:
    """Fits `side`, or else each side that made enough offers. `files` are names and contents.

    A side may go by its name in a shipped scenario, or in one of `scenarios`.
    """
    known_scenarios = (*shipped().values(), *scenarios)
    names = {name: n for each in known_scenarios for n in (SELLER, BUYER) for name in each.side_names(n)}
    found: dict[int, tuple[float, ...]] = {SELLER: (), BUYER: ()}
    evidence = {n: Evidence() for n in (SELLER, BUYER) if side in (None, n)}
    notes: tuple[Text, ...] = ()
    for name, data in files:
        if len(data) > MAX_HISTORY_BYTES:
            raise UserError(f"{name} 超过 64 MB。", f"{name} is larger than 64 MB.")
        if name.lower().endswith((".json", ".jsonl")) or data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
            for trace in load_traces(name, decode(data)):
                for n, known in evidence.items():
                    known.add_trace(trace, n)
        else:
            table, skipped, spoken = read_offers(name, data, rounds, names)
            notes += skipped
            for n, known in evidence.items():
                known.series += table.get(n, [])
                found[n] += tuple(price for one in table.get(n, []) for _, price in one.offers if spoken)
    enough = {n: known for n, known in evidence.items() if any(len(s.points()) >= 3 for s in known.series)}
    if not enough and any(found.values()):
        listed = ", ".join(trimmed(price) for prices in found.values() for price in prices[:20])
        raise UserError(
            f"只找到这些报价：{listed}。要拟合，同一方至少要有 3 个不同的报价。",
            f"Only these offers were found: {listed}. A fit needs 3 different prices from one side.",
        )
    return {n: fit(known)._replace(notes=notes, found=found[n]) for n, known in (enough or evidence).items()}
