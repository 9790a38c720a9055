"""Computing the formulas of a workbook that a program wrote and no spreadsheet has opened."""

import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

from yuanzhuo.library.spreadsheets.sheet import Cell

NO_VALUE = "#N/A"


class Engine:
    def __init__(self, data: bytes) -> None:
        self._data = data

    @cached_property
    def _book(self) -> tuple[Any, dict[str, int]]:
        """The computed workbook and its sheets' numbers. It has no sheets if the engine cannot read it."""
        if (model := load(self._data)) is None:
            return None, {}
        model.evaluate()
        return model, {sheet["name"]: n for n, sheet in enumerate(model.get_worksheets_properties())}

    def value(self, sheet: str, row: int, column: int) -> tuple[Cell, bool]:
        """The value, and whether it is one: an error such as #NAME? is not."""
        model, sheets = self._book
        if sheet not in sheets:
            return NO_VALUE, False
        value: Cell | None = model.get_cell_value(sheets[sheet], row + 1, column + 1)
        return "" if value is None else value, not (isinstance(value, str) and value.startswith("#"))


def load(data: bytes, with_conditions: bool = False) -> Any:
    """The engine's model of a workbook, with its stored values. None if the engine cannot read it."""
    import ironcalc

    with tempfile.TemporaryDirectory(prefix="yuanzhuo-") as folder:
        path = Path(folder) / "book.xlsx"
        path.write_bytes(data)
        try:
            return (ironcalc.create_user_model_from_xlsx if with_conditions else ironcalc.load_from_xlsx)(
                str(path)
            )
        except BaseException as error:
            if isinstance(error, ironcalc.WorkbookError) or is_panic(error):
                return None
            raise


def is_panic(error: BaseException) -> bool:
    """A panic in a Rust library arrives as a BaseException whose class cannot be imported."""
    return type(error).__name__ == "PanicException"
