"""The shipped rule sheet, held against the texts that it cites."""

import re
from functools import cache
from pathlib import Path

import pypdfium2
import pytest

import yuanzhuo.config
from tests.support.shared import SHARED, needs_shared
from yuanzhuo.core.numerals import NUMERAL, to_int
from yuanzhuo.library.reading import read_document

SHEET = Path(yuanzhuo.config.__file__).parent / "data/reits/library/rule_sheet.md"
ENTRIES = {
    heading: lines
    for heading, *lines in (
        [line for line in entry.split("\n") if line] for entry in SHEET.read_text("utf-8").split("\n## ")[1:]
    )
}
SOURCE = re.compile(r"(\w*)《(.+?)》((?:第\w+?条、?)*)（([^）]*\d{4}-\d\d-\d\d[^）]*)）")
PDFS = sorted((SHARED / "reits/rules").glob("*.pdf"))
ISSUERS = {"沪深交易所": ["上海", "深圳"], "上交所": ["上海"], "深交所": ["深圳"]}


def squeezed(text):
    return "".join(text.split())


@cache
def library():
    paths = [*PDFS, *(SHARED / "reits/rules").glob("*.docx"), *(SHARED / "reits/laws").glob("*.md")]
    return [read_document(path.name, path.read_bytes()) for path in paths]


def cited_text(sources, exchange):
    """The cited articles, as a reader at one exchange would look them up."""
    texts = []
    if "发展改革委" in sources:  # a template, with no articles
        return squeezed("".join(passage.text for passage in library()[len(PDFS)].passages))
    for issuer, title, articles, _ in SOURCE.findall(sources):
        if exchange not in ISSUERS.get(issuer, [exchange]):
            continue
        documents = [
            document
            for document in library()
            if title in squeezed(document.title) and (issuer not in ISSUERS or exchange in document.title)
        ]
        for article in re.findall(r"第\w+?条", articles) or [None]:
            found = [p.text for d in documents for p in d.passages if p.article == article and not p.annex]
            assert found, f"{exchange}: 《{title}》 has no {article}"
            texts += found
    return squeezed("".join(texts))


def with_digits(text):
    text = re.sub(rf"百分之({NUMERAL}+)", lambda m: f"{to_int(m[1])}%", text)
    text = re.sub(rf"({NUMERAL})分之({NUMERAL})", lambda m: f"{to_int(m[2])}/{to_int(m[1])}", text)
    return re.sub(rf"{NUMERAL}+(?=[年日])", lambda m: str(to_int(m[0])), text)


def figures(text):
    return set(
        re.findall(r"\d+(?:/\d+|%|[万亿]元|个?(?:工作日|交易日|基点|月|小时)|[年日天名人只次个])", text)
    )


@pytest.mark.parametrize("heading", ENTRIES)
def test_an_entry_has_the_rule_a_line_of_english_and_dated_sources(heading):
    rule, english, sources = ENTRIES[heading]
    assert not rule.isascii() and english.isascii()
    assert all(SOURCE.fullmatch(source) for source in sources.removeprefix("出处：").split("；"))
    assert set(re.findall(r"\d+%", english)) <= figures(rule)


@needs_shared
def test_every_figure_is_in_the_cited_article_of_both_exchanges():
    absent = {
        (heading, exchange): missing
        for heading, (rule, _, sources) in ENTRIES.items()
        for exchange in ("上海", "深圳")
        if (
            missing := figures(rule.split("另据二手资料")[0])
            - figures(with_digits(cited_text(sources, exchange)))
        )
    }
    assert absent == {}


@needs_shared
def test_a_date_of_issue_is_printed_in_the_text():
    printed = {}
    for path, document in zip(PDFS, library(), strict=False):
        text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
        printed[squeezed(document.title)] = squeezed(text)
    for issuer, title, _, dated in set(SOURCE.findall(SHEET.read_text("utf-8"))):
        if issuer and "未见发布日期" not in dated:
            exchange = "上海" if "上交所" in dated else ISSUERS.get(issuer, [""])[-1]
            day = "{}年{}月{}日".format(*map(int, re.findall(r"\d+", dated)))
            assert any(title in name and exchange in name and day in printed[name] for name in printed), title


@needs_shared
def test_the_same_number_at_the_other_exchange_is_not_the_same_rule():
    assert "30%" not in figures(cited_text("沪深交易所《业务办法》第三十四条（2025-12-31）", "深圳"))


@needs_shared
def test_the_wording_is_our_own():
    for heading, (rule, _, sources) in ENTRIES.items():
        official = cited_text(sources, "上海")
        runs = (rule[start : start + 18] for start in range(len(rule) - 17))
        assert not [run for run in runs if run in official], heading


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("原始权益人的份额要锁定多久？", "60个月"),
        ("分派率最低要求是多少？", "150个基点"),
        ("每年至少要分红多少？", "至少90%"),
        ("交易所多久出反馈意见？", "20个工作日"),
        ("请法务风控看看，高速公路最长能收费多少年？", "25年"),
        ("REITs杠杆率的上限是多少？", "另据二手资料"),
        ("持有人大会哪些事项要三分之二通过？", "资料库没有其原文"),
        ("发改委申报对EBITDA有什么要求？", "70%"),
        ("扩募要上市满多久？", "隔满6个月"),
        ("What is the price limit on the first day?", "30% on the first day"),
    ],
)
async def test_a_fresh_install_answers_from_it(group, question, answer):
    assert answer in (await group.send(question, mention=True)).text
