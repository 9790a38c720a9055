"""Which passages an expert starts from."""

import re
from collections.abc import Sequence
from itertools import groupby

from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.handlers.experts.prompts import both_ends
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.library import ChatLibrary
from yuanzhuo.handlers.turn.notes import note_on
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Document, Hit
from yuanzhuo.storage.history import Line

PASSAGES_FOR_MODEL = 5
DRAFT_CHARACTERS = 12_000
_FOLLOW_UP_CHARACTERS = {Lang.ZH: 16, Lang.EN: 45}
_REWRITE_CHARACTERS = {Lang.ZH: 50, Lang.EN: 140}
_AT_LENGTH = re.compile(
    r"(?<![不别太])(?<!不[用要必])(?<!不[用要必]太)(?:详细|详尽|展开[说讲写]|长一?[点些文]|扩写|起草|草拟|书面)"
    r"|正式(?:一?[点些]|的?(?:格式|回复|反馈|文本|意见|版|行文))|[写拟出]一?[份篇]"
    r"|(?:(?:[5-9]\d\d|\d{4,5})|[一两二三四五]?千|[五六七八九]百) ?(?:字|words)"
    r"|\b(?:formal(?:ly)?|in (?:more |full )?detail|detailed|at length|draft (?:a|an|the|me)|elaborate)\b",
    re.IGNORECASE,
)


def wants_length(text: str) -> bool:
    """Whether a formal or long draft is asked for, and not a chat's short answer."""
    return bool(_AT_LENGTH.search(text[:200]) or _AT_LENGTH.search(text[-200:]))


def _answered(turn: Turn, earlier: Sequence[Line], agent: str | None) -> list[Line]:
    """The sender's questions that the agent, or any, has answered; failing those, anybody's."""
    answered = {line.message_id for line in earlier if line.agent and agent in (None, line.agent)}
    asked = [line for line in earlier if line.agent is None and line.message_id in answered]
    return [line for line in asked if line.member == turn.sender.id] or asked


def subject_of(turn: Turn, task: Task, earlier: Sequence[Line]) -> str:
    """What to look up. A short follow-up (那要怎么解决呢？) is about what came before it."""
    text = both_ends(task.text)
    if len(text) > _FOLLOW_UP_CHARACTERS[turn.lang]:
        return text
    if quote := turn.incoming.quote:
        return f"{shorten(quote.selected or quote.text, 200)} {text}"
    decision = turn.routing.decision
    if not turn.topic.answered_lately(task.agent) or (decision and decision.layer == "keyword"):
        return text
    return " ".join([*(shorten(line.text, 200) for line in _answered(turn, earlier, task.agent)[-2:]), text])


async def passages_for(turn: Turn, task: Task, subject: str, earlier: Sequence[Line]) -> list[Hit]:
    hits = await turn.library.search(subject, PASSAGES_FOR_MODEL)
    if not wants_length(task.text):
        return hits
    if len(task.text) <= _REWRITE_CHARACTERS[turn.lang]:
        # 写详细点 has no subject of its own, and its words find the wrong articles.
        hits = [*await _behind_last_answer(turn, earlier), *hits]
    return await _with_sections(turn.library, hits) if turn.models.available else hits


async def _behind_last_answer(turn: Turn, earlier: Sequence[Line]) -> list[Hit]:
    lately = [line for line in earlier if turn.now - line.at < turn.tuning.router.inherit_seconds]
    delivery = await turn.memory.quoted_delivery()
    asked = [line for line in earlier if delivery and line.message_id == delivery.origin and not line.agent]
    asked = asked or _answered(turn, lately, None)
    if not asked:
        return []
    answers = [line for line in earlier if line.agent and line.message_id == asked[-1].message_id]
    cited = [source.text for line in answers for source in note_on(line).sources][:PASSAGES_FOR_MODEL]
    question = next((line for line in reversed(asked) if not wants_length(line.text)), asked[-1])
    hits = [hit for text in cited for hit in await turn.library.search(text[:200], 1)]
    return [*hits, *await turn.library.search(question.text, PASSAGES_FOR_MODEL)]


def whole_articles(document: Document, like: Hit) -> list[Hit]:
    """The document with the parts of each long article joined. `like` gives its file and id."""
    parts = groupby(enumerate(document.passages), lambda each: (each[1].annex, each[1].article or each[0]))
    hits = []
    for _, group in parts:
        first, *rest = (passage for _, passage in group)
        text = "\n".join(passage.text for passage in (first, *rest))
        hits.append(
            Hit(
                *(like.file, like.title, first.page, first.article, text, first.annex, first.headings),
                document=like.document,
                shipped=like.shipped,
                ocr=any(passage.ocr for passage in (first, *rest)),
            )
        )
    return hits


async def _with_sections(library: ChatLibrary, hits: Sequence[Hit]) -> list[Hit]:
    """Each hit's whole article, and then the rest of their sections for as long as there is room."""
    by_document = {hit.document: hit for hit in hits}
    wholes = {id_: whole_articles(await library.read(id_), hit) for id_, hit in by_document.items()}
    articles = [next((each for each in wholes[hit.document] if hit.text in each.text), hit) for hit in hits]
    sections = [
        each
        for hit in articles
        for each in wholes[hit.document]
        if hit.headings and (each.annex, each.headings) == (hit.annex, hit.headings)
    ]
    kept, room = [], DRAFT_CHARACTERS
    for hit in dict.fromkeys([*articles, *sections]):
        if len(hit.text) <= room:
            kept.append(hit)
            room -= len(hit.text)
    return kept
