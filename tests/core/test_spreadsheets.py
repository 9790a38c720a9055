import io
import zipfile
from datetime import date
from decimal import Decimal

from yuanzhuo.core.spreadsheets import PERCENT, Formula, Sheet, Styled, workbook
from yuanzhuo.library.tables import read_sheets


def test_text_that_looks_like_a_formula_a_link_or_markup_stays_text():
    texts = ["=1+1", "{=SUM(A1)}", "+86", "@x", "http://e.x/a", "007", "<r><t>a&</t></r>"]
    data = workbook([Sheet("a", [texts])])
    assert read_sheets("a.xlsx", data)[0].rows == [texts]
    xml = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in xml
    assert b"hyperlink" not in xml


def test_numbers_dates_and_formulas_keep_their_kind():
    row = [Decimal("1.5"), Styled(0.065, PERCENT), date(2026, 3, 31), None, Formula("=A1*2", 3)]
    data = workbook([Sheet("a", [row], header=None)])
    assert read_sheets("a.xlsx", data)[0].rows == [[1.5, 0.065, date(2026, 3, 31), "", 3]]
    assert b"<f>A1*2</f>" in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_any_name_becomes_a_sheets_name():
    data = workbook(Sheet(name, [["x"]]) for name in ("a/b", "A:B", "", "长" * 40))
    assert [sheet.name for sheet in read_sheets("a.xlsx", data)] == ["a b", "A B 2", "Sheet", "长" * 31]
