import sys

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from tests.library import samples
from tests.library.samples import PICTURE, at, body, centred, pdf, wrapped
from tests.support.shared import SHARED, needs_shared
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.numerals import to_chinese, to_int
from yuanzhuo.library import limits
from yuanzhuo.library.reading import read_document

LONG = "第二条 " + "管理人应当核查项目的权属和现金流，" * 6 + "并且在年度报告中披露。"
OLD_OFFICE = limits.OLE_MAGIC + "WordDocument PowerPoint Document".encode("utf-16-le")


def markdown(text):
    return read_document("a.md", text.encode()).passages


def squeezed(text):
    return "".join(text.split())


@given(st.integers(1, 9999))
def test_numerals_go_both_ways(number):
    assert to_int(to_chinese(number)) == number


def test_an_article_runs_over_a_page_break_without_the_furniture():
    lines = list(wrapped("第一条 本办法适用于示例基金。", LONG, "第三条 本办法自发布之日起施行。"))
    pages = [
        [centred(30, "示例交易所"), *drawn, centred(770, f"第 {number} 页 共 2 页")]
        for number, drawn in enumerate([[centred(125, "示例办法"), *body(lines[:3])], body(lines[3:])], 1)
    ]
    document = read_document("a.pdf", pdf(*pages))
    assert document.title == "示例办法"
    found = [(passage.article, passage.page, passage.text) for passage in document.passages[2:]]
    assert found == [("第二条", 1, LONG), ("第三条", 2, "第三条 本办法自发布之日起施行。")]


def test_a_link_drawn_last_does_not_land_inside_the_sentence_that_ends_the_page():
    lines = list(wrapped(LONG))
    first = [at(60, 130, "附件："), *body(lines[:2], top=600), at(90, 150, "修订说明")]
    passages = read_document("a.pdf", pdf(first, body(lines[2:]))).passages
    assert [passage.text for passage in passages] == ["附件：\n修订说明", LONG]


def test_a_reference_that_wraps_to_the_start_of_a_line_starts_no_article():
    text = "第一条 " + "甲" * (samples.FULL_LINE - 6) + "第二条规定的情形除外，" + "乙" * 40 + "。"
    assert [p.article for p in read_document("a.pdf", pdf(body(wrapped(text)))).passages] == ["第一条"]


def test_figures_at_the_foot_of_every_page_are_not_taken_for_furniture():
    pages = [
        [at(60, 400, f"项目{name}"), at(60, 720, f"合计 {total}")]
        for name, total in zip("甲乙丙", (70, 35, 90), strict=True)
    ]
    assert read_document("a.pdf", pdf(*pages)).passages[0].text.count("合计") == 3


def test_a_stamp_is_read_once_and_a_file_of_nothing_else_is_not_empty():
    stamped = pdf(*([at(60, 300, name), at(200, 400, "内部资料")] for name in ("甲方", "乙方", "丙方")))
    assert read_document("a.pdf", stamped).passages[0].text == "甲方\n内部资料\n乙方\n丙方"
    assert "备忘" in read_document("a.pdf", pdf(*[[at(60, 50, "备忘")]] * 3)).passages[0].text


def test_pages_that_are_only_pictures_are_counted():
    assert read_document("a.pdf", pdf(body(wrapped(LONG)), [PICTURE])).scanned_pages == 1


def test_annexes_number_their_articles_afresh():
    text = "附件1\n第一章 总则\n第一条 正文。\n第九条规定的除外。\n附件：第二号——仓储\n第一条附件的条文。"
    assert [(p.annex, p.article, p.text) for p in markdown(text)[1:]] == [
        (None, "第一条", "第一条 正文。\n第九条规定的除外。"),
        ("附件：第二号——仓储", "第一条", "第一条附件的条文。"),
    ]


def test_a_long_article_is_cut_between_items_and_keeps_its_lead_in():
    items = [f"（{to_chinese(n)}）{'材料' * 40}；" for n in range(1, 16)]
    first, second = markdown("\n".join(["第五条 应当提交下列文件：", *items]))
    assert first.article == second.article == "第五条"
    assert second.text.startswith("（")
    assert second.headings == ("第五条 应当提交下列文件：",)


PARAGRAPHS = st.one_of(
    st.sampled_from(["第一条 甲。", "一、概况", "（二）乙", "2.1 丙", "附件2", "下列："]),
    st.builds(lambda text, times: text * times, st.text("甲乙，。a1 ", max_size=9), st.integers(1, 400)),
)


