"""The reply draft to a feedback letter. What only the team can know is left as a marked blank."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.domain_agents.deal import notes
from yuanzhuo.domain_agents.deal.record import Entry
from yuanzhuo.domain_agents.reits.filing.letter import Question, asks, subject_of
from yuanzhuo.domain_agents.skills.memo import Markdown, Part, Table, Words, laid_out
from yuanzhuo.handlers.experts import citations
from yuanzhuo.handlers.experts.evidence import UNVERIFIED, Evidence
from yuanzhuo.handlers.experts.prompts import compose, material, numbered, paragraphs
from yuanzhuo.handlers.features.deal.store import Record, local_now
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Hit
from yuanzhuo.llm import ModelError
from yuanzhuo.routing.decision import Query

MOST_DRAFTED = 40
_ARTICLES, _SEARCHED = 2, 8
_QUESTION_CHARACTERS = 3000
_RECORD_CHARACTERS = 500
_UNSOURCED = re.compile(
    rf"\d[\d,. /年月-]{{0,24}}[^\d，。,]{{0,9}}?(?:{'|'.join(map(re.escape, UNVERIFIED))})"
)
# These share a question's words, such as 出租率, but bind a fund only once it is listed.
_AFTER_LISTING = re.compile("临时报告|年度报告|中期报告")
_BRIEF = """\
Draft the manager's written reply to this one question of an exchange's feedback letter, in formal language
and under 400 words, answering each of its requests in turn. Cite the numbered passages as [1], [2] for what
the rules require. You know nothing of the project beyond the question and the record: for every other fact,
figure, date, finding or opinion write a blank, as {blank}, and invent nothing."""


@dataclass
class Item:
    question: Question
    expert: str
    hits: list[Hit]
    entries: list[Entry]
    draft: str = ""


def _expert(turn: Turn, question: Question) -> str:
    text = subject_of(question)[:_QUESTION_CHARACTERS]
    decision = turn.router.decide(Query(text, addressed=True, lang=turn.lang))
    ranked = [decision.agent or "", *(agent for agent, score in decision.candidates if score > 0)]
    experts = {agent for agent, profile in turn.router.enabled.items() if profile.kind == "expert"}
    return next((agent for agent in ranked if agent in experts), "filing")


async def _item(turn: Turn, question: Question, entries: Sequence[Entry]) -> Item:
    subject = subject_of(question)[:600]
    # The chat's own uploads, the letter among them, govern nothing.
    hits = await turn.library.search_shared(subject, _SEARCHED)
    hits = [hit for hit in hits if not _AFTER_LISTING.search(_articles(turn, hit).partition("；")[0])] or hits
    related = notes.most_relevant(question.text, entries, _RECORD_CHARACTERS, at_least=2)
    return Item(question, _expert(turn, question), hits[:_ARTICLES], related)


def _blank(turn: Turn, what: str) -> str:
    return turn.t(f"【待补充：{what}】", f"[To be supplied: {what}]")


async def _draft(turn: Turn, item: Item) -> str:
    given = paragraphs(
        material("passages", numbered(item.hits) or "(none found)"),
        material("record", "\n".join(entry.latest.text for entry in item.entries)),
        material("question", item.question.text[:_QUESTION_CHARACTERS]),
    )
    text = await compose(turn, item.expert, _BRIEF.format(blank=_blank(turn, "…")), given)
    evidence = Evidence(local_now(turn).date())
    evidence.add(given)
    text = _UNSOURCED.sub(_blank(turn, turn.t("数据", "figure")), evidence.mark(text, turn.lang)[0])
    return citations.check(text, item.hits, turn.lang).text


async def prepare(turn: Turn, questions: Sequence[Question]) -> tuple[list[Item], str]:
    """The items, and a sentence on who wrote what."""
    record = await Record.open(turn)
    entries = [entry for entry in record.entries(record.project) if not entry.latest.due]
    items = [await _item(turn, question, entries) for question in questions]
    check = turn.t(
        "条文由检索得出，请核对；只有项目组知道的内容留作黄色的空白。",
        "The articles were found by search: check them. What only the team knows is a yellow blank.",
    )
    if not turn.models.available:
        return items, turn.t(
            "未配置模型，草稿只有框架。", "No model is set, so the draft is a frame only. "
        ) + check
    stop = ""
    for item in items[:MOST_DRAFTED]:
        try:
            item.draft = await _draft(turn, item)
        except ModelError as error:
            stop = error.notice.of(turn.lang)
            break
    drafted = sum(bool(item.draft) for item in items)
    if drafted == len(items):
        return items, turn.t(
            "回复由模型起草，须逐项核实。", "A model drafted the replies: verify each. "
        ) + check
    return items, turn.t(
        f"{stop}模型起草了 {drafted} 个问题的回复，须逐项核实；其余只有框架。",
        f"{stop} A model drafted {drafted} of the replies, to be verified; the rest are a frame "
        "only. ".lstrip(),
    ) + check


def _articles(turn: Turn, hit: Hit) -> str:
    """Our own summary of a rule names the articles behind it."""
    named = re.search(r"^出处：(.+)", hit.text, re.MULTILINE) if hit.shipped else None
    return re.sub(r"（[^（）]*(?:发布|日期)[^（）]*）", "", named[1]) if named else hit.citation(turn.lang)


def _section(turn: Turn, number: int, item: Item, due: str) -> Iterator[Part]:
    t, question = turn.t, item.question
    yield Words(t(f"问题 {number}", f"Question {number}"), "Heading 1")
    place = " › ".join([*question.headings, question.label])
    yield Words(
        t(
            f"原函 {place} · 负责：{turn.name_of(item.expert)} · 期限：{due}",
            f"{place} in the letter · {turn.name_of(item.expert)} · due {due}",
        ),
        "Caption",
    )
    for part in laid_out(question.text):
        yield part._replace(bold=True) if isinstance(part, Words) else part
    yield Words(t("回复", "Reply"), "Heading 3")
    if item.draft:
        yield Markdown(item.draft)
    else:
        for ask in asks(question):
            yield Words(shorten(ask, 120), "List Bullet")
            opinion = re.search("核查|意见|opinion", ask)
            yield Words(
                _blank(
                    turn,
                    t("事实和数据、核查过程、各方的意见", "facts, checks made, and each party's opinion")
                    if opinion
                    else t(
                        "事实和数据、在申请文件中的披露位置", "facts, and where the filing discloses them"
                    ),
                ),
                "List 2",
            )
    for entry in item.entries:
        yield Words(
            t(f"项目记录 #{entry.number}：", f"Record #{entry.number}: ") + entry.latest.text, "Quote"
        )
    yield Words(t("相关条文", "Articles"), "Heading 3")
    for at, hit in enumerate(item.hits, 1):
        yield Words(f"[{at}] {hit.citation(turn.lang)}")
        lines = hit.text.splitlines()[hit.shipped :]  # our summary has its heading, and a line in English
        yield Words("\n".join(line for line in lines if not line.isascii() or turn.lang is Lang.EN), "Quote")
    if not item.hits:
        yield Words(_blank(turn, t("资料库里没有找到相关条文", "the library has no article on this")))


def parts(
    turn: Turn, title: str, items: Sequence[Item], due: date | None, preface: Sequence[str]
) -> list[Part]:
    shown = str(due) if due else _blank(turn, turn.t("期限", "date"))
    rows = [turn.t("序号,问题,负责专家,相关条文,期限", "No.,Question,Expert,Articles,Due").split(",")]
    for number, item in enumerate(items, 1):
        articles = _articles(turn, item.hits[0]) if item.hits else turn.t("未找到", "none found")
        rows.append(
            [str(number), shorten(item.question.text, 40), turn.name_of(item.expert), articles, shown]
        )
    sections = (part for number, item in enumerate(items, 1) for part in _section(turn, number, item, shown))
    return [Words(title, bold=True), *(Words(line, "Caption") for line in preface), Table(rows), *sections]
