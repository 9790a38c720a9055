"""Whether net profit and the distributable amount are read to the fen, and tie.

The real reports are the two that the reader was written against. The synthetic ones vary the layout in
the ways that `tests/support/reports.py` lists, so they show that those ways are handled, and no more.
Pass further reports as arguments to see how each is read.
"""

import sys
from decimal import Decimal
from pathlib import Path

from tests.support import reports
from tests.support.shared import SHARED
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.readers.bridge import Bridge
from yuanzhuo.domain_agents.reits.readers.report import parse_report, read_report

PRINTED = {
    "quarterly_180201_2026Q2.pdf": (Decimal("30320969.94"), Decimal("99170151.59")),
    "quarterly_508001_2026Q2.pdf": (Decimal("-4767574.43"), Decimal("54047642.38")),
}
SEEDS = range(100_000, 102_000)  # none of which the tests use


def of_file(path: Path) -> Bridge:
    return read_report(Attachment(path.name, path.read_bytes())).bridge


def is_exact(bridge: Bridge, net_profit: Decimal, total: Decimal, ties: bool = True) -> bool:
    return (bridge.to_ebitda[0].amount, bridge.printed_total, bridge.ties) == (net_profit, total, ties)


def synthetic(wrong_by: Decimal) -> list[bool]:
    results = []
    for sample in (reports.sample(seed, wrong_by) for seed in SEEDS):
        try:
            bridge = parse_report("sample", sample.pages).bridge
            results.append(is_exact(bridge, sample.net_profit, sample.total, ties=not wrong_by))
        except UserError:
            results.append(False)
    return results


def report(name: str, results: list[bool]) -> bool:
    print(f"{name}: {sum(results)} of {len(results)}; target all: {'met' if all(results) else 'missed'}")
    return all(results)


def main() -> None:
    met = []
    if SHARED.is_dir():
        real = [is_exact(of_file(SHARED / "reits/filings" / name), *pair) for name, pair in PRINTED.items()]
        met.append(report("Real reports, exact and tied", real))
    else:
        print("Real reports skipped: they need the ../shared reference folder.")
    met.append(report("Synthetic layouts, exact and tied", synthetic(Decimal(0))))
    met.append(report("Synthetic layouts with a total one fen out, caught", synthetic(Decimal("0.01"))))
    for path in map(Path, sys.argv[1:]):
        bridge = of_file(path)
        print(f"{path.name}: {bridge.to_ebitda[0].amount}, {bridge.printed_total}, ties: {bridge.ties}")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
