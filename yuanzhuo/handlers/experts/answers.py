"""An agent's answer: one model call on the library's passages, or with no model the passages themselves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from yuanzhuo.config.profiles import Checklist, Profile
from yuanzhuo.core.language import Lang, Text, normalise, shorten
from yuanzhuo.handlers.experts import citations
from yuanzhuo.handlers.experts.missing_texts import missing_texts
from yuanzhuo.handlers.experts.prompts import compose, literal, material, numbered, paragraphs, replied_to
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.notes import Source, transcript
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Hit
from yuanzhuo.storage.history import Line

NO_MODEL = Text("未配置模型，以下不是模型的回答。", "No model is set, so this is not a model's answer.")

QUESTION_CHARACTERS = 6000
PASSAGES_FOR_MODEL = 5
PASSAGES_SHOWN = 3
_FOLLOW_UP_CHARACTERS = {Lang.ZH: 16, Lang.EN: 45}

_ANSWER_BRIEF = """\
Answer the last question only: conclusion first, then the reasons, briefly enough for a group chat.
Rules and figures come from the numbered passages, never from your memory, which is out of date. Cite each
as [1], [2] right after the claim. Where the passages do not settle the question, say so, and name no
document, article or threshold that is not in them.
Do no arithmetic of consequence: point to /calc for exact figures."""


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    sources: tuple[Source, ...] = ()
    markdown: bool = False


async def answer(turn: Turn, task: Task, hits: Sequence[Hit] | None = None) -> None:
    """What an agent does with a task, unless a feature has a performer for it."""
    found = await consult(turn, task, hits)
    turn.say(found.text, agent=task.agent, markdown=found.markdown, remember=True, sources=found.sources)


async def consult(turn: Turn, task: Task, hits: Sequence[Hit] | None = None) -> Answer:
    """The agent's answer, not yet said. `hits` replaces the search of the library."""
    earlier = await turn.memory.recall()
    subject = _subject(turn, task, earlier)
    if hits is None:
        hits = await turn.library.search(subject, PASSAGES_FOR_MODEL)
    caveats = await missing_texts(turn, task.text)
    if not turn.models.available:
        return _without_model(turn, task, subject, hits[:PASSAGES_SHOWN], caveats)
    request = paragraphs(
        material("passages", numbered(hits) or "(none found)"),
        material("earlier_messages", transcript(earlier, turn.roster, turn.tuning.chat.memory_chars)),
        replied_to(turn),
        material("colleagues_answers", task.context),
        task.context and "Add what your own field sees, and say where you disagree with your colleagues.",
        *caveats,
        f"Question from {shorten(turn.origin.member.label, 40)}: {task.text[:QUESTION_CHARACTERS]}",
    )
    text = await compose(turn, task.agent, _ANSWER_BRIEF, request)
    checked = citations.check(text, hits, turn.lang)
    if len(task.text) > QUESTION_CHARACTERS:
        caveats.append(
            turn.t(
                f"问题太长，只读了前 {QUESTION_CHARACTERS} 字；长文请作为文件发送。",
                f"Only the first {QUESTION_CHARACTERS} characters were read; send long texts as a file.",
            )
        )
    return Answer("\n\n".join([checked.text, *caveats, footer(checked, turn.lang)]), checked.sources, True)


def _subject(turn: Turn, task: Task, earlier: Sequence[Line]) -> str:
    """What to look up. A short follow-up (那要怎么解决呢？) is about what came before it."""
    text = task.text[:QUESTION_CHARACTERS]
    if len(text) > _FOLLOW_UP_CHARACTERS[turn.lang]:
        return text
    if quote := turn.incoming.quote:
        return f"{shorten(quote.text, 200)} {text}"
    decision = turn.routing.decision
    if not turn.topic.answered_lately(task.agent) or (decision and decision.layer == "keyword"):
        return text
    answered = {line.message_id for line in earlier if line.agent == task.agent}
    asked = [line for line in earlier if line.agent is None and line.message_id in answered]
    own = [line for line in asked if line.member == turn.sender.id]
    return " ".join([*(shorten(line.text, 200) for line in (own or asked)[-2:]), text])


def footer(checked: citations.Checked, lang: Lang) -> str:
    rows = [f"[{source.number}] {literal(source.citation)}" for source in checked.sources]
    if rows:
        rows.insert(0, lang.pick("来源：", "Sources:"))
    else:
        rows = [
            lang.pick(
                "⚠ 无来源：这条回答没有引用资料库，请自行核实。",
                "⚠ No source: this answer cites nothing in the library.",
            )
        ]
    if checked.failed:
        rows.append(
            lang.pick(
                f"⚠ 有 {checked.failed} 处引用不在提供给模型的资料中，已删去或标为未核实。",
                f"⚠ {checked.failed} citation(s) matched no passage given to the model: removed or marked.",
            )
        )
    return "\n".join(rows)


def _checklist(profile: Profile, text: str) -> Checklist | None:
    said = normalise(text)
    return max(
        profile.checklists,
        key=lambda checklist: sum(len(word) for word in checklist.when if normalise(word) in said),
        default=None,
    )


def _headless(source: Source) -> Source:
    """Without a heading that the citation has just given."""
    heading, _, rest = source.text.partition("\n")
    return replace(source, text=rest) if rest and source.citation.endswith(heading) else source


def _without_model(turn: Turn, task: Task, subject: str, hits: Sequence[Hit], caveats: list[str]) -> Answer:
    lang = turn.lang
    opening = NO_MODEL.of(lang)
    if (decision := turn.routing.decision) and decision.agent == task.agent:
        opening += turn.t(f"\n路由：{decision.reason}", f"\nRouting: {decision.reason}")
    sources = tuple(_headless(citations.source_of(number, hit, lang)) for number, hit in enumerate(hits, 1))
    # An invitee's passages are the host's, which the chat has just read.
    passages = [f"[{s.number}] {s.citation}" + ("" if task.context else f"\n{s.text}") for s in sources] or [
        turn.t("无来源：资料库里没有找到相关内容。", "No source: the library has nothing on this.")
    ]
    parts = [opening, *caveats, *passages]
    if checklist := _checklist(turn.roster.agents[task.agent], subject):
        items = checklist.items_en if lang is Lang.EN and checklist.items_en else checklist.items
        title = turn.t(f"核查清单：{checklist.topic}", f"Checklist: {checklist.topic_en or checklist.topic}")
        parts.append("\n".join([title, *(f"• {item}" for item in items)]))
    return Answer("\n\n".join(parts), sources)
