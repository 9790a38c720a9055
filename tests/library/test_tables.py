import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.library import samples
from yuanzhuo.core.errors import UserError
from yuanzhuo.library.plaintext import decode
from yuanzhuo.library.tables import cell_text, read_sheets

ROWS = [["年份", "现金流"], ["2026", "1,234.50"], ["合计", "1,234.50"]]


def delimited(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t|，")
def test_any_usual_separator_and_encoding_under_a_title(separator, encoding):
    data = ("现金流预测，单位：万元\r\n\r\n" + delimited(ROWS, separator)).encode(encoding)
    (sheet,) = read_sheets("预测.csv", data)
    assert sheet.name == "预测"
    assert sheet.rows[1:] == [["", ""], *ROWS]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("sep=;\na;b,c\n", [["a", "b,c"]]),
        ("金额\n1,234.50\n2,000.00\n", [["金额"], ["1,234.50"], ["2,000.00"]]),
        ("year;flow\n2026;1,5\n2027;2,5\n", [["year", "flow"], ["2026", "1,5"], ["2027", "2,5"]]),
        ('a, "b, c"\n1, "two\nlines"\n', [["a", "b, c"], ["1", "two\nlines"]]),
        ("year   flow\n2026   100\n", [["year", "flow"], ["2026", "100"]]),
        ("<table><tr><td colspan=2>表<td>元<tr><td>1<td>2<td>3</table>", [["表", "", "元"], ["1", "2", "3"]]),
    ],
)
def test_text_as_programs_export_it(text, rows):
    assert read_sheets("a.xls", text.encode())[0].rows == rows


CELLS = st.text('年份ab12 ,;."', min_size=1, max_size=8).map(lambda text: f"甲{text}乙")


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), max_size=6), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_program_writes_is_read_back(rows, separator):
    rows = [["项目", "金额"], *rows]
    assert read_sheets("a.csv", delimited(rows, separator).encode())[0].rows == rows


def test_an_unclosed_quote_is_given_its_line():
    with pytest.raises(UserError, match="line 2"):
        read_sheets("a.csv", b'year,flow\n2026,"100\n2027,200\n')


def test_a_workbook_keeps_types_and_row_numbers_and_drops_empty_sheets():
    data = samples.workbook(空=[], 预测=[[], ["日期", " 金额 "], [datetime.date(2026, 1, 2), 12.5]])
    (sheet,) = read_sheets("a.xlsx", data)
    assert (sheet.name, sheet.rows) == (
        "预测",
        [["", ""], ["日期", "金额"], [datetime.date(2026, 1, 2), 12.5]],
    )


def test_one_value_in_the_far_corner_is_refused_before_it_takes_all_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    with pytest.raises(UserError, match="cells"):
        read_sheets("a.xlsx", samples.saved(book))


def test_cells_read_as_people_write_them():
    cells = [2026.0, 0.1 + 0.2, datetime.datetime(2026, 1, 2)]
    assert [cell_text(cell) for cell in cells] == ["2026", "0.3", "2026-01-02"]


@pytest.mark.parametrize("text", ["年", "年份,金额", "租金\n12"])
def test_short_gbk_is_not_taken_for_another_language(text):
    assert decode(text.encode("gbk")) == text


def test_binary_data_is_not_text():
    with pytest.raises(UserError, match="UTF-8"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe\xfd")
