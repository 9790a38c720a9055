"""Small documents of each format, made on the spot."""

import io
import zipfile
from pathlib import Path

import docx
import openpyxl
import pylopdf_fonts_zh_cn
from PIL import Image, ImageDraw, ImageFont

from yuanzhuo.library.omissions import Note
from yuanzhuo.library.reading import read_document

PAGE_WIDTH, PAGE_HEIGHT, SIZE, LEFT = 600, 800, 12, 60
FULL_LINE = (PAGE_WIDTH - 2 * LEFT) // SIZE

_FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>"
    "/DW 1000/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/Ascent 880/Descent -120"
    "/FontBBox[0 -200 1000 900]/ItalicAngle 0/CapHeight 880/StemV 93>>>>]>>"
)
_LATIN = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"


def at(x, y, text):
    """Text drawn `y` points below the top of the page. Every character is SIZE wide."""
    return f"BT /F {SIZE} Tf {x} {PAGE_HEIGHT - y} Td <{text.encode('utf-16-be').hex()}> Tj ET"


def centred(y, text):
    return at((PAGE_WIDTH - len(text) * SIZE) / 2, y, text)


def wrapped(*paragraphs):
    """(left edge, text) for each printed line of indented paragraphs."""
    for text in paragraphs:
        yield LEFT + 2 * SIZE, text[: FULL_LINE - 2]
        yield from ((LEFT, text[i : i + FULL_LINE]) for i in range(FULL_LINE - 2, len(text), FULL_LINE))


def body(lines, top=150):
    return [at(x, top + 20 * row, text) for row, (x, text) in enumerate(lines)]


def pdf(*pages, trailer="", annotations=(), form=False):
    """`/F` is a Chinese font, and `/L` Helvetica. Every page has the `annotations`."""
    marks = " ".join(f"{4 + 2 * len(pages) + n} 0 R" for n in range(len(annotations)))
    fields = f"/AcroForm<</Fields[{marks}]>>" if form else ""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{fields}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        _FONT,
    ]
    for n, drawing in enumerate(pages):
        stream = "\n".join(drawing)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {PAGE_WIDTH} {PAGE_HEIGHT}]"
            f"/Resources<</Font<</F 3 0 R/L{_LATIN}>>>>/Annots[{marks}]/Contents {5 + 2 * n} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    objects += [f"<</Type/Annot/Subtype{annotation}>>" for annotation in annotations]
    parts, offsets, length = ["%PDF-1.4\n"], [], 9
    for number, content in enumerate(objects, 1):
        offsets.append(f"{length:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{content}\nendobj\n")
        length += len(parts[-1])
    size = len(objects) + 1
    parts.append(f"xref\n0 {size}\n0000000000 65535 f \n{''.join(offsets)}")
    return "".join(
        [*parts, f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{length}\n%%EOF"]
    ).encode()


def locked_pdf():
    key = "ab" * 32
    return pdf(
        [at(60, 100, "机密")],
        trailer=f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<00><00>]",
    )


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def seen(name, data):
    """The file's text, and the count of each kind of note in its receipt."""
    document = read_document(name, data)
    counts = {note.en.split()[0]: None for note in document.notes}
    notes = {
        kind.name: int(n)
        for kind in Note
        for n in counts
        if kind.value.en.format(n=n) in [note.en for note in document.notes]
    }
    return "\n".join(passage.text for passage in document.passages), notes


def picture(text):
    font = next(Path(pylopdf_fonts_zh_cn.__file__).parent.rglob("*.[ot]tf"))
    image = Image.new("RGB", (640, 200), "white")
    ImageDraw.Draw(image).text((40, 70), text, "black", ImageFont.truetype(font, 40))
    image.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return buffer.getvalue()


def rules(exchange, first_day="30%"):
    return f"""# {exchange}证券交易所示例办法

## 第一章 发售

第一条 原始权益人持有的份额自上市之日起限售六十个月，期间不得质押。

第二条 基金管理人应当保存路演资料，期限不少于15年。

## 第二章 交易

第三条 上市首日涨跌幅限制比例为{first_day}，其后为10%。

第四条 收益分配每年不得少于一次，以现金形式支付给投资者。
""".encode()
