"""What a reader left out of a file, or had to work out, as the receipt words it.

A note gives a count and never a name or a word of what is hidden.
"""

from collections import Counter
from enum import Enum

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.library import limits


class Note(Enum):
    HIDDEN_SHEET = Text("{n} 张隐藏的工作表没有读", "{n} hidden sheet(s) left out")
    HIDDEN_ROW = Text(
        "{n} 个隐藏或被筛选掉的行没有读，也未计入合计",
        "{n} hidden or filtered row(s) left out, also of totals",
    )
    HIDDEN_COLUMN = Text(
        "{n} 个隐藏的列没有读，也未计入合计", "{n} hidden column(s) left out, also of totals"
    )
    HIDDEN_SLIDE = Text("{n} 张隐藏的幻灯片没有读", "{n} hidden slide(s) left out")
    HIDDEN_TEXT = Text("{n} 处隐藏或看不见的内容没有读", "{n} piece(s) of hidden or invisible text left out")
    STRUCK = Text("{n} 处带删除线的内容没有读", "{n} piece(s) of struck-out text left out")
    TRACKED = Text(
        "{n} 处修订按已接受读取，删除的文字没有读",
        "{n} tracked change(s) read as accepted, without deleted text",
    )
    COMMENT = Text("{n} 条批注没有读", "{n} comment(s) not read")
    PICTURE = Text(
        "{n} 张图片没有读，需要时请单独发来", "{n} picture(s) not read; send one by itself to have it read"
    )
    CHART = Text("{n} 个图表没有读", "{n} chart(s) not read")
    OBJECT = Text(
        "{n} 个嵌入的对象、控件或附件没有读", "{n} embedded object(s), control(s) or attachment(s) not read"
    )
    MARK = Text("{n} 处图章、签名或手绘标记没有读", "{n} stamp(s), signature(s) or drawn mark(s) not read")
    SYMBOL = Text("{n} 个特殊符号无法识别", "{n} symbol(s) could not be read")
    BROKEN = Text("{n} 个部件缺失或已损坏，没有读", "{n} missing or damaged part(s) not read")
    COMPUTED = Text(
        "{n} 个公式没有保存结果，已重新计算", "{n} formula(s) had no stored value and were computed"
    )
    UNCOMPUTED = Text(
        "{n} 个公式没有保存结果，也无法计算；请用 Excel 或 WPS 打开并保存后再发",
        "{n} formula(s) have no stored value and could not be computed; open and save the file in Excel",
    )
    CONDITION = Text(
        "{n} 张工作表的条件格式无法判断，被它隐藏或划掉的内容仍被读入",
        "{n} sheet(s) have conditional formats that could not be worked out; what they hide was read",
    )
    SCAN = Text(
        "其中 {n} 页是扫描图片，没有读到内容；部署者安装 yuanzhuo[ocr] 后可做文字识别（OCR）",
        "{n} page(s) are scanned pictures and were not read; the host can install yuanzhuo[ocr] for OCR",
    )
    SCAN_LEFT = Text(
        "{n} 页扫描图片没有识别出文字，或来不及识别；可以把这些页单独发来",
        "{n} scanned page(s) gave no text, or were not reached in time; send them by themselves",
    )
    OCR = Text(
        "{n} 页（张）的文字来自图片识别（OCR），可能有错，数字请核对原件",
        "{n} page(s) or picture(s) were read by OCR, which can err: check figures against the original",
    )


Notes = Counter[Note]


def worded(notes: Notes) -> tuple[Text, ...]:
    return tuple(
        Text(*(wording.format(n=f"{notes[note]:,}") for wording in note.value))
        for note in Note
        if notes[note] > 0
    )


def nothing_visible(name: str, notes: Notes) -> UserError:
    if not (reasons := worded(notes)):
        return limits.empty(name)
    zh, en = zip(*reasons, strict=True)
    return UserError(
        f"{name} 没有可读的内容：{'；'.join(zh)}。", f"{name} has nothing to read: {'; '.join(en)}."
    )
