"""Synthetic quarterly reports, laid out in the many ways in which managers print the same table."""

import io
import random
from decimal import Decimal
from typing import NamedTuple

HEADER = "示例产业园封闭式基础设施证券投资基金2026年第2季度报告"
ADDITIONS = [
    "期初现金余额",
    "取得借款收到的本金",
    "应收和应付项目的变动",
    "不动产项目资产减值准备的变动",
    "上期未分配的可供分配金额",
]
DEDUCTIONS = [
    "当期购买不动产项目等资本性支出",
    "支付的利息及所得税费用",
    "偿还借款本金支付的现金",
    "未来合理相关支出预留，"
    "包括重大资本性支出（如固定资产正常更新、大修、改造等）、未来1年内的债务利息、运营费用等",
    "其他可能的调整项",
]
PARTS = ["预留的运营费用", "预留的管理费及托管费", "待缴税金"]
REMARKS = [
    "注1",
    "详见3.3.5",
    "含2025年度税款\n1,234,567.89 元",
    "较上年增加12.50%",
    "其中利息 4,000,000.00 元",
    "注：见下文",
]
NUMBERINGS = ["", "{}.", "{}. ", "{}、", "{}-", "（{}）", "{} "]


class Sample(NamedTuple):
    pages: list[str]
    net_profit: Decimal
    total: Decimal


def _money(rng, digits=9):
    return Decimal(rng.randrange(10**4, 10 ** rng.randint(6, digits + 2))) / 100


def _section(rng, title, labels, numbering, sign):
    """Rows as printed, and the sum of their amounts. `sign` is how this section prints them."""
    rows, total = [], Decimal(0)
    for number, label in enumerate(rng.sample(labels, rng.randint(1, len(labels))), 1):
        parts = [_money(rng) for _ in PARTS[: rng.choice([0, 0, 0, 2, 3])]]
        amount = sum(parts) if parts else rng.choice([_money(rng)] * 4 + [Decimal(0)])
        rows.append((numbering.format(number) + label, amount * sign))
        total += amount
        style = rng.choice(["其中", "部分", "编号"])
        for n, (name, part) in enumerate(zip(PARTS, parts[:-1] if style == "部分" else parts, strict=False)):
            prefix = (
                f"{number}.{n + 1} "
                if style == "编号"
                else "其中：" * (n == 0 or (not numbering and style == "部分"))
            )
            rows.append((prefix + name, part * sign))
    subtotal = rng.choice(["", "", "after", "on the heading"])
    heading = (title, total * sign if subtotal == "on the heading" else None)
    return [heading, *rows] + [(rng.choice(["小计", f"{title}合计"]), total * sign)] * (
        subtotal == "after"
    ), total


def table(rng):
    """The rows, the net profit and the distributable amount."""
    profit = _money(rng) * rng.choice([1, -1])
    backs = [_money(rng), rng.choice([Decimal(0), _money(rng)]), _money(rng, 6) * rng.choice([1, 0, -1])]
    numbering, ebitda = rng.choice(NUMBERINGS), profit + sum(backs)
    added, plus = _section(rng, "调增项", ADDITIONS, numbering, 1) if rng.random() < 0.8 else ([], 0)
    taken, minus = _section(rng, "调减项", DEDUCTIONS, numbering, rng.choice([1, -1, -1]))
    rows = [
        ("本期合并净利润", profit),
        *zip(["本期折旧和摊销", "本期利息支出", "本期所得税费用"], backs, strict=True),
        (rng.choice(["本期息税折旧及摊销前利润", "本期税息折旧及摊销前利润（EBITDA）"]), ebitda),
        *added,
        *taken,
        ("本期可供分配金额", ebitda + plus - minus),
    ]
    return rows, profit, rows[-1][1]


def _printer(rng):
    width, gap = rng.choice([11, 14, 18, 99]), rng.choice([" ", " ", "\n"])
    nil, minus = (
        rng.choice(["-", "-", "—", "0.00", "--"]),
        rng.choice(["-{}", "-{}", "－{}", "({})", "-\n{}"]),
    )
    blank, remarks, narrow = rng.choice(["", " -"]), rng.random() < 0.4, rng.random() < 0.2

    def printed(label, amount):
        lines = [label[at : at + width] for at in range(0, len(label), width)]
        if amount is None:
            return "\n".join(lines)
        digits = f"{abs(amount):,.2f}"
        if narrow and len(digits) > 11:
            digits = f"{digits[:11]}\n{digits[11:]}"
        cell = nil if not amount else minus.format(digits) if amount < 0 else digits
        remark = gap + rng.choice(REMARKS) if remarks and rng.random() < 0.4 else blank
        return "\n".join(lines) + ("\n" if len(lines) > 1 else gap) + cell + remark

    return printed


def sample(seed, wrong_by=Decimal(0)):
    """`wrong_by` is added to the printed total, so that the report does not tie."""
    rng = random.Random(seed)
    rows, profit, total = table(rng)
    rows[-1] = (rows[-1][0], total + wrong_by)
    printed = _printer(rng)
    lines = [printed(*row) for row in rows]
    cut, columns = rng.randrange(1, len(lines) + 1), "项目 金额 备注"
    first = [
        "本报告期自2026年4月1日起至2026年6月30日止。"
        "\n基金主代码 508999\n报告期末基金份额总额 500,000,000.00份",
        f"3.1 主要财务指标\n1.本期收入 98,765,432.10\n2.本期净利润 {profit:,.2f}\n3.3.1 "
        "本报告期的可供分配金额",
        f"期间 可供分配金额 单位可供分配金额 备注\n本期 {total:,.2f} 0.1000\n本年累计 88,888,888.88 0.1778",
        f"3.3.3 本期可供分配金额计算过程\n单位：人民币元\n{columns}",
        *lines[:cut],
    ]
    second = (
        [columns] * rng.randint(0, 1)
        + lines[cut:]
        + ["注：本期可供分配金额较上年增加 1,000.00 元。\n§4 不动产项目"]
    )
    furniture = rng.choice(
        [
            f"{HEADER}\n第 {{n}} 页 共 14 页\n{{body}}",
            f"{HEADER}\n{{body}}\n{{n}}",
            f"{HEADER}\n{{n}}\n{{body}}",
        ]
    )
    pages = [furniture.format(n=n, body="\n".join(body)) for n, body in ((5, first), (6, second))]
    return Sample(pages, profit, total + wrong_by)


def as_pdf(rows):
    """One page with each (label, amount, remark) in its own column."""
    from yuanzhuo.core import charts

    figure = charts.new_figure(8, 11)
    for n, row in enumerate(rows):
        for x, align, cell in zip((0.05, 0.62, 0.66), ("left", "right", "left"), row, strict=True):
            figure.text(x, 0.9 - n * 0.04, cell, ha=align, va="top", size=9)
    buffer = io.BytesIO()
    figure.savefig(buffer, format="pdf")
    return buffer.getvalue()
