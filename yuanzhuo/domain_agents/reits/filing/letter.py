"""Splitting an exchange's feedback letter into its numbered questions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from yuanzhuo.core.figures import fold
from yuanzhuo.core.numerals import to_int

_HAN = "[一二三四五六七八九十]{1,3}"
_STYLES = {
    "named": rf"[【\[]?(?:反馈)?问题 ?(\d{{1,3}}|{_HAN})(?![\d.]\d)[】\]]? ?[.、:：]?",
    "part": rf"({_HAN}) ?[、.]",
    "section": rf"[(（] ?({_HAN}) ?[)）]、?",
    "dotted": r"(?:问题 ?)?\d{1,2}[.-](\d{1,2})(?: |、|[.:：]|(?=请|关于|根据))",
    "item": r"(\d{1,3}) ?(?:、|\.(?!\d)|\.(?=20\d\d ?年))",
    "point": r"[(（]? ?(\d{1,2}) ?[)）]",
}
_MARKERS = {style: re.compile(pattern) for style, pattern in _STYLES.items()}
_HEADING_CHARACTERS = 40
_NUMBERS_SKIPPED = 20
_COUNT = r"(\d{1,3}|[一二三四五六七八九十]{1,3})"
_DATE = (
    r"(\d{4}|二[〇○零O0][〇○零一二三四五六七八九]{2})年(\d\d?|十?[一二三四五六七八九]|十)月"
    r"(\d\d?|[一二三四五六七八九十]{1,3})日"
)
_TERM = re.compile(rf"{_COUNT}个(工作|交易)日之?内")
_NAMED_DAY = re.compile(rf"{_DATE}之?前")
_ABOUT_REPLYING = re.compile(r"(?:回复|答复)")
_CLOSING = re.compile(r"特此|附件[:：]|(?:上海|深圳)证券交易所.{0,12}$|" + _DATE + "$|联系(?:人|电话)")
_FORMULAS = re.compile(
    r"(?:根据|依据)?(?:申[报请])?(?:材料|文件)显示|根据申[报请](?:材料|文件)|请?(?:基金|计划)?管理人"
    r"|请?(?:律师|会计师|评估机构|财务顾问)"
    r"|(?:进行)?核查|并?发表(?:明确)?意见|(?:补充|进一步)?(?:披露|说明)|充分揭示(?:相关)?风险"
    r"|并?设置风险缓释措施|无异议函|关于|相关|情况|安排"
)
_ASKS = re.compile(r"请(?![求示])[^。；;]+[。；;]?")


class Question(NamedTuple):
    label: str  # its number, as the letter prints it
    headings: tuple[str, ...]
    text: str


class Letter(NamedTuple):
    title: str
    questions: list[Question]
    dated: date | None
    term: tuple[int, bool] | None  # the days that it allows, and whether they are trading days
    named_day: date | None  # or the day by which it wants the reply
    gaps: list[str]  # the labels before which a number is missing


@dataclass
class _Node:
    style: str
    label: str
    lines: list[str]
    children: list["_Node"] = field(default_factory=list)

    def all_lines(self) -> Iterator[str]:
        yield from self.lines
        for child in self.children:
            first, *rest = child.all_lines()
            yield from (child.label + first, *rest)

    @property
    def is_heading(self) -> bool:
        own = "".join(self.lines)
        brief = len(own) <= _HEADING_CHARACTERS and not re.search(
            r"(?<!申)请|[。：:].", own + " " * own.endswith(("：", ":"))
        )
        if self.style == "root":
            return True
        inner = {child.style for child in self.children}
        return brief and bool(inner - {"point"}) and (self.style != "named" or "dotted" in inner)


def _day(match: re.Match[str] | None) -> date | None:
    try:
        return (
            date(*(to_int(re.sub("[○O]|(?<=二)0", "〇", part)) for part in match.groups())) if match else None
        )
    except ValueError:
        return None


def _is_closing(line: str) -> bool:
    tight = fold(line).replace(" ", "")
    sets_a_term = (_TERM.search(tight) or _NAMED_DAY.search(tight)) and _ABOUT_REPLYING.search(tight)
    return bool(
        sets_a_term or _CLOSING.match(tight) or re.match(r"请.{0,20}对上述(?:问题|意见|反馈)逐项", tight)
    )


def _paragraphs(lines: Iterable[str]) -> Iterator[str]:
    """A text file that was wrapped at a fixed width breaks its sentences anywhere."""
    held = ""
    for line in (" ".join(line.split()) for block in lines for line in block.splitlines()):
        runs_on = len(held) > 18 and not re.search(r"(?:[。：:；;？?！!）)”]|的.{0,4}(?:反馈意见|函))$", held)
        if held and line and runs_on and not (_marker(line) or _CLOSING.match(line.replace(" ", ""))):
            held += line
        elif line:
            yield from filter(None, [held])
            held = line
    yield from filter(None, [held])


def _marker(line: str) -> tuple[str, int, int] | None:
    """Its style, its number and its length."""
    for style, pattern in _MARKERS.items():
        if match := pattern.match(fold(line)):
            return style, to_int(match[1]), match.end()
    return None


def _questions(node: _Node, headings: tuple[str, ...]) -> Iterator[Question]:
    for child in node.children:
        if child.is_heading:
            yield from _questions(child, (*headings, child.label + "".join(child.lines)))
        elif text := "\n".join(child.all_lines()).strip():
            yield Question(child.label, headings, text)


def split(lines: Iterable[str]) -> Letter:
    """A heading is a short numbered line with others under it. A point, as (1), stays in its question."""
    root, gaps = _Node("root", "", []), []
    path, closing, last = [root], list[str](), dict.fromkeys(_STYLES, 0)
    for line in _paragraphs(lines):
        marker = _marker(line)
        if (
            marker
            and (marker[1] == 1 or 0 <= marker[1] - last[marker[0]] <= 1 + _NUMBERS_SKIPPED)
            and not (closing and marker[1] == 1 and marker[0] == "item")
        ):
            style, number, end = marker
            if number > 1 and number != last[style] + 1:
                gaps.append(line[:end].strip())
            if closing:  # it was no closing after all
                path[-1].lines += closing
                closing = []
            styles = [node.style for node in path]
            del path[styles.index(style) if style in styles else len(path) :]
            if style != "point" and path[-1].style == "point" and len(path) > 2:
                path.pop()
            last[style] = number
            path[-1].children.append(node := _Node(style, line[:end].strip(), [line[end:].strip()]))
            path.append(node)
        elif closing or (len(path) > 1 and _is_closing(line)):
            closing.append(line)
        else:
            path[-1].lines.append(line)
    frame = [fold(line).replace(" ", "") for line in (*closing, *root.lines)]
    terms = "\n".join(line for line in frame if _ABOUT_REPLYING.search(line))
    term = _TERM.search(terms)
    signed = (re.fullmatch(rf"(?:.{{0,20}}(?:交易所|中心|部)|日期[:：])?{_DATE}", line) for line in frame)
    title = next(
        (
            line
            for line in root.lines[:6]
            if re.search("反馈意见|问询函|反馈函|落实函", line) and len(line) < 150
        ),
        "",
    )
    return Letter(
        title,
        list(_questions(root, ())),
        _day(next(filter(None, signed), None)),
        (to_int(term[1]), term[2] == "交易") if term else None,
        _day(_NAMED_DAY.search(terms)),
        gaps,
    )


def subject_of(question: Question) -> str:
    """Without the formulas that every question has, which would find the articles on lawyers' checks."""
    words = _FORMULAS.sub(" ", " ".join([*question.headings[-1:], question.text]))
    return re.sub(r"\d[\d.,]*[%万亿元年月日号]*", " ", words)  # the project's own figures are in no rule


def asks(question: Question) -> list[str]:
    """The things that it wants done, each of which needs its own answer."""
    lines = question.text.splitlines()
    found: list[str] = []
    for line in lines:
        points = re.split(r"(?:^|(?<=[：:；;。]))\s*(?=[(（]\d{1,2}[)）])", line)
        for piece in filter(None, points):
            if _marker(piece) and (found or "请" in piece):
                found.append(piece.strip())
            else:
                found += [
                    match[0].strip() for match in re.finditer(rf"(?<![申聘邀提报]){_ASKS.pattern}", piece)
                ]
    return [ask for ask in found if not ask.endswith(("：", ":"))] or [lines[-1]]
