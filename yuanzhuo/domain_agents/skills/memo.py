"""A discussion as a Word memo."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from yuanzhuo.core.language import Lang

_HEADING_CHARACTERS = 60
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Citation(NamedTuple):
    label: str
    passage: str


class Contribution(NamedTuple):
    speaker: str
    text: str
    markdown: bool
    citations: tuple[Citation, ...]


@dataclass
class Section:
    question: str
    byline: str
    answers: list[Contribution] = field(default_factory=list)


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub("", text.replace("\x0b", "\n"))


def write_memo(title: str, preface: Sequence[str], sections: Sequence[Section], lang: Lang) -> bytes:
    from yuanzhuo.domain_agents.skills.memo_markdown import Page

    page = Page(_clean(title))
    page.add("Title", _clean(title))
    for line in preface:
        page.add("Caption", _clean(line))
    for number, section in enumerate(sections, 1):
        question = " ".join(_clean(section.question).split())
        cut = len(question) > _HEADING_CHARACTERS
        page.add("Heading 1", f"{number}. {question[:_HEADING_CHARACTERS]}{'…' if cut else ''}")
        page.add("Caption", _clean(section.byline))
        if cut:
            page.add("Quote", _clean(section.question))
        for answer in section.answers:
            page.add("Heading 2", _clean(answer.speaker))
            if answer.markdown:
                page.add_markdown(_clean(answer.text))
            else:
                for paragraph in _clean(answer.text).split("\n\n"):
                    page.add("Normal", paragraph)
            if answer.citations:
                page.add("Heading 3", lang.pick("来源", "Sources"))
            for label, passage in answer.citations:
                page.add("Normal").add_run(_clean(label)).bold = True
                page.add("Quote", _clean(passage))
    saved = io.BytesIO()
    page.document.save(saved)
    return saved.getvalue()
