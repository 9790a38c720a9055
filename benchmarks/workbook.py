"""A what-if on 50,000 formulas, against the engine's own loading and recalculating of them."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import ironcalc
import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from benchmarks.bots import verdict
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.domain_agents.reits.workbook.plain_words import respond

LEASES, YEARS, RUNS = 1250, 40, 7


def write(path):
    with xlsxwriter.Workbook(path) as book:
        inputs, leases = book.add_worksheet("假设"), book.add_worksheet("租约")
        for row, cells in enumerate([("出租率", 0.9), ("租金增长率", 0.02), ("折现率", 0.07)]):
            inputs.write_row(row, 0, cells)
        leases.write_row(0, 0, ["租户", "年租金", *(f"{2027 + year}E" for year in range(YEARS))])
        total = 0
        for row in range(1, LEASES + 1):
            leases.write_row(row, 0, [f"租户{row}", row])
            for year in range(YEARS):
                formula = (
                    f"={xl_rowcol_to_cell(row, 1)}*假设!$B$1*(1+假设!$B$2)^{year}/(1+假设!$B$3)^{year + 1}"
                )
                value = row * 0.9 * 1.02**year / 1.07 ** (year + 1)
                leases.write_formula(row, 2 + year, formula, None, value)
                total += value
        inputs.write("A5", "估值")
        inputs.write_formula("B5", f"=SUM(租约!C2:{xl_rowcol_to_cell(LEASES, YEARS + 1)})", None, total)
    return total


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.xlsx")
        total, file = write(path), Attachment(path.name, path.read_bytes())

        def ours():
            answer, _ = respond(file, "出租率降到81%估值多少", None, True, Lang.ZH)
            assert abs(answer.data["results"][0]["new"] / total - 0.9) < 1e-9

        def peer():
            ironcalc.load_from_xlsx(str(path), "en", "UTC", "en").evaluate()

        pairs = [(seconds(ours), seconds(peer)) for _ in range(RUNS)]
    mine, theirs = map(statistics.median, zip(*pairs, strict=True))
    figure = f"{mine / theirs:.2f} times ({mine:.2f} s against {theirs:.2f} s)"
    return verdict("a what-if against the engine alone", figure, "at most 2", mine <= 2 * theirs)


if __name__ == "__main__":
    sys.exit(not main())
