import io

import openpyxl
import pytest
import xlsxwriter
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Color, Font, PatternFill

from tests.library.samples import saved, seen
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.skills.table_summary import summarise
from yuanzhuo.library.spreadsheets.number_formats import formatted
from yuanzhuo.library.spreadsheets.sheet import cell_text, shown_text
from yuanzhuo.library.tables import read_sheets

RENTS = [["租户", "租金", "底价"], ["甲", 100, 7771], ["乙", 200, 7772], ["丙", 400, 7773], ["丁", 800, 7774]]


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def written(fill):
    book = xlsxwriter.Workbook(buffer := io.BytesIO())
    fill(book, book.add_worksheet())
    book.close()
    return buffer.getvalue()


def test_nothing_hidden_is_read_or_totalled():
    book, sheet = book_of(RENTS)
    for state in ("hidden", "veryHidden"):
        book.create_sheet(f"机密{state}").sheet_state = state
        book.worksheets[-1].append(["机密", 7775])
    sheet.column_dimensions["C"].hidden = sheet.row_dimensions[3].hidden = True
    sheet["B4"].font, sheet["A2"].comment = Font(strike=True), Comment("机密", "x")
    sheet["E1"], sheet["E2"], sheet["E4"] = "机密", 7776, "机密"
    sheet["E1"].font, sheet["E2"].number_format = Font(color="FFFFFF"), ";;;"
    sheet["E4"].fill = PatternFill("solid", fgColor="000000")
    sheet["A1"].font, sheet["A1"].fill = Font(color="FFFFFF"), PatternFill("solid", fgColor="1F4E79")
    text, notes = seen("a.xlsx", saved(book))
    assert text == "Sheet\n租户 | 租金\n甲 | 100\n丙\n丁 | 800"
    assert notes == {
        "HIDDEN_SHEET": 2,
        "HIDDEN_ROW": 1,
        "HIDDEN_COLUMN": 1,
        "HIDDEN_TEXT": 3,
        "STRUCK": 1,
        "COMMENT": 1,
    }
    assert "合计 900" in summarise("a.xlsx", saved(book), Lang.ZH)
    assert len(read_sheets("a.xlsx", saved(book))[0].left_out) == 4


def test_the_old_format_hides_the_same():
    book = xlwt.Workbook()
    sheet, secret = book.add_sheet("表"), book.add_sheet("机密")
    styles = {(3, 1): "font: struck_out on", (3, 0): "font: colour white"}
    for at, row in enumerate(RENTS):
        for column, cell in enumerate(row):
            sheet.write(at, column, cell, xlwt.easyxf(styles.get((at, column), "")))
    sheet.write(5, 1, 0.065, xlwt.easyxf(num_format_str="0.0%"))
    sheet.write_rich_text(5, 0, ["m", ("2", xlwt.easyfont("escapement superscript"))])
    secret.write(0, 0, "机密")
    sheet.row(2).hidden = sheet.col(2).hidden = secret.visibility = 1
    text, notes = seen("a.xls", saved(book))
    assert text == "表\n租户 | 租金\n甲 | 100\n丁 | 800\nm² | 6.5%"
    assert notes == {"HIDDEN_SHEET": 1, "HIDDEN_ROW": 1, "HIDDEN_COLUMN": 1, "HIDDEN_TEXT": 1, "STRUCK": 1}


def test_a_file_with_nothing_in_view_says_why():
    book, sheet = book_of([["机密"]])
    sheet.row_dimensions[1].hidden = True
    with pytest.raises(UserError, match="hidden or filtered"):
        read_sheets("a.xlsx", saved(book))


