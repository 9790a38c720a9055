import io
import zipfile

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE

from tests.library.samples import archive, picture, saved, seen
from yuanzhuo.library.terms import fold

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(stage, inner=""):
    return f'<w:r><w:fldChar w:fldCharType="{stage}">{inner}</w:fldChar></w:r>'


def instruction(text):
    return field("begin") + f"<w:r><w:instrText>{text}</w:instrText></w:r>"


def maths(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def word(*paragraphs):
    document = docx.Document()
    document.styles.add_style("Gone", 2).font.hidden = True
    for inner in paragraphs:
        document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w', 'm', 'r')}>{inner}</w:p>"))
    return document


def repacked(data, changes):
    """`changes` gives, by name, a function of the part's bytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    return archive(parts | {name: change(parts.get(name)) for name, change in changes.items()})


UP = '<w:vertAlign w:val="superscript"/>'
WHITE = '<w:color w:val="FFFFFF"/>'
POWER = f"<m:sSup><m:e><m:d><m:e>{maths('1+r')}</m:e></m:d></m:e><m:sup>{maths('t')}</m:sup></m:sSup>"


@pytest.mark.parametrize(
    ("inner", "text", "notes"),
    [
        (run("6", "<w:strike/>") + run("3个月"), "3个月", {"STRUCK": 1}),
        (run("6", "<w:dstrike/>") + run("3", '<w:strike w:val="0"/>'), "3", {"STRUCK": 1}),
        (run("9", "<w:vanish/>") + run("3") + run("9", '<w:rStyle w:val="Gone"/>'), "3", {"HIDDEN_TEXT": 2}),
        (run("9", WHITE) + run("3", WHITE + '<w:shd w:fill="000080"/>'), "3", {"HIDDEN_TEXT": 1}),
        (f"<w:del>{run('6')}</w:del><w:ins>{run('3')}</w:ins>", "3", {"TRACKED": 2}),
        (run("2×10") + run("4", UP) + run("m") + run("2", UP), "2×10⁴m²", {}),
        (run("5000") + run("注", UP) + run("1", UP), "5000[注1]", {}),
        (run("CO") + run("2", '<w:vertAlign w:val="subscript"/>'), "CO₂", {}),
        ('<w:r><w:sym w:font="Wingdings 2" w:char="0052"/></w:r>' + run("是"), "☑是", {}),
        (run("\uf0a3", '<w:rFonts w:ascii="Symbol"/>') + run("5"), "≤5", {}),
        ('<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>', "\ufffd", {"SYMBOL": 1}),
        (
            field("begin", "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>") + field("end"),
            "☑",
            {},
        ),
        (instruction("eq \\o\\ac(□,√)") + field("end"), "☑", {}),
        (
            instruction("IF ")
            + instruction("A")
            + field("separate")
            + run("9")
            + field("end")
            + field("separate")
            + run("3")
            + field("end"),
            "3",
            {},
        ),
        (
            f"<m:oMath>{maths('V=')}<m:f><m:num>{maths('C')}</m:num><m:den>{POWER}</m:den></m:f></m:oMath>",
            "V=C/((1+r)^t)",
            {},
        ),
        (
            f"<w:r><w:ruby><w:rt>{run('zū')}</w:rt><w:rubyBase>{run('租')}</w:rubyBase></w:ruby></w:r>",
            "租",
            {},
        ),
        (
            run("1")
            + f"<w:r><w:pict><w:txbxContent><w:p>{run('框')}</w:p></w:txbxContent></w:pict></w:r>"
            + run("2"),
            "12\n框",
            {},
        ),
    ],
)
def test_word_shows(inner, text, notes):
    assert seen("a.docx", saved(word(inner))) == (text, notes)


def test_a_power_is_not_indexed_as_another_number():
    assert " 10 " in fold("10⁴")


def test_words_notes_pictures_and_broken_parts():
    document = word(run("估值5000") + '<w:r><w:footnoteReference w:id="2"/></w:r>', run("其次。"))
    document.add_picture(io.BytesIO(picture("图")))
    document.add_comment(document.paragraphs[0].runs[0], "机密")
    document.sections[0].header.paragraphs[0].text = "讨论稿"
    links = (
        f'<Relationship Id="a" Type="{RELATIONS}/footnotes" Target="f.xml"/>'
        f'<Relationship Id="b" Type="{RELATIONS}/image" Target="../NULL"/></Relationships>'
    )
    notes = "".join(
        f'<w:footnote w:id="{n}"><w:p>{run(text)}</w:p></w:footnote>'
        for n, text in ((2, "含税"), (3, "机密"))
    )
    changes = {
        "word/_rels/document.xml.rels": lambda old: old.replace(b"</Relationships>", links.encode()),
        "word/f.xml": lambda _: f"<w:footnotes {nsdecls('w')}>{notes}</w:footnotes>",
        "word/numbering.xml": lambda old: old[:200],
    }
    assert seen("a.docx", repacked(saved(document), changes)) == (
        "估值5000[注1]\n[注1] 含税\n其次。\n页眉和页脚\n讨论稿",
        {"COMMENT": 1, "PICTURE": 1, "BROKEN": 1},
    )


def test_words_merged_cells():
    document = docx.Document()
    table = document.add_table(3, 2)
    table.cell(1, 0).merge(table.cell(2, 0))
    for place, text in {(0, 0): "园区", (0, 1): "租金", (1, 0): "临港", (1, 1): "310", (2, 1): "120"}.items():
        table.cell(*place).text = text
    assert seen("a.docx", saved(document))[0] == "园区 | 租金\n临港 | 310\n临港 | 120"


def test_slides():
    deck = pptx.Presentation()
    hidden, slide = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    hidden.shapes.title.text, slide.shapes.title.text = "机密", "概览"
    hidden._element.set("show", "0")

    def box(left, top):
        return slide.shapes.add_textbox(left, top, 90_000, 90_000).text_frame.paragraphs[0]

    def add(paragraph, text, white=False, **look):
        (piece := paragraph.add_run()).text = text
        piece.font._element.attrib.update(look)
        if white:
            piece.font.color.rgb = RGBColor(255, 255, 255)

    paragraph = box(0, 2_000_000)
    add(paragraph, "6", strike="sngStrike")
    add(paragraph, "10")
    add(paragraph, "4", baseline="30000")
    add(paragraph, "机密", white=True)
    add(box(-5_000_000, 0), "机密")
    slide.shapes.add_picture(io.BytesIO(picture("图")), 0, 3_000_000, 100_000, 100_000)
    add(box(0, 3_000_000), "图上白字", white=True)
    figures = CategoryChartData(number_format="0.0%")
    figures.categories = ["一期"]
    figures.add_series("出租率", [0.925])
    slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, 5_000_000, 900_000, 900_000, figures)
    assert seen("a.pptx", saved(deck)) == (
        "概览\n10⁴\n图上白字\n- | 一期\n出租率 | 92.5%",
        {"HIDDEN_SLIDE": 1, "HIDDEN_TEXT": 2, "STRUCK": 1, "PICTURE": 1},
    )


@pytest.mark.parametrize(
    ("source", "text", "notes"),
    [
        ("免租~~6~~3个月，1~2年，3~4年", "免租3个月，1~2年，3~4年", {"STRUCK": 1}),
        ("10<sup>4</sup>元，a<b且 x < 5 &amp; `<s>~~y~~`", "10⁴元，a<b且 x < 5 & `<s>~~y~~`", {}),
        (
            f'甲<!-- {"机密" * 2000} --><span style="display:none">机密</span>',
            "甲",
            {"COMMENT": 1, "HIDDEN_TEXT": 1},
        ),
        ("5000[^1]\n\n[^1]: 含税\n[//]: # (机密)", "5000[注1]\n[注1] 含税", {}),
        ("- [x] 消防\n- [ ] [环评](http://a.example)![图](a.png)", "- ☑ 消防\n- ☐ 环评", {"PICTURE": 1}),
        ("<table><tr><td>园<td>租<tr><td rowspan=2>甲<td>1<tr><td>2</table>", "园 | 租\n甲 | 1\n甲 | 2", {}),
    ],
)
def test_markdown_shows(source, text, notes):
    assert seen("a.md", source.encode()) == (text, notes)


def test_a_web_page():
    page = """<title>x</title><script>机密</script><h2>条款</h2><p>免租<del>6</del>3
    个月<p hidden>机密<p><input type=checkbox checked>同意 <input value=7350><img src=a.png>
    <table><tr><th>甲<th>乙<tr><td>1<td>2</table>"""
    assert seen("a.html", page.encode()) == (
        "条款\n免租3 个月\n☑同意 7350\n甲 | 乙\n1 | 2",
        {"HIDDEN_TEXT": 1, "STRUCK": 1, "PICTURE": 1},
    )


def test_a_pages_style_rules_numbers_and_formulas():
    page = """<style>.a .b, [data-x], .s {display: none} .s.on {display: block}
    @media screen {.m {display: none}} @media print {p {display: none}}
    .off {position: absolute; left: -9999px}
    .shut {height: 0; overflow: hidden} .must {display: none !important}</style>
    <div class=a><p class=b>机密</div><p data-x>机密<p class=m>机密<p class=off>机密<p class=shut>机密
    <p class=must style="display:block">机密<p style="color:red;background:#f00">机密</p><dialog>机密</dialog>
    <p class="s on">可见<ol start=3><li>甲<li>乙</ol>
    <p>H=<math><mfrac><mi>E</mi><mn>365</mn></mfrac></math>"""
    assert seen("a.html", page.encode()) == ("可见\n3. 甲\n4. 乙\nH=(E)/(365)", {"HIDDEN_TEXT": 8})


def test_words_joined_paragraphs_hand_raised_powers_and_unused_headers():
    document = word(
        '<w:pPr><w:rPr><w:del w:id="1" w:author="a"/></w:rPr></w:pPr>' + run("期限1"),
        run("2个月"),
        run("10") + run("4", '<w:position w:val="8"/><w:sz w:val="12"/>'),
        run("机密", '<w:color w:val="FFFF00"/><w:highlight w:val="yellow"/>'),
    )
    document.sections[0].first_page_header.paragraphs[0].text = "机密"
    assert seen("a.docx", saved(document)) == ("期限12个月\n10⁴", {"HIDDEN_TEXT": 1})


def test_a_slides_text_under_a_patch_or_off_the_edge_in_a_group():
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_textbox(100, 100, 500, 100).text = "估值12.5亿"
    shapes.add_shape(1, 90, 90, 600, 200).text = "估值11.8亿"
    group = shapes.add_group_shape().shapes
    group.add_textbox(100, 900, 500, 100).text = "可见"
    group.add_textbox(20_000_000, 900, 500, 100).text = "机密"
    assert seen("a.pptx", saved(deck)) == ("估值11.8亿\n可见", {"HIDDEN_TEXT": 2})
