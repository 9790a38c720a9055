"""Why a message was answered or not, as the pages show it."""

from yuanzhuo.bot.runtime.orders import HOLDER
from yuanzhuo.config.roster import Roster
from yuanzhuo.console.json_requests import Json
from yuanzhuo.core.language import Lang, shorten
from yuanzhuo.handlers.turn.notes import note_on, speaker
from yuanzhuo.routing.decision import Decision
from yuanzhuo.routing.router import ChatRouter
from yuanzhuo.storage.browsing import Numbered

_EXCERPT = 500


def name_of(roster: Roster, agent: str, lang: Lang) -> str:
    return roster.agents[agent].title(lang) if agent in roster.agents else agent


def teachable(router: ChatRouter, lang: Lang) -> list[Json]:
    """Those to whom a message can be taught."""
    kinds = ("expert", "room")
    return [
        {"id": p.id, "name": p.title(lang)} for k in kinds for p in router.enabled.values() if p.kind == k
    ]


def why(decision: Decision, roster: Roster, lang: Lang) -> Json:
    return decision.as_json() | {
        "name": decision.agent and name_of(roster, decision.agent, lang),
        "candidates": [
            {"agent": agent, "name": name_of(roster, agent, lang), "score": score}
            for agent, score in decision.candidates
            if score
        ],
        "invite": [name_of(roster, agent, lang) for agent in decision.invite],
        "matched": decision.matched,
        "request": decision.request,
        "evidence": decision.evidence,
        "gate": decision.gate,
    }


def judged(numbered: Numbered, roster: Roster, lang: Lang) -> Json | None:
    """None for a line that is no member's routed message."""
    line = numbered.line
    if (
        line.agent is not None
        or line.member == HOLDER.id
        or not (decision := (note := note_on(line)).decision)
    ):
        return None
    return {
        "line": numbered.id,
        "chat": numbered.chat,
        "at": line.at,
        "speaker": speaker(line, roster),
        "text": shorten(line.text, _EXCERPT),
        "why": why(decision, roster, lang) | {"explanation": note.explanation},
    }