@pytest.mark.parametrize(
    ("value", "code", "shown", "meant"),
    [
        (0.0654, "0.0%", "6.5%", "0.0654"),
        (6.5, '0.0"%"', "6.5%", "0.065"),
        (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)", "-1234.5"),
        (-5, "0;[Red]0", "-5", "-5"),
        (12_345_678, "#,##0.0,,", "12.3", "12.345678"),
        (12_345_678, '0!.0,"万元"', "1234.5678万元", "1234.5678万元"),
        (12_345_678, '0"."0000', "1234.5678", "1234.5678"),
        (250_000_000, '[>=100000000]0\\.00,,"亿";0', "2.5亿", "2.5亿"),
        (500, '0"万"', "500万", "500万"),
        (2_500_000, '0.0,,"M"', "2.5M", "2.5M"),
        (123, "000000", "000123", "123"),
        (2027, '0"E"', "2027E", "2027"),
        (80, 'General"㎡"', "80㎡", "80"),
        (9.5, "[$¥-804]#,##0.00", "¥9.50", "9.5"),
        (0, '_ * #,##0.00_ ;_ * \\-#,##0.00_ ;_ * "-"??_ ;_ @_ ', "-", "0"),
        (46_112, 'yyyy"年"m"月"d"日"', "2026-03-31", "2026-03-31"),
        (0.5, "# ?/?", "0.5", "0.5"),
        (12_000, "0.00E+00", "12000", "12000"),
    ],
)
def test_number_formats(value, code, shown, meant):
    cell = formatted(float(value), code)
    assert (shown_text(cell), cell_text(cell)) == (shown, meant)


def test_totals_follow_the_format():
    book, sheet = book_of([["园区", "空置", "估值（万元）"], ["甲", 0.1, 12_000_000], ["乙", 0.2, 3_005_000]])
    for row in (2, 3):
        sheet.cell(row, 2).number_format, sheet.cell(row, 3).number_format = "0%", '0!.0,"万"'
    summary = summarise("a.xlsx", saved(book), Lang.ZH)
    assert "10.00% 至 20.00%" in summary
    assert "合计 1,500.5万" in summary


def test_marks_and_strikes_within_a_cell():
    up, struck = InlineFont(vertAlign="superscript"), InlineFont(strike=True)
    cells = [["5000", TextBlock(up, "1")], ["2×10", TextBlock(up, "4")], [TextBlock(struck, "6"), "3"]]
    data = saved(book_of([["金额"], *([CellRichText(cell)] for cell in cells)])[0])
    assert seen("a.xlsx", data) == ("Sheet\n金额\n5000¹\n2×10⁴\n3", {"STRUCK": 1})
    assert "合计 25,003" in summarise("a.xlsx", data, Lang.ZH)


def test_merged_labels_repeat_and_merged_figures_do_not():
    rows = [
        ["园区", 2025, None, 2026],
        [None, "收入", "成本", "收入", "成本"],
        ["甲", 10, 1, 20, 2],
        [None, 30, None, 40, 4],
    ]
    book, sheet = book_of(rows)
    for area in ("A1:A2", "B1:C1", "D1:E1", "A3:A4", "C3:C4"):
        sheet.merge_cells(area)
    assert "甲 | 30 |  | 40 | 4" in seen("a.xlsx", saved(book))[0]
    summary = summarise("a.xlsx", saved(book), Lang.ZH)
    assert "2025 成本：合计 1；" in summary
    assert "2026 收入：合计 60；" in summary


def test_formulas_without_values_are_computed_or_named():
    data = saved(book_of([["甲", "乙"], [3, "=A2*4"], [5, "=NOSUCH(A3)"], [1, '=IF(A4>0,"有","")']])[0])
    assert seen("a.xlsx", data) == (
        "Sheet\n甲 | 乙\n3 | 12\n5 | #NAME?\n1 | 有",
        {"COMPUTED": 2, "UNCOMPUTED": 1},
    )


def test_a_programs_stand_in_zero_is_no_value_and_a_text_box_is_read():
    def fill(book, sheet):
        sheet.write_row(0, 0, [3, "=A1*4"])
        sheet.write_rich_string(1, 0, "m", book.add_format({"font_script": 1}), "2")
        sheet.insert_textbox("D4", "单位：万元")

    assert seen("a.xlsx", written(fill)) == ("Sheet1\n单位：万元\n3 | 12\nm²", {"COMPUTED": 1})


def test_a_web_page_named_xls():
    page = """<html><style>.gone {display: none}</style><p>单位：万元</p>
    <table><col><col><col style="display:none">
    <tr><th>园区<th>租金<th>底价<tr><td rowspan=2>临港<td><s>9</s>310<td>777<tr><td>120<sup>1</sup><td>777
    <tr class=gone><td>机密<td>5<tr><td>高新<br>二期<td>240<span style="color:#FFF">777</span></table>"""
    text, notes = seen("a.xls", page.encode())
    assert text == "a\n单位：万元\n园区 | 租金\n临港 | 310\n临港 | 120¹\n高新 二期 | 240"
    assert notes == {"HIDDEN_ROW": 1, "HIDDEN_COLUMN": 1, "HIDDEN_TEXT": 1, "STRUCK": 1}
    assert "合计 670" in summarise("a.xls", page.encode(), Lang.ZH)


