"""A filing's text in one plain form, with the page of every character."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import PurePath
from typing import Any, TypeVar

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Attachment
from yuanzhuo.library import limits
from yuanzhuo.library.plaintext import decode

Result = TypeVar("Result")

# The left and right edge of the character at an offset in a page's text, where the file knows them.
Locate = Callable[[int, int], tuple[float, float]]

DAY = r"(\d{4}\s*[-年/.]\s*\d\d?\s*[-月/.]\s*\d\d?)\s*日?"

_EDGE_LINES = 3
_PAGE_NUMBER = 16  # characters: all the text of a cover that is a picture
_FURNITURE = re.compile(
    r"第?\d+页[,/]?(?:共\d+页)?|\d+/\d+|-\d+-|page\d+(?:of\d+)?|.{0,80}(?:季度|中期"
    r"|年度)报告(?:第\d+页.{0,8})?"
)
_WHOLE_AMOUNT = re.compile(r"-?\d{1,3}(?:,\d{3})+\.\d\d")
# A page's end cuts through a whole row: the next page goes on with its label, its amount and its remark.
_PARTED_ROW = re.compile(
    r"(?<!\S)(?P<head>-?\d{1,3},[\d,.]{0,16})(?P<remark>(?: [^\d\n]{0,60})?\n(?:[ ]*\n){1,6})"
    r"(?P<label>(?:[^\d\s]{1,30} )?)(?P<tail>[\d,.]{1,12})(?=\s)"
)
_PLAINER = str.maketrans("\r\t|—―\ufffe\x02", "   ----")


class Pages:
    """`text` is half-width, lower-case and free of running heads. `opening` is the first page, whole."""

    def __init__(self, pages: Sequence[str], locate: Locate | None = None, numbered: bool = True) -> None:
        folded = _folded(pages)
        cleaned = list(_without_furniture(folded))
        self.opening = next((page for page in folded if len(page.strip()) > _PAGE_NUMBER), "")
        self.text = _PARTED_ROW.sub(_rejoined, "".join(cleaned))
        self.starts = [0, *accumulate(map(len, cleaned))]
        self.locate, self._numbered = locate, numbered

    def index_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def page_at(self, offset: int) -> int | None:
        """None in a format that has no pages."""
        return self.index_at(offset) + 1 if self._numbered else None


def _rejoined(row: re.Match[str]) -> str:
    if not _WHOLE_AMOUNT.fullmatch(row["head"] + row["tail"]):
        return row[0]
    return row["label"] + row["head"] + row["tail"] + row["remark"].replace("\n", " ")


def printed_day(printed: str) -> date | None:
    text = "".join(printed.split())
    return figures.parse_date(text) if figures.is_date(text) else None


@lru_cache(maxsize=8192)
def _plain(char: str) -> str:
    form = char if "①" <= char <= "⑳" else figures.fold(normalise(char))
    return form if len(form) == 1 else " "


def _folded(pages: Sequence[str]) -> list[str]:
    """Normalised one character for one, so that offsets stay true. Circled numbers stay circled."""
    table = {ord(char): _plain(char) for char in set().union(*pages)} | _PLAINER
    return [page.translate(table) for page in pages]


def _without_furniture(pages: list[str]) -> Iterator[str]:
    """With running heads and page numbers turned to spaces."""
    split = [page.split("\n") for page in pages]
    edges = []
    for index, lines in enumerate(split):
        filled = [at for at, line in enumerate(lines) if line.strip()]
        outer = dict.fromkeys(filled[:_EDGE_LINES] + filled[-_EDGE_LINES:])
        edges += [(index, at, "".join(lines[at].split())) for at in outer]
    # Bare digits may be the tail of a wrapped amount. Page numbers are those that keep step with the pages.
    numbers = {
        (index, at): int(line) - index for index, at, line in edges if re.fullmatch(r"[1-9]\d{0,2}", line)
    }
    step, count = max(Counter(numbers.values()).items(), key=lambda item: item[1], default=(0, 0))
    is_bare = count > max(len(pages) // 2, 1) and not any(
        re.fullmatch(r"第\d+页.*", line) for *_, line in edges
    )
    page_numbers: dict[int, int] = {}
    for (index, at), offset in sorted(
        numbers.items(), key=lambda item: min(item[0][1], len(split[item[0][0]]) - item[0][1])
    ):
        if is_bare and offset == step:
            page_numbers.setdefault(index, at)
    for index, at, line in edges:
        if _FURNITURE.fullmatch(line) or page_numbers.get(index) == at:
            split[index][at] = " " * len(split[index][at])
    return ("\n".join(lines) + "\n" for lines in split)


def read_pages(file: Attachment, read: Callable[[Pages], Result]) -> Result:
    """What `read` makes of the file, which is open only meanwhile."""
    limits.check_size(file.name, len(file.data))
    suffix = PurePath(file.name).suffix.lower()
    if suffix == ".pdf" or file.data.startswith(b"%PDF"):
        return _read_pdf(file, read)
    if suffix in (".txt", ".md"):
        text = decode(file.data)
        limits.check_characters(file.name, len(text))
        return read(Pages(text.split("\f"), numbered="\f" in text))
    from yuanzhuo.library.reading import read_document

    document = read_document(file.name, file.data)
    return read(Pages(["\n".join([document.title, *(part.text for part in document.passages)])], None, False))


def unread_picture(name: str) -> UserError:
    return UserError(
        f"{name} 是扫描件，没有文字层。文字识别（OCR）会认错数字，所以不从中取数；请发交易所的原版 PDF。",
        f"{name} is scanned, and has no text. OCR misreads digits, so send the exchange's original PDF.",
    )


def _read_pdf(file: Attachment, read: Callable[[Pages], Result]) -> Result:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(file.data) as document:
            if len(document) > limits.MAX_PAGES:
                raise limits.too_large(file.name, f"{limits.MAX_PAGES:,} 页", f"{limits.MAX_PAGES:,} pages")
            pages = _pdf_pages(file.name, document)
            if not re.search(r"\w{2}", pages.text + pages.opening):
                raise unread_picture(file.name)
            return read(pages)
    except pypdfium2.PdfiumError as error:
        locked = getattr(error, "err_code", None) in (
            pypdfium2.raw.FPDF_ERR_PASSWORD,
            pypdfium2.raw.FPDF_ERR_SECURITY,
        )
        raise (limits.encrypted(file.name) if locked else limits.corrupt(file.name)) from error


def _pdf_pages(name: str, document: Any) -> Pages:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

    pages, characters = [], 0
    for page in document:
        pages.append(page.get_textpage().get_text_range())
        page.close()
        characters += len(pages[-1])
        limits.check_characters(name, characters)
    text_page = cache(lambda index: document[index].get_textpage())

    def locate(page: int, offset: int) -> tuple[float, float]:
        index = FPDFText_GetCharIndexFromTextIndex(text_page(page).raw, offset)
        left, _, right, _ = text_page(page).get_charbox(max(index, 0))
        return left, right

    return Pages(pages, locate)
