import io

import pytest
from PIL import Image

from tests.library.samples import PICTURE, at, pdf, picture, seen
from yuanzhuo.core.errors import UserError
from yuanzhuo.library import ocr
from yuanzhuo.library.reading import read_document

needs_ocr = pytest.mark.skipif(not ocr.is_installed(), reason="needs the extra ocr")


def latin(x, y, text, size=12):
    return f"BT /L {size} Tf {x} {800 - y} Td ({text}) Tj ET"


LINE, SECRET = latin(60, 200, "Rent is due."), latin(60, 300, "Floor 777")


@pytest.mark.parametrize(
    "drawing",
    [
        f"q 3 Tr {SECRET} Q",
        f"q 1 g {SECRET} Q",
        f"{SECRET} 50 490 200 30 re f",
        f"{SECRET} q 1 g 50 490 200 30 re f Q",
        f"50 490 200 30 re f {SECRET}",
        latin(60, 300, "Floor 777", size=1),
        latin(700, 300, "Floor 777"),
    ],
)
def test_invisible_text_stays_out(drawing):
    assert seen("a.pdf", pdf([LINE, drawing])) == ("Rent is due.", {"HIDDEN_TEXT": 1})


@pytest.mark.parametrize(
    "drawing",
    [
        f"50 490 200 30 re f q 1 g {SECRET} Q",
        f"60 500 m {'70 508 l 80 500 l 90 508 l ' * 3} 108 500 l f q 3 Tr {SECRET} Q",
        f"{SECRET} 60 498 m 110 498 l S",
        f"{SECRET} 20 504 m 500 504 l S",
        f"{SECRET} 50 490 200 30 re S",
    ],
)
def test_white_on_black_outlined_underlined_and_boxed_text_is_read(drawing):
    assert seen("a.pdf", pdf([LINE, drawing])) == ("Rent is due.\nFloor 777", {})


def test_a_strike_and_a_superscript():
    struck = [latin(60, 200, "63 months."), "60 603.5 m 66.7 603.5 l S"]
    power = [latin(60, 300, "10"), latin(73.4, 295, "4", size=8), latin(78, 300, " yuan.")]
    assert seen("a.pdf", pdf(struck + power)) == ("3 months.\n10⁴ yuan.", {"STRUCK": 1})


@pytest.mark.parametrize("has_form", [True, False])
def test_fields_and_annotations(has_form):
    annotations = [
        "/Widget/FT/Tx/T(a)/V(7350)/Rect[100 595 150 612]",
        "/Widget/FT/Btn/T(b)/V/Yes/AS/Yes/AP<</N<</Yes 3 0 R>>>>/Rect[40 495 52 510]",
        "/Widget/FT/Tx/T(c)/V(777)/F 2/Rect[100 395 150 412]",
        "/FreeText/Contents(Signed in May.)/Rect[60 295 200 312]",
        "/Text/Contents(777)/Rect[10 10 30 30]",
        "/StrikeOut/Rect[60 397 200 411]",
    ]
    drawing = [
        latin(60, 200, "Units:"),
        latin(160, 200, "lots."),
        latin(60, 300, "Agreed."),
        latin(60, 400, "Void"),
    ]
    assert seen("a.pdf", pdf(drawing, annotations=annotations, form=has_form)) == (
        "Units: 7350 lots.\n☑ Agreed.\nSigned in May.",
        {"HIDDEN_TEXT": 1, "STRUCK": 1, "COMMENT": 1},
    )


def test_a_scanners_own_text_is_read_and_marked():
    (passage,) = read_document(
        "a.pdf", pdf([PICTURE, f"3 Tr {latin(60, 200, 'The rent is due every month.')}"])
    ).passages
    assert (passage.text, passage.ocr) == ("The rent is due every month.", True)


def scanned(text):
    Image.open(io.BytesIO(picture(text))).save(buffer := io.BytesIO(), "PDF")
    return buffer.getvalue()


@needs_ocr
@pytest.mark.parametrize(("name", "make"), [("a.pdf", scanned), ("a.png", picture)])
def test_a_scan_is_recognised(name, make):
    document = read_document(name, make("建筑面积52300平方米"))
    assert [(passage.text, passage.ocr) for passage in document.passages] == [("建筑面积52300平方米", True)]
    assert "OCR" in document.notes[0].en


@pytest.mark.parametrize(("name", "make"), [("a.pdf", scanned), ("a.png", picture)])
def test_without_ocr_the_remedy_is_named(name, make, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(UserError, match=r"yuanzhuo\[ocr\]"):
        read_document(name, make("建筑面积"))


def test_chinese_in_a_font_that_the_file_does_not_hold():
    on_blue = f"q 0 0 0.5 rg 50 590 200 30 re f 1 g {at(60, 200, '租金。')} Q"
    hidden = [f"q 1 g {at(60, 300, '机密')} Q", at(60, 400, "机密"), "q 1 g 50 390 200 30 re f Q"]
    assert seen("a.pdf", pdf([on_blue, *hidden])) == ("租金。", {"HIDDEN_TEXT": 1})


def test_a_figure_under_a_patch_gives_way_to_the_one_typed_on_it():
    patched = [latin(60, 300, "8888"), "q 1 g 58 495 60 20 re f Q", latin(60, 300, "9999")]
    assert seen("a.pdf", pdf(patched)) == ("9999", {"HIDDEN_TEXT": 1})


def test_a_banner_alone_under_a_running_head_is_a_picture_and_no_scan():
    banner = PICTURE.replace("500 0 0 700", "500 0 0 100")
    assert seen("a.pdf", pdf([banner, latin(60, 30, "Back")])) == ("Back", {"PICTURE": 1})
