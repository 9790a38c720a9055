"""Screenshots and photographs of documents."""

import io
from collections.abc import Iterator
from typing import Any

from PIL import Image, ImageOps

from yuanzhuo.core.errors import UserError
from yuanzhuo.library import limits, ocr
from yuanzhuo.library.blocks import Block, Content
from yuanzhuo.library.formats import markdown
from yuanzhuo.library.omissions import Note, Notes

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF")
_MOST_STRIPS = 8
_TALLEST_STRIP = 2.5  # times its width


def _strips(name: str, data: bytes, notes: Notes) -> list[Any]:
    """Upright, on white and scaled down. A long screenshot is cut between its lines, or it would blur."""
    try:
        stored = Image.open(io.BytesIO(data), formats=_FORMATS)
        if stored.width * stored.height > limits.MAX_PIXELS:
            raise Image.DecompressionBombError
        if stored.format == "TIFF":
            notes[Note.SCAN_LEFT] += getattr(stored, "n_frames", 1) - 1
        upright = ImageOps.exif_transpose(stored).convert("RGBA")
    except Image.DecompressionBombError:
        raise limits.too_large(name, f"{limits.MAX_PIXELS:,} 像素", f"{limits.MAX_PIXELS:,} pixels") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise limits.corrupt(name) from error
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    strips = list(_cut(picture))
    for strip in strips:
        strip.thumbnail((ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
    return strips


def _cut(picture: Any) -> Iterator[Any]:
    width, height = picture.size
    step, top = max(int(width * _TALLEST_STRIP), ocr.LONGEST_SIDE, height // (_MOST_STRIPS - 1)), 0

    def contrast(y: int) -> int:
        return sum(high - low for low, high in picture.crop((0, y, width, y + 1)).getextrema())

    while height - top > step:
        cut = min(range(top + step, top + step * 9 // 10, -2), key=contrast)
        yield picture.crop((0, top, width, cut))
        top = cut
    yield picture.crop((0, top, width, height))


def for_model(name: str, data: bytes) -> list[bytes]:
    """JPEGs of a size that providers take. They carry none of the photograph's place and time."""
    encoded = []
    for strip in _strips(name, data, Notes()):
        strip.save(buffer := io.BytesIO(), "JPEG", quality=90)
        encoded.append(buffer.getvalue())
    return encoded


def read(name: str, data: bytes, transcript: str | None) -> Content:
    """`transcript` is a vision model's reading, in Markdown."""
    notes = Notes({Note.OCR: 1})
    if transcript is None and not ocr.is_installed():
        raise ocr.cannot_read(name)
    strips = _strips(name, data, notes)
    if transcript is not None:
        blocks = markdown.blocks_of(transcript, notes)
    else:
        reader = ocr.Ocr()
        blocks = [Block(line.text, literal=line.is_row) for strip in strips for line in reader.lines(strip)]
    if not blocks:
        raise UserError(f"没有从 {name} 里识别出文字。", f"No text was recognised in {name}.")
    return Content(blocks, notes=notes, ocr_pages=frozenset({None}))
