"""A made-up feedback letter, and reading the documents that the panel sends."""

import io
from datetime import datetime
from zoneinfo import ZoneInfo

import docx
import openpyxl

WEDNESDAY = datetime(2026, 9, 23, 10, 20, tzinfo=ZoneInfo("Asia/Shanghai")).timestamp()
LETTER = """\
关于青鸟产业园不动产投资信托基金申请文件的反馈意见
青鸟基金管理有限公司：
本所看过你公司的申请文件，有以下意见。
一、资产合规
（一）权属
1.材料显示，3号楼仍抵押给贷款银行。请管理人说明解除抵押的安排，请律师核查并发表意见。
2.2025年园区把部分厂房改作办公，与土地证上的用途不一致。请管理人说明：
（1）是否取得主管部门同意；
（2）对资产转让有何影响。
二、经营与估值
3.最大租户贡献了35%的现金流，租约2027年到期。请管理人披露其资信情况和续租安排。
4.评估采用的折现率为6.0%，长期增长率为
2.5%。请评估机构说明折现率取值的依据。
请你公司在收到本函之日起30个工作日内书面回复。
上海证券交易所
二〇二六年九月二十一日
"""


def as_word(text):
    document, saved = docx.Document(), io.BytesIO()
    for line in text.splitlines():
        document.add_paragraph(line)
    document.save(saved)
    return saved.getvalue()


def word_in(exchange):
    (file,) = [file for file in exchange.files if file.name.endswith(".docx")]
    return docx.Document(io.BytesIO(file.data))


def text_of(document):
    return "\n".join(paragraph.text for paragraph in document.paragraphs)


def tables_of(document):
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in document.tables]


def sheets_in(exchange):
    (file,) = [file for file in exchange.files if file.name.endswith(".xlsx")]
    return openpyxl.load_workbook(io.BytesIO(file.data)).worksheets