def test_excel_2003_xml():
    def cell(value, attributes=""):
        kind = "String" if isinstance(value, str) else "Number"
        return f'<Cell {attributes}><Data ss:Type="{kind}">{value}</Data></Cell>'

    last = cell(0.5, 'ss:Index="3" ss:StyleID="p"')
    text = f"""<?xml version="1.0"?><Workbook>
    <Styles><Style ss:ID="p"><NumberFormat ss:Format="0%"/></Style></Styles>
    <Worksheet ss:Name="表"><Table><Column ss:Width="9"/><Row>{cell("甲")}{cell("乙")}{cell("丙")}</Row>
    <Row>{cell(1)}<Cell/>{last}</Row><Row ss:Hidden="1">{cell(777)}</Row></Table></Worksheet>
    <Worksheet ss:Name="机密"><Table><Row>{cell(777)}</Row></Table>
    <WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet></Workbook>"""
    assert seen("a.xls", text.encode()) == (
        "表\n甲 | 乙 | 丙\n1 |  | 50%",
        {"HIDDEN_SHEET": 1, "HIDDEN_ROW": 1},
    )


def test_a_code_quoted_as_a_formula():
    assert read_sheets("a.csv", b'code,n\n="000123",1\n')[0].rows[1] == ["000123", "1"]


@pytest.mark.parametrize(
    ("rule", "look", "text", "notes"),
    [
        ({"type": "formula", "criteria": '=$A2="乙"'}, {"font_strikeout": 1}, "甲 | 1000\n乙", {"STRUCK": 1}),
        (
            {"type": "cell", "criteria": "<", "value": 1500},
            {"font_color": "white"},
            "甲\n乙 | 2000",
            {"HIDDEN_TEXT": 1},
        ),
        ({"type": "top", "value": 1}, {"bg_color": "#000000"}, "甲 | 1000\n乙", {"HIDDEN_TEXT": 1}),
        (
            {"type": "cell", "criteria": ">", "value": 1500},
            {"num_format": '0,"千元"'},
            "甲 | 1000\n乙 | 2千元",
            {},
        ),
        ({"type": "data_bar", "bar_only": True}, {}, "甲\n乙", {"HIDDEN_TEXT": 2}),
        ({"type": "no_blanks"}, {"font_color": "white", "bg_color": "red"}, "甲 | 1000\n乙 | 2000", {}),
    ],
)
def test_conditional_formats(rule, look, text, notes):
    def fill(book, sheet):
        for at, row in enumerate([["租户", "租金"], ["甲", 1000], ["乙", 2000]]):
            sheet.write_row(at, 0, row)
        sheet.conditional_format("B2:B1048576", rule | {"format": book.add_format(look)})

    assert seen("a.xlsx", written(fill)) == (f"Sheet1\n租户 | 租金\n{text}", notes)


def test_shades_palettes_tiny_type_and_a_formats_own_words_and_colour():
    book, sheet = book_of([[1, 7771, 7772, 7773, 7774, "机密", "A", -5]])
    for cell, colour in (("B1", Color(theme=0, tint=-0.15)), ("C1", Color(indexed=10))):
        sheet[cell].font, sheet[cell].fill = Font(color=colour), PatternFill("solid", fgColor=colour)
    sheet["D1"].font = Font(size=1)
    for cell, code in zip("EFGH", ("[White]0", ';;;"***"', '@"栋"', '0;"△"0'), strict=True):
        sheet[f"{cell}1"].number_format = code
    assert seen("a.xlsx", saved(book)) == ("Sheet\n1 | *** | A栋 | △5", {"HIDDEN_TEXT": 4})


def test_a_cell_under_a_black_box():
    def fill(_, sheet):
        sheet.write_row(0, 0, [1, 7771, 2])
        sheet.insert_textbox("B1", "", {"width": 70, "height": 22, "fill": {"color": "black"}})

    assert seen("a.xlsx", written(fill)) == ("Sheet1\n1 | 2", {"HIDDEN_TEXT": 1})