@given(st.lists(PARAGRAPHS, max_size=12))
def test_passages_fit_a_hit_and_lose_no_text(paragraphs):
    text = "\n".join(["开头。", *paragraphs, "结尾。"])
    passages = read_document("a.txt", text.encode()).passages
    assert all(0 < len(passage.text) <= 800 for passage in passages)
    kept = squeezed("".join(passage.text for passage in passages))
    # An annex's own heading may be context only.
    assert kept.replace("附件2", "") == squeezed(text).replace("附件2", "")


def test_markdown_headings_tables_and_code():
    text = "# 手册\n<!-- 不显示 -->\n## 费用\n| 项目 | 费率 |\n|---|---|\n| **托管** | 0.01% |\n"
    text += "```\n# 不是标题\n```"
    document = read_document("a.md", text.encode())
    assert (document.title, [heading.text for heading in document.outline]) == ("手册", ["费用"])
    assert document.passages[0].text == "费用\n项目 | 费率\n托管 | 0.01%\n# 不是标题"


def test_each_part_of_a_long_table_has_the_column_names():
    rows = [["租户清单"], ["租户", "面积"], *([f"商户{n}", n] for n in range(300))]
    passages = read_document("a.xlsx", samples.workbook(租约=rows)).passages
    assert len(passages) > 2
    assert all("租户 | 面积\n" in passage.text for passage in passages)
    assert passages[-1].text.endswith("商户299 | 299")


def test_a_wide_row_names_its_cells():
    rows = [["项目", *(f"{year}年" for year in range(2026, 2066))], ["收入", *range(1000, 1040)]]
    last = read_document("a.xlsx", samples.workbook(预测=rows)).passages[-1]
    assert "项目: 收入 | 2056年: 1030" in last.text


def test_word_numbers_are_counted_out_and_tracked_changes_applied():
    document = docx.Document()
    document.add_heading("示例合同", 0)
    document.add_heading("总则", 1)
    level = '<w:start w:val="11"/><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%1条"/>'
    level = f'<w:lvl w:ilvl="0">{level}</w:lvl>'
    for xml in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{level}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(xml))
    for text in ("租期为", "租金如下。"):
        document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = 90
    for change, text in (("del", "三年。"), ("ins", "五年。")):
        document.paragraphs[2]._p.append(
            parse_xml(f"<w:{change} {nsdecls('w')}><w:r><w:t>{text}</w:t></w:r></w:{change}>")
        )
    for cell, text in zip(document.add_table(2, 2)._cells, ["年份", "租金", "2026", "100"], strict=True):
        cell.text = text
    read = read_document("a.docx", samples.saved(document))
    assert read.title == "示例合同"
    assert [(p.article, p.headings, p.page, p.text) for p in read.passages[1:]] == [
        ("第十一条", ("总则",), None, "第十一条 租期为五年。"),
        ("第十二条", ("总则",), None, "第十二条 租金如下。\n年份 | 租金\n2026 | 100"),
    ]


def test_a_slide_is_a_page_with_its_notes():
    deck = pptx.Presentation()
    for title, text in (("路演材料", ""), ("运营情况", "出租率95%")):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, text
    slide.notes_slide.notes_text_frame.text = "口径为期末"
    document = read_document("a.pptx", samples.saved(deck))
    assert [(p.page, p.text) for p in document.passages] == [
        (1, "路演材料"),
        (2, "运营情况\n出租率95%\n口径为期末"),
    ]


