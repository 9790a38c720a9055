"""What an expert gives with no model: the passages themselves, and a checklist."""

from collections.abc import Sequence
from dataclasses import replace

from yuanzhuo.config.profiles import Checklist, Profile
from yuanzhuo.core.language import Lang, Text, normalise
from yuanzhuo.handlers.experts import citations
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.notes import Source
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.library.documents import Hit

NO_MODEL = Text("未配置模型，以下不是模型的回答。", "No model is set, so this is not a model's answer.")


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


def quote_passages(
    turn: Turn, task: Task, subject: str, hits: Sequence[Hit], caveats: list[str]
) -> tuple[str, tuple[Source, ...]]:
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
    return "\n\n".join(parts), sources
