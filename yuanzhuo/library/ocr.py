"""Reading a picture's text on this machine, with the extra `ocr`. Its models come with the package."""

from functools import cached_property
from importlib.util import find_spec
from itertools import groupby
from typing import Any

from yuanzhuo.core.errors import UserError
from yuanzhuo.library.formats.lines import Line

LONGEST_SIDE = 2000  # pixels


def is_installed() -> bool:
    return all(find_spec(package) for package in ("rapidocr", "onnxruntime"))


def cannot_read(name: str) -> UserError:
    return UserError(
        f"没有读 {name}：这里还不能看图。部署者可以设置 YUANZHUO_LLM__VISION_MODEL，或安装 yuanzhuo[ocr]；"
        "也可以直接发文字或原文件。",
        f"{name} was not read: pictures are not enabled here. The host can set YUANZHUO_LLM__VISION_MODEL "
        "or install yuanzhuo[ocr]. Or send the text or the original file.",
    )


class Ocr:
    """Holds some hundreds of megabytes from its first use, so keep it for one file only."""

    @cached_property
    def _engine(self) -> Any:
        from rapidocr import RapidOCR

        return RapidOCR(
            params={"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": 2}
        )

    def lines(self, picture: Any) -> list[Line]:
        """From the top down. The cells of a table's row make one line."""
        picture = picture.convert("RGB")
        found = self._engine(picture)
        if degrees := self._turn_needed(picture, found):
            picture = picture.rotate(degrees, expand=True)
            found = self._engine(picture)
        if getattr(found, "txts", None) is None:
            return []
        rows: list[list[Line]] = []
        for corners, text in sorted(
            zip(found.boxes, found.txts, strict=True), key=lambda one: one[0][:, 1].mean()
        ):
            xs, ys = corners[:, 0] / picture.width, corners[:, 1] / picture.height
            piece = Line(text.strip(), float(xs.min()), float(xs.max()), float(ys.mean()))
            if not piece.text:
                continue
            if rows and piece.y - rows[-1][0].y < (ys.max() - ys.min()) / 2:
                rows[-1].append(piece)
            else:
                rows.append([piece])
        rows = [sorted(row, key=lambda piece: piece.left) for row in rows]
        lines = []
        for is_table, run in groupby(rows, key=lambda row: len(row) > 1):
            table = list(run)
            fullest = max(table, key=len)
            lines += [
                Line(_row_text(row, fullest), row[0].left, row[-1].right, row[0].y, is_table) for row in table
            ]
        return lines

    def _turn_needed(self, picture: Any, found: Any) -> int:
        """Anticlockwise. The engine reads words any way up, but rows and their order would be lost."""
        import numpy

        if getattr(found, "txts", None) is None:
            return 0
        longest = sorted(zip(found.txts, found.boxes, strict=True), key=lambda one: -len(one[0]))[:9]
        crops = [picture.crop((*box.min(axis=0), *box.max(axis=0))) for text, box in longest if len(text) > 1]
        if not crops:
            return 0
        degrees = 90 if 2 * sum(crop.height > crop.width for crop in crops) > len(crops) else 0
        _, ways = self._engine.cls_and_rotate([numpy.array(c.rotate(degrees, expand=True)) for c in crops])
        return degrees + 180 * (2 * sum(way == "180" for way, _ in ways.cls_res) > len(crops))


def _row_text(row: list[Line], fullest: list[Line]) -> str:
    """An empty cell keeps its place, or the figures after it would be read under the wrong headings."""

    def column_of(piece: Line) -> int:
        overlaps = [min(piece.right, cell.right) - max(piece.left, cell.left) for cell in fullest]
        return overlaps.index(max(overlaps))

    cells = {column_of(piece): piece.text for piece in row}
    if len(cells) < len(row) or max(cells) < len(row):
        return " ".join(piece.text for piece in row)
    return "| " + " | ".join(cells.get(column, "") for column in range(len(fullest))) + " |"
