"""Members' valuation models, written with formulas and the results that Excel would have saved."""

import io

import xlsxwriter

from yuanzhuo.core.messages import Attachment

YEARS = 10


def value_of(occupancy=0.9, rent=50, rate=0.07, growth=0.02):
    """In 万元, discounted at mid-year, with a sale at the end."""
    flows = [100_000 * rent * 12 * occupancy * (1 + growth) ** year / 1e4 for year in range(YEARS)]
    sale = flows[-1] / 0.06 / (1 + rate) ** YEARS
    return sum(flow / (1 + rate) ** (year + 0.5) for year, flow in enumerate(flows)) + sale


def valuation_model(*, percent_as=1, saved=value_of, extra="", edit=lambda book, inputs, sheet: None):
    """`percent_as=100` types 90 for 90%; `extra` ends the result's formula."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        inputs, sheet = book.add_worksheet("输入"), book.add_worksheet("测算")
        mark = "（%）" * (percent_as > 1)
        rows = [
            ("项目", "数值", "单位"),
            ("可租面积", 10, "万㎡"),
            ("租金单价", 50, "元/㎡/月"),
            (f"出租率{mark}", 0.9 * percent_as),
            (f"租金增长率{mark}", 0.02 * percent_as),
            (f"折现率{mark}", 0.07 * percent_as),
            ("收购价", 90_000, "万元"),
            ("土地剩余年限", 38, "年"),
        ]
        for row, cells in enumerate(rows):
            inputs.write_row(row, 0, cells)
        occupancy, growth, rate = (f"输入!B{row}/{percent_as}" for row in (4, 5, 6))
        sheet.write_column(
            "A1",
            ["单位：万元", "年份", "净现金流", "折现值", "期末出售现值", "项目估值", "投资人收支", "IRR"],
        )
        flows = [5400 * 1.02**year for year in range(YEARS)]
        sheet.write_formula("B7", "=-输入!B7", None, -90_000)
        for year, flow in enumerate(flows):
            at, after = chr(ord("B") + year), chr(ord("C") + year)
            sheet.write(f"{at}2", 2027 + year)
            sheet.write_formula(f"{at}3", f"=输入!B2*输入!B3*12*{occupancy}*(1+{growth})^{year}", None, flow)
            sheet.write_formula(
                f"{at}4", f"={at}3/(1+{rate})^{year + 0.5}", None, flow / 1.07 ** (year + 0.5)
            )
            sheet.write_formula(f"{after}7", f"={at}3" + "+K3/0.06" * (year == YEARS - 1), None, flow)
        sheet.write_formula("B5", f"=K3/0.06/(1+{rate})^10", None, flows[-1] / 0.06 / 1.07**YEARS)
        sheet.write_formula("B6", f"=SUM(B4:K4)+B5{extra}", None, saved())
        sheet.write_formula("B8", "=IRR(B7:L7)", None, irr_of(90_000))
        edit(book, inputs, sheet)
    return Attachment("模型.xlsx", data.getvalue())


def irr_of(price):
    import pyxirr

    flows = [5400 * 1.02**year for year in range(YEARS)]
    return pyxirr.irr([-price, *flows[:-1], flows[-1] * (1 + 1 / 0.06)])
