"""From users' files, traces or tables alike, to a fitted profile for each side."""

from collections.abc import Iterable

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.negotiation.export import load_traces
from yuanzhuo.domain_agents.negotiation.fitting import Evidence, Fit, fit
from yuanzhuo.domain_agents.negotiation.offer_table import read_offers
from yuanzhuo.domain_agents.negotiation.state import BUYER, SELLER
from yuanzhuo.library.plaintext import decode

MAX_HISTORY_BYTES = 64 * 1024 * 1024


def fit_files(
    files: Iterable[tuple[str, bytes]], side: int | None = None, rounds: int | None = None
) -> dict[int, Fit]:
    """Fits `side`, or else each side that made enough offers. `files` are names and contents."""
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
            table, skipped = read_offers(name, data, rounds)
            notes += skipped
            for n, known in evidence.items():
                known.series += table.get(n, [])
    enough = {n: known for n, known in evidence.items() if any(len(s.points()) >= 3 for s in known.series)}
    return {n: fit(known)._replace(notes=notes) for n, known in (enough or evidence).items()}
