"""References in words, such as 《业务办法》第二十一条, and whether a passage bears one out."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from yuanzhuo.core.language import normalise
from yuanzhuo.core.numerals import NUMERAL, to_int
from yuanzhuo.library.documents import Hit

_COUNT = rf"(?:\d{{1,4}}|{NUMERAL}{{1,8}})"
_ARTICLES = (
    rf"第 ?{_COUNT}(?: ?条?(?:第{_COUNT}[款项])?(?:[、和及与至–-]|以及)第? ?{_COUNT}){{0,9}} ?[条條](?!件)"
    r"|(?<![A-Za-z])(?:[Aa]rticles?|[Aa]rts?\.) ?\d{1,4}"
    r"(?:(?:, | and |[–-])\d{1,4}(?![\d%]| [a-z]*(?:day|month|year))){0,9}"
)
_ANNEX = rf"(?:附[件录][：: ]?第?|Annex )({_COUNT})"
_GAP = r"[*，,（( ]{0,4}"
_REFERENCE = re.compile(
    rf"(?=[《第附AaPp])(?:《(?P<title>[^《》\n]{{2,80}})》(?:[（(]试行[）)])?[的中]?)?"
    rf"(?:{_GAP}(?P<annex>{_ANNEX})号?(?:——[^\s第，。]{{1,12}})?[的中]?(?={_GAP}(?:{_ARTICLES})))?"
    rf"(?:{_GAP}(?P<articles>{_ARTICLES})(?P<clause>(?:第[（(]?{_COUNT}[）)]?[款项]){{0,2}}))?"
    rf"(?:{_GAP}(?:第 ?(?P<page>\d{{1,4}}) ?页|(?<![A-Za-z])(?:[Pp]age|p\.) ?(?P<english_page>\d{{1,4}})))?"
    r"(?:(?: of| in)(?: the)? 《(?P<late_title>[^《》\n]{2,80})》)?"
)
DOCUMENT_NUMBER = re.compile(
    r"(?:[〔\[［【（(﹝]\s?((?:19|20)\d\d)\s?[〕\]］】）)﹞]\s?第?|(?<!\d)(?=\d{1,4}\s?号文(?![件档])))"
    r"(\d{1,4})\s?号文?"
)
_CLAUSE = re.compile(rf"第{_COUNT}[款项]")
_AN_ITEM = re.compile(r"建议|理由|原因|意见|消息|思路|路|线")  # 第一条建议 is "the first suggestion"
_A_RULE = re.compile(
    r"(?:法典?|办法|指引|指南|通知|条例|规定|公告|指导意见|实施意见|规则|准则|细则|号文?|law|act|rules|guidelines?)"
    r"(?:\([^()]*\))*$|指引第?\d"
)
_SHORT_FORMS = {
    "上交所": "上海 交易所",
    "深交所": "深圳 交易所",
    "reits": " ",
    "试行": " ",
    "沪深交易所": " ",
}
_IN_EVERY_TITLE = re.compile(r"公开募集|不动产|投资|信托|证券|基金|指引|管理|规则|办法|[\W_]")


class Reference(NamedTuple):
    title: str | None
    annex: int | None
    article: int | None
    page: int | None


class Mention(NamedTuple):
    """Where the words end, and what they cite: 第四十五、四十八条 is two references."""

    end: int
    references: list[Reference]


def _counts(text: str) -> list[int]:
    return [to_int(count) for count in re.findall(_COUNT, _CLAUSE.sub("", text))]


def mentions(text: str) -> Iterator[Mention]:
    for match in _REFERENCE.finditer(text):
        title, page = match["title"] or match["late_title"], match["page"] or match["english_page"]
        articles = _counts(match["articles"] or "")
        # 《招募说明书》 by itself names a kind of paper, and claims no source.
        if not (articles or page or (title and _A_RULE.search(normalise(title)))):
            continue
        if not title and not page and _AN_ITEM.match(text, match.end()):
            continue
        annex = _counts(match["annex"])[0] if match["annex"] else None
        each: list[int | None] = [*articles] or [None]
        yield Mention(
            match.end(), [Reference(title, annex, one, int(page) if page else None) for one in each]
        )


@lru_cache(1024)
def abbreviates(short: str, full: str) -> bool:
    """People cite 《上交所业务办法》 for a title of thirty characters: its words, in order, some left out."""
    short, full = normalise(short), re.sub(r"\W", "", normalise(full))
    if re.sub(r"\W", "", short) in full:
        return True
    for form, words in _SHORT_FORMS.items():
        short = short.replace(form, words)
    if not _IN_EVERY_TITLE.sub("", short):
        return False  # 《基金指引》 is a text of its own, though its words are in many titles
    rest = re.sub(r"\W", "", short)
    while rest:
        # A single character proves nothing (证券法 is not 证券交易所业务办法), unless it is a number.
        least = 1 if rest[0].isdigit() or rest[0] == "号" else 2
        word = next((rest[:n] for n in range(len(rest), least - 1, -1) if rest[:n] in full), None)
        if word is None:
            return False
        rest, full = rest[len(word) :], full.partition(word)[2]
    return True


def _is_titled(title: str | None, hit: Hit) -> bool:
    return not title or abbreviates(title, hit.title) or abbreviates(title, hit.file)


def is_passage(reference: Reference, hit: Hit) -> bool:
    annex = re.search(_ANNEX, hit.annex or "")
    return (
        _is_titled(reference.title, hit)
        and reference.annex in (None, annex and to_int(annex[1]))
        and reference.article in (None, *_counts(hit.article or "")[:1])
        and reference.page in (None, hit.page)
    )


def is_quoted(reference: Reference, hit: Hit) -> bool:
    """The passage itself makes the reference, as each entry of the rule sheet does."""
    if reference.page:
        return False
    text = "\n".join((*hit.headings, hit.text.removeprefix(hit.article or "")))
    if reference.article is None:
        return any(_one_title(reference.title, named) for named in re.findall("《([^《》]+)》", text))
    return any(
        quoted.article == reference.article
        and reference.annex in (None, quoted.annex)
        and (_one_title(reference.title, quoted.title) if quoted.title else _is_titled(reference.title, hit))
        for quoted in _references_in(text)
    )


@lru_cache(128)
def _references_in(passage: str) -> list[Reference]:
    return [reference for mention in mentions(passage) for reference in mention.references]


def _one_title(cited: str | None, quoted: str) -> bool:
    return not cited or abbreviates(cited, quoted) or abbreviates(quoted, cited)


def has_number(year: str | None, number: str, hit: Hit) -> bool:
    text = normalise("\n".join((hit.title, hit.file, *hit.headings, hit.text)))
    return any(
        int(number) == int(its_number) and (not year or normalise(year) == its_year)
        for its_year, its_number in DOCUMENT_NUMBER.findall(text)
    )
