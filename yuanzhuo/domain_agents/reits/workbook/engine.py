"""A workbook in the formula engine, and the parts of it that the engine will not run."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from io import BytesIO
from math import isclose
from typing import NamedTuple
from zipfile import ZipFile

import ironcalc

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Attachment
from yuanzhuo.library import limits
from yuanzhuo.library.spreadsheets.formulas import load

SUFFIXES = (".xlsx", ".xlsm")

_FORMULA = re.compile(rb"<(?:\w+:)?f(?: [^<>]*)?>([^<]+)<")
_DATA_TABLE = re.compile(rb'<f [^<>]*t="dataTable"[^<>]*?(?:/>|>[^<]*</f>)')
_TABLE_CALL = b"<f>TABLE()</f>"
_QUOTED = re.compile(r'"[^"\n]*"|&quot;.*?&quot;')
_SHEET_NAME = re.compile(r"'[^'\n]*'!")
_FUNCTION = re.compile(r"(?<![\w.])[^\W\d][\w.]*$")
_OUTSIDE = re.compile(r"\[(?:\d+|[^\]\n]+\.xl\w{1,2})\][^!\n(),+*/]*!")
_SAME = 1e-6  # Excel and the engine differ in the last digits of an IRR

Value = float | str | bool | None


class Place(NamedTuple):
    sheet: int
    row: int
    column: int


class Unopened(UserError):
    """The file is no workbook that the engine can load."""


class Book:
    def __init__(self, file: Attachment) -> None:
        try:
            limits.check_size(file.name, len(file.data))
            limits.check_password(file.name, file.data)
            archive = limits.open_archive(file.name, file.data)
            sheets = _sheets(archive)
            formulas = _formulas(sheets.values())
            if not formulas:
                raise UserError(
                    f"{file.name} 里没有公式，无法重算。", f"{file.name} has no formulas to recalculate."
                )
            limits.check_cells(file.name, formulas.count("\n"))
            has_data_table = any(_TABLE_CALL in sheet for sheet in sheets.values())
            if (model := load(_with_sheets(archive, sheets) if has_data_table else file.data)) is None:
                raise UserError(
                    f"计算引擎打不开 {file.name}：它可能已损坏，或用了引擎不支持的功能。请另存后再试。",
                    f"The formula engine cannot open {file.name}. It may be corrupt, or use a feature that "
                    "the engine lacks. Save it again as .xlsx and retry.",
                )
        except UserError as error:
            raise Unopened(error.zh, error.en) from error
        self._model: ironcalc.Model = model
        self.file, self.name = file, file.name
        self._sheets = self._model.get_worksheets_properties()
        cells = self._model.get_all_cells()
        limits.check_cells(file.name, len(cells))
        value = self._model.get_cell_value
        # As the file was saved, in reading order.
        self.saved: dict[tuple[int, int, int], Value] = {at: value(*at) for at in sorted(cells)}
        self.has_macros = any(name.endswith("vbaProject.bin") for name in archive.namelist())
        self.has_links = "[" in formulas and bool(_OUTSIDE.search(formulas))
        self.unsupported = _unsupported(formulas)
        self._model.evaluate()
        self._fresh = True  # its results are those of its own inputs

    def value(self, at: Place) -> Value:
        return self.results([at], {})[0]

    def formula(self, at: tuple[int, int, int]) -> str | None:
        return self._model.get_cell_formula(*at)

    def number_format(self, at: Place) -> str:
        return self._model.get_cell_style(*at).get("num_fmt", "")

    def sheet_name(self, sheet: int) -> str:
        return str(self._sheets[sheet]["name"])

    def address(self, at: Place) -> str:
        return f"{self.sheet_name(at.sheet)}!{ironcalc.column_name_from_number(at.column)}{at.row}"

    def is_visible(self, at: tuple[int, int, int]) -> bool:
        sheet, row, column = at
        hidden = self._model.is_row_hidden(sheet, row) or self._model.is_column_hidden(sheet, column)
        return self._sheets[sheet]["state"] == "visible" and not hidden

    def was_calculated(self) -> bool:
        """A program that writes formulas stores no results with them, or zeros."""
        return any(value and self.formula(at) for at, value in self.saved.items())

    def reproduces(self, at: Place) -> bool:
        saved, now = self.saved[at], self.value(at)
        if not isinstance(now, float):
            return False
        if isinstance(saved, float) and isclose(saved, now, rel_tol=_SAME, abs_tol=1e-9):
            return True
        return not saved and not self.was_calculated()

    def results(self, wanted: Iterable[Place], values: Mapping[Place, float]) -> list[Value]:
        """With `values` in their cells, which are then put back."""
        before = {at: (self.formula(at), self.saved[at]) for at in values}
        for at, value in values.items():
            self._model.update_cell_with_number(*at, value)
        if values or not self._fresh:
            self._model.evaluate()
        found = [self._model.get_cell_value(*at) for at in wanted]
        self._fresh = not values
        for at, (formula, saved) in before.items():
            if formula:
                self._model.update_cell_with_formula(*at, formula)
            elif isinstance(saved, float):
                self._model.update_cell_with_number(*at, saved)
        return found

    def leans_on_unrun(self, at: Place) -> bool:
        """Whether a result depends on a formula that was not run. IFERROR can hide that."""
        if not (self.unsupported or self.has_links):
            return False
        calls = tuple(f"{name}(" for name in self.unsupported)
        unrun = [
            Place(*cell)
            for cell in self.saved
            if (formula := (self.formula(cell) or "").upper())
            and (any(call in formula for call in calls) or "#REF!" in formula or _OUTSIDE.search(formula))
        ]
        tried = [self.results([at], dict.fromkeys(unrun, probe)) for probe in (0.0123, 98765.4)]
        return tried[0] != tried[1] or tried[0] != self.results([at], {})

    def not_run(self) -> list[Text]:
        found = []
        if names := ", ".join(self.unsupported[:8]):
            found.append(Text(f"不支持的函数 {names}", f"the unsupported function {names}"))
        if self.has_links:
            found.append(Text("指向其他文件的链接", "links to other files"))
        if self.has_macros:
            found.append(Text("宏", "macros"))
        return found


def _sheets(archive: ZipFile) -> dict[str, bytes]:
    """The engine refuses a file with a data table, so that becomes the call that Excel shows for it."""
    names = (name for name in archive.namelist() if name.startswith("xl/worksheets/") and "_rels" not in name)
    sheets = {name: archive.read(name) for name in names}
    return {
        name: _DATA_TABLE.sub(_TABLE_CALL, xml) if b"dataTable" in xml else xml
        for name, xml in sheets.items()
    }


def _with_sheets(archive: ZipFile, sheets: Mapping[str, bytes]) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, sheets.get(name) or archive.read(name))
    return data.getvalue()


def _formulas(sheets: Iterable[bytes]) -> str:
    found = b"\n".join(b"\n".join(_FORMULA.findall(sheet)) for sheet in sheets)
    return _QUOTED.sub("", found.decode(errors="replace")).strip()


def _unsupported(formulas: str) -> list[str]:
    heads = {head[-40:] for head in _SHEET_NAME.sub("", formulas).split("(")[:-1] if head[-1:].isalnum()}
    names = {match[0].upper() for head in heads if (match := _FUNCTION.search(head))}
    return sorted(name.rpartition("_XLUDF.")[2] for name in names if not _is_known(name))


@cache
def _is_known(function: str) -> bool:
    model = ironcalc.create("probe", "en", "UTC", "en")
    model.set_user_input(0, 1, 1, f"={re.sub(r'_XL(FN|WS)[.]', '', function)}()")
    model.evaluate()
    return model.get_cell_value(0, 1, 1) != "#NAME?"