def test_an_old_word_file_without_libreoffice_says_how_to_save_it(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda program: None)
    with pytest.raises(UserError, match=r"Save it as \.docx"):
        read_document("a.doc", OLD_OFFICE)
    assert read_document("renamed.doc", samples.word("正文。")).passages[0].text == "正文。"


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_an_old_word_file_goes_through_libreoffice(monkeypatch, tmp_path):
    (tmp_path / "made.docx").write_bytes(samples.word("转换后的正文。"))
    program = tmp_path / "soffice"
    program.write_text(f'#!/bin/sh\n[ "${{5%%:*}}" = docx ] && /bin/cp "{tmp_path}/made.docx" "$8x"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert read_document("a.doc", OLD_OFFICE).passages[0].text == "转换后的正文。"
    with pytest.raises(UserError, match="could not convert"):
        read_document("a.ppt", OLD_OFFICE)


def bomb():
    return samples.archive({"word/document.xml": bytes(limits.MAX_XML_BYTES + 1)})


def understated():
    data = bytearray(samples.archive({"word/document.xml": bytes(1 << 20)}))
    size = data.rindex(b"PK\x01\x02") + 24
    data[size : size + 4] = (10).to_bytes(4, "little")
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf([PICTURE, centred(770, "1")], [PICTURE, centred(770, "2")]), "scanned"),
        ("a.pdf", samples.locked_pdf, "encrypted"),
        ("a.pdf", lambda: b"%PDF-1.7 and no more", "corrupt"),
        ("a.pdf", lambda: pdf([]), "empty"),
        ("a.pdf", lambda: pdf(*[[]] * (limits.MAX_PAGES + 1)), "pages"),
        ("a.docx", lambda: samples.word("正文")[:2000], "corrupt"),
        ("a.docx", lambda: samples.workbook(a=[[1]]), "corrupt"),
        ("a.docx", samples.word, "empty"),
        ("a.docx", bomb, "archive bomb"),
        ("a.docx", understated, "corrupt"),
        ("a.doc", lambda: bytes(range(256)) * 20, "corrupt"),
        ("a.ppt", lambda: limits.OLE_MAGIC + bytes(600), "corrupt"),
        ("a.pptx", lambda: samples.archive({"a": "b"}), "corrupt"),
        ("a.xlsx", lambda: limits.OLE_MAGIC + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.xlsx", lambda: b"not a workbook", "corrupt"),
        ("a.xls", lambda: limits.OLE_MAGIC + bytes(600), "corrupt"),
        ("a.txt", lambda: b"", "empty"),
        ("a.md", lambda: b" \n\n", "empty"),
        ("a.txt", lambda: b"a" * (limits.MAX_CHARACTERS + 1), "characters"),
        ("a.exe", lambda: b"MZ", "not a supported"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(name, make, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read_document(name, make())
    assert name in refusal.value.zh


@needs_shared
def test_a_browser_print_of_real_rules():
    path = SHARED / "reits/rules/04_sse_g1_review_focus.pdf"
    passages = read_document(path.name, path.read_bytes()).passages
    main = dict.fromkeys(p.article for p in passages if p.article and not p.annex)
    assert [to_int(article[1:-1]) for article in main] == list(range(1, 82))
    assert len({p.annex for p in passages if p.article == "第一条"}) == 5
    assert not any(
        mark in p.text for p in passages for mark in ("https://", "2026/1/8", "一网通办", "返回规则")
    )


@needs_shared
def test_rows_of_a_real_table_stay_apart_and_together_over_a_page_break():
    path = SHARED / "reits/filings/quarterly_180201_2026Q2.pdf"
    passages = read_document(path.name, path.read_bytes()).passages
    (table,) = (p.text.split("\n") for p in passages if p.text.startswith("3.3.3"))
    assert "本期所得税费用 -" in table
    assert any("17,597.14 -3.76\n" in passage.text for passage in passages)
    assert table[-2:] == ["偿还借款支付的本金 -29,212,300.00", "本期可供分配金额 99,170,151.59"]


@needs_shared
def test_a_table_of_contents_starts_no_annex():
    path = SHARED / "reits/rules/21_ndrc_application_template_2024.docx"
    passages = read_document(path.name, path.read_bytes()).passages
    assert list(dict.fromkeys(passage.annex for passage in passages)) == [None, "附件1", "附件2"]


@pytest.mark.parametrize("centred_cells", [False, True])
def test_a_row_whose_cells_wrap_is_one_line(centred_cells):
    rows = [
        [["1"], ["日均自然", "车流量"], ["当期车流量除", "以当期的自然", "天数"], ["21,163.0", "0"]],
        [["2"], ["通行费", "收入"], ["含增值税"], ["9,672.73"]],
    ]
    drawn = [at(60, 130, "一、运营指标")] + [
        at(left, top + 16 * n + 8 * (3 - len(cell)) * centred_cells, text)
        for top, row in zip((160, 215), rows, strict=True)
        for left, cell in zip((60, 100, 200, 320), row, strict=True)
        for n, text in enumerate(cell)
    ]
    (passage,) = read_document("a.pdf", pdf([*drawn, at(60, 275, "注：未经审计。")])).passages
    assert passage.text.split("\n")[1:] == [
        "1 日均自然车流量 当期车流量除以当期的自然天数 21,163.00",
        "2 通行费收入 含增值税 9,672.73",
        "注：未经审计。",
    ]
