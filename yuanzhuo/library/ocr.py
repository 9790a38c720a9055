"""Reading a picture's text on this machine, with the extra `ocr`. Its models come with the package."""

from functools import cached_property
from importlib.util import find_spec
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
        found = self._engine(picture.convert("RGB"))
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
        return [
            Line(" ".join(piece.text for piece in row), row[0].left, row[-1].right, row[0].y, len(row) > 1)
            for row in rows
        ]
