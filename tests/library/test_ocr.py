from pathlib import Path

import pylopdf_fonts_zh_cn
import pytest
from PIL import Image, ImageDraw, ImageFont

from yuanzhuo.library import ocr

pytestmark = pytest.mark.skipif(not ocr.is_installed(), reason="needs the extra ocr")

TABLE = [("项目", "出租率", "租金收入"), ("甲园区", "93.5%", "1,234.56"), ("乙园区", "", "87.20")]


@pytest.fixture(scope="module")
def reader():
    return ocr.Ocr()


@pytest.mark.parametrize("degrees", [0, 90, 180])
def test_a_table_keeps_its_rows_and_its_empty_cell_whichever_way_up(reader, degrees):
    font = ImageFont.truetype(next(Path(pylopdf_fonts_zh_cn.__file__).parent.rglob("*.[ot]tf")), 32)
    image = Image.new("RGB", (740, 740), "white")
    for y, row in enumerate(TABLE):
        for x, cell in enumerate(row):
            ImageDraw.Draw(image).text((30 + 240 * x, 30 + 60 * y), cell, "black", font)
    assert [line.text for line in reader.lines(image.rotate(degrees))] == [
        "项目 出租率 租金收入",
        "甲园区 93.5% 1,234.56",
        "| 乙园区 |  | 87.20 |",
    ]
