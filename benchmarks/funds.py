"""How well and how fast funds' reports are read, and how a table of comparables grows with the funds.

The reports of six funds were kept aside while the reader was written, and are counted apart.
Pass --reading or --comparables to run one half.
"""

import asyncio
import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from statistics import median

import pypdfium2

from tests.support.filings import report
from tests.support.group import Group
from tests.support.shared import SHARED
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.funds.question import Question
from yuanzhuo.domain_agents.reits.funds.reading.filings import read_filing
from yuanzhuo.domain_agents.reits.funds.stored_figures import filing_records, market_records
from yuanzhuo.domain_agents.reits.readers.prices import Fund
from yuanzhuo.handlers.features.reits.funds.store import FundStore
from yuanzhuo.storage import funds

KEPT_ASIDE = ("180203", "180301", "180801", "508027", "508033", "508088")
YEARS = range(2022, 2027)
ROUNDS = 21


def verdict(name: str, measured: str, target: str, met: bool) -> bool:
    print(f"{name}: {measured}; target {target}: {'met' if met else 'missed'}")
    return met


def text_seconds(data: bytes) -> float:
    start = time.process_time()
    with pypdfium2.PdfDocument(data) as document:
        for page in document:
            page.get_textpage().get_text_range()
    return time.process_time() - start


def reading() -> list[bool]:
    counts = {"Reports read while writing": Counter[str](), "Reports kept aside": Counter[str]()}
    ours, peers = [], []
    lines = [json.loads(line) for line in (SHARED / "reits/reports.jsonl").read_text("utf-8").splitlines()]
    for line in lines:
        count, data = (
            [*counts.values()][line["code"] in KEPT_ASIDE],
            (SHARED / "reits/reports" / line["file"]).read_bytes(),
        )
        peers.append(text_seconds(data))
        start = time.process_time()
        try:
            filing = read_filing(Attachment("report.pdf", data))
        except UserError:
            filing = None
        ours.append(time.process_time() - start)
        count.update(
            reports=1, named=bool(filing and (filing.code, filing.period) == (line["code"], line["period"]))
        )
        count.update(
            tied=bool(filing and filing.report and filing.report.bridge.ties),
            periodic="-" not in line["period"],
        )
        for key, value in line["figures"].items():
            found = filing.figures.get(key) if filing else None
            outcome = (
                "absent" if found is None else "right" if found.value == Decimal(str(value)) else "wrong"
            )
            count.update(["figures", outcome])
            if outcome != "right":
                print(f"  {line['file']} {key}: {outcome}")
    met = []
    for name, n in counts.items():
        met += [
            verdict(
                f"{name}, fund and period",
                f"{n['named']} of {n['reports']}",
                "99%",
                n["named"] >= 0.99 * n["reports"],
            ),
            verdict(
                f"{name}, figures right",
                f"{n['right']} of {n['figures']}",
                "98%",
                n["right"] >= 0.98 * n["figures"],
            ),
            verdict(
                f"{name}, figures wrong", str(n["wrong"]), "at most 0.5%", n["wrong"] <= 0.005 * n["figures"]
            ),
        ]
        print(f"{name}, calculation ties: {n['tied']} of {n['periodic']}")
    ratio, ratios = sum(ours) / sum(peers), [a / b for a, b in zip(ours, peers, strict=True)]
    measured = (
        f"{ratio:.2f} ({sum(ours):.1f} s of CPU); for one report, median {median(ratios):.2f}, worst "
        f"{max(ratios):.2f}"
    )
    return [*met, verdict("Time to read, to pypdfium2's for the text", measured, "at most 3", ratio <= 3)]


async def fill(group: Group, count: int) -> None:
    """Each fund has 20 quarters, their half-year and annual reports, daily closes and quarterly dividends."""
    periods = [f"{year}{part}" for year in YEARS for part in ("Q1", "Q2", "H1", "Q3", "Q4", "")]
    filings = [read_filing(Attachment(*report(period=period))) for period in periods]
    days = [
        day for n in range(365 * len(YEARS)) if (day := date(YEARS[0], 1, 1) + timedelta(n)).weekday() < 5
    ]
    for code in map(str, range(508700, 508700 + count)):
        market = Fund(
            code, "", dict.fromkeys(days, Decimal("3.456")), dict.fromkeys(days[::65], Decimal("0.04"))
        )
        own = [replace(each, code=code, names=[f"示例{code}REIT"]) for each in filings]
        records = [*market_records(market), *(record for each in own for record in filing_records(each))]
        added = await group.panel.services.library.add(f"{code}.md", code.encode())
        await funds.replace(group.database, added.entry.id, added.entry.file, records)


async def seconds(work: Callable[[], Awaitable[object]]) -> float:
    start = time.process_time()
    await work()
    return time.process_time() - start


async def comparables(folder: Path) -> list[bool]:
    question = Question(view="comparables", type="logistics")
    async with Group(data_dir=folder / "10") as few, Group(data_dir=folder / "100") as many:
        times: dict[tuple[str, Group], list[float]] = {}
        for group, count in ((few, 10), (many, 100)):
            await fill(group, count)
            table = await FundStore(group.database, None).answer(question)
            assert len(table.points) == count * 6, "every cell is worked out"
        for group in [few, many] * ROUNDS:

            async def query(group: Group = group) -> str:
                return (await FundStore(group.database, None).answer(question)).text(whole=True)

            async def in_chat(group: Group = group) -> None:
                assert "中位数" in (await group.send("/funds 仓储物流 可比")).text

            for name, work in (("the query and its text", query), ("a chat's whole turn", in_chat)):
                times.setdefault((name, group), []).append(await seconds(work))
    met = []
    for name in dict.fromkeys(name for name, _ in times):
        small, large = (median(times[name, group]) * 1000 for group in (few, many))
        measured = f"{large / small:.2f} ({large:.1f} ms to {small:.1f} ms)"
        met.append(
            verdict(f"Comparables of 100 funds to 10, {name}", measured, "at most 5", large <= 5 * small)
        )
    return met


def main() -> None:
    met = []
    if "--comparables" not in sys.argv and SHARED.is_dir():
        met += reading()
    else:
        print("Reading skipped. It needs the ../shared reference folder.")
    if "--reading" not in sys.argv:
        with tempfile.TemporaryDirectory() as folder:
            met += asyncio.run(comparables(Path(folder)))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
