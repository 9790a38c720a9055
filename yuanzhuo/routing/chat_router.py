"""One chat's router: rules first, then keywords, then the fallback that a model may improve on."""

from collections import ChainMap
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import COORDINATOR, Roster
from yuanzhuo.config.words import phrases
from yuanzhuo.core.commandline import parse_command
from yuanzhuo.routing.decision import Action, Candidate, ChatRules, Decision, Layer, Query
from yuanzhuo.routing.gate.clauses import clause_owners
from yuanzhuo.routing.gate.gate import Gate, Verdict
from yuanzhuo.routing.keywords.cues import has_cue
from yuanzhuo.routing.keywords.learned import Learned
from yuanzhuo.routing.keywords.scoring import Reading, Scorer
from yuanzhuo.routing.keywords.terms import Term, TermIndex, plain
from yuanzhuo.routing.keywords.thresholds import Row, table_row
from yuanzhuo.routing.rules.lessons import Lessons
from yuanzhuo.routing.rules.phrases import PhraseSet, inherits, units
from yuanzhuo.routing.rules.summons import Summons

# The request score at which the panel speaks unasked.
REQUEST_SCORE = {"low": 80, "normal": 50, "high": 30}
_CLEAR_REQUEST = 20  # how much more it takes to speak unasked without knowing who should
_NO_REQUEST = 20
_FAINT_REQUEST = 2  # below this, a word of the field in a question is only an errand's object
_SURE, _UNMISTAKABLE = 80, 98
_FOLLOW_UP_LENGTH = 24  # with none of the field's words, a longer message is a new subject
_FRAGMENT_LENGTH = 12  # a shorter question (一般要多久) seldom names its own subject
_MAX_MATCHED = 12


def keyword_candidates(profiles: Iterable[Profile]) -> list[Profile]:
    return [profile for profile in profiles if profile.kind in ("expert", "room", "coordinator")]


def _within(text: str, characters: int) -> bool:
    return len(text) <= characters * (3 if text.isascii() else 1)


@dataclass(slots=True)
class _Case:
    """A message, and what has been read from it."""

    query: Query
    text: str
    reading: Reading
    ranking: list[Candidate]  # enabled agents only
    by_clause: list[str] = field(default_factory=list)

    def put_first(self, agent: str) -> None:
        """A rule has named this agent, whatever the words say."""
        self.ranking = [Candidate(agent, 100), *(other for other in self.ranking if other.agent != agent)]

    def by_rule(self, agent: str, reason: str) -> Decision:
        self.put_first(agent)
        return self.decision("answer", agent, "rule", reason)

    def decision(self, action: Action, agent: str | None, layer: Layer, reason: str, **more: Any) -> Decision:
        matched = tuple(term.text for term in self.reading.terms[:_MAX_MATCHED])
        return Decision(
            action,
            agent,
            layer,
            reason,
            tuple(self.ranking[:3]),
            matched=matched,
            request=self.reading.request,
            **more,
        )


class ChatRouter:
    def __init__(self, roster: Roster, learned: Learned, rules: ChatRules) -> None:
        self.roster = roster.plus(rules.added) if rules.added else roster
        self.rules = rules
        # The coordinator is the last resort, so it cannot be switched off.
        self.enabled = {
            agent: profile
            for agent, profile in self.roster.agents.items()
            if agent not in rules.disabled or agent == COORDINATOR
        }
        profiles = self.roster.agents.values()
        self._commands = {name.lower().replace("-", "_"): p.id for p in profiles for name in p.commands}
        self._extensions = {suffix.lower(): p.id for p in self.enabled.values() for suffix in p.extensions}
        added = keyword_candidates(rules.added)
        self._scorer = Scorer(learned, self.roster.agents, added, 3 + len(rules.disabled))
        self._summons = Summons(self.enabled.values())
        self._courtesy = PhraseSet((*rules.blacklist, *phrases().courtesies, *phrases().particles))
        self._lessons = Lessons(
            [lesson for lesson in rules.lessons if lesson.agent is None or lesson.agent in self.enabled],
            self._scorer.terms,
        )
        self._gate = Gate(
            rules.gate,
            PhraseSet(rules.blacklist),
            {agent: profile for agent, profile in self.enabled.items() if profile.kind == "expert"},
            ChainMap(learned.terms.terms, TermIndex(added).terms) if added else learned.terms.terms,
        )

    def decide(self, query: Query) -> Decision:
        text = plain(query.text)
        reading = self._scorer.read(text)
        case = _Case(query, text, reading, [c for c in reading.ranking if c.agent in self.enabled])
        return (
            self._by_command_or_file(case)
            or self._by_phrase(case)
            or self._by_person(case)
            or self._by_keywords(case)
        )

    def invitation(self, query: Query, host: str) -> Verdict:
        """The collaboration gate's verdict for a host that was settled after `decide`."""
        text = plain(query.text)
        terms = self._scorer.terms(text)
        return self._gate.judge(text, terms, host, self._clause_owners(text, terms), query.lang)

    def _by_command_or_file(self, case: _Case) -> Decision | None:
        query, say = case.query, case.query.lang.pick
        command = parse_command(query.text)
        if command and (agent := self._commands.get(command.name)):
            if agent in self.enabled:
                return case.by_rule(agent, say(f"命令 /{command.name}", f"the command /{command.name}"))
            reason = say(
                f"/{command.name} 的智能体已在本群停用",
                f"the agent for /{command.name} is disabled in this chat",
            )
            return case.decision("answer", COORDINATOR, "rule", reason)
        suffix = PurePosixPath(plain(query.file_name)).suffix if query.file_name else ""
        if agent := self._extensions.get(suffix):
            return case.by_rule(agent, say(f"文件类型 {suffix}", f"the file type {suffix}"))
        return None

    def _by_phrase(self, case: _Case) -> Decision | None:
        query, say = case.query, case.query.lang.pick
        words = units(case.text)
        if inherits(words) and query.previous in self.enabled:
            reason = say("“继续”一类的话沿用上一位", "a word such as “continue” stays with the last agent")
            return case.by_rule(query.previous, reason)
        if not self._courtesy.covers(words) or self._lessons.match(case.text, ()):
            return None
        if not query.addressed:
            return case.decision(
                "silent",
                None,
                "rule",
                say("问候或客套，且没有点名", "a greeting or courtesy, not addressed to us"),
            )
        agent = query.host if query.host in self.enabled else COORDINATOR
        gate = self._gate.judge(case.text, (), agent, (), query.lang).reason
        return case.decision(
            "answer", agent, "rule", say("问候或客套", "a greeting or courtesy"), greeting=True, gate=gate
        )

    def _by_person(self, case: _Case) -> Decision | None:
        """What a member asked for by name, or an admin taught."""
        query, say = case.query, case.query.lang.pick
        if agent := self._summons.called(case.text, case.reading.cues, query.addressed):
            self._read_clauses(case)
            case.put_first(agent)
            name = self.enabled[agent].title(query.lang)
            return self._answer(
                case, agent, "rule", say(f"点名了{name}", f"{name} was called by name"), chosen=True
            )
        taught = self._lessons.match(case.text, case.reading.terms)
        if not taught:
            return None
        lesson, likeness = taught
        quoted = lesson.text[:40]
        reason = say(
            f"管理员教过“{quoted}”（相似度 {likeness}）",
            f"an admin's lesson on “{quoted}” (likeness {likeness})",
        )
        if lesson.agent:
            self._read_clauses(case)
            case.put_first(lesson.agent)
            return self._pinned(case) or self._answer(case, lesson.agent, "rule", reason)
        return None if query.addressed else case.decision("silent", None, "rule", reason)

    def _by_keywords(self, case: _Case) -> Decision:
        query, say, request = case.query, case.query.lang.pick, case.reading.request
        needed = REQUEST_SCORE[self.rules.router.eagerness]
        follows = self._follows_up(case)
        if request < needed and not (query.addressed or follows):
            limit = f"{request} < {needed}"
            reason = say(
                f"不像是向我们提的请求（请求分 {limit}）", f"not a request to us (request score {limit})"
            )
            return case.decision("silent", None, "keyword", reason)
        self._read_clauses(case)
        row = self._row(case)
        best = case.ranking[0].agent if row.outcome == "route" else None
        if follows and query.previous and not (best and self._changes_subject(case, needed)):
            reason = say("提问人的追问，沿用上一位", "the asker's follow-up stays with the last agent")
            return self._pinned(case) or self._answer(case, query.previous, "rule", reason)
        if best:
            return self._pinned(case) or self._answer(case, best, "keyword", row.reason)
        if not query.addressed and (silence := self._too_unclear(case, row.reason, needed)):
            return silence
        if pinned := self._pinned(case):
            return pinned
        if row.outcome == "ask":
            return case.decision("clarify", None, "keyword", row.reason, choices=row.choices, confident=False)
        reason = row.reason + say("，交给主持人", ": left to the coordinator")
        return case.decision("answer", COORDINATOR, "fallback", reason, confident=False)

    def _row(self, case: _Case) -> Row:
        lang, (agent, score) = case.query.lang, case.reading.ranking[0]
        grounded = score >= _UNMISTAKABLE or any(agent in term.fields for term in case.reading.terms)
        if case.reading.request < _NO_REQUEST and not grounded:
            # Any text is a little more like one agent's examples than the others'.
            return Row(
                "model", lang.pick("没有匹配到任何专家的领域词", "no word of any agent's field matched")
            )
        return table_row(case.ranking, self.rules.router, lang)

    def _too_unclear(self, case: _Case, why: str, needed: int) -> Decision | None:
        say, request = case.query.lang.pick, case.reading.request
        first = case.reading.ranking[0].agent
        if first not in self.enabled:
            name = self.roster.agents[first].title(case.query.lang)
            return case.decision(
                "silent", None, "keyword", say(f"{name}已在本群停用", f"{name} is disabled in this chat")
            )
        clear = min(needed + _CLEAR_REQUEST, 95)
        if request >= clear:
            return None
        limit = f"{request} < {clear}"
        reason = why + say(
            f"；没有点名，请求分 {limit}", f"; not addressed to us, and the request score is {limit}"
        )
        return case.decision("silent", None, "keyword", reason)

    def _follows_up(self, case: _Case) -> bool:
        query, cues = case.query, case.reading.cues
        if not query.follow_up or query.previous not in self.enabled:
            return False
        if query.addressed:
            # In a room's story or negotiation, anything may be the next move.
            off_topic = (cues.everyday or cues.personal) and not case.reading.terms
            return not off_topic or self.enabled[query.previous].kind != "expert"
        if cues.elsewhere or cues.progress:
            return False
        short = _within(case.text, _FOLLOW_UP_LENGTH)
        if short and has_cue("about_answer", case.text):
            return True
        if not cues.asks or (cues.pronoun and not (cues.knowledge or cues.task)):
            return False
        leans_back = short and (has_cue("refers_back", case.text) or has_cue("follow_up", case.text))
        return leans_back or (bool(case.reading.terms) and case.reading.request >= _FAINT_REQUEST)

    def _changes_subject(self, case: _Case, needed: int) -> bool:
        """Whether a follow-up is a question of its own for the agent ranked first."""
        (agent, score), terms = case.ranking[0], case.reading.terms
        request = case.reading.request >= needed
        asked = request or case.query.addressed or case.reading.cues.impersonal
        if asked and any(agent in term.triggers for term in terms):
            return True
        if _within(case.text, _FOLLOW_UP_LENGTH) and has_cue("refers_back", case.text):
            return False
        if request and not _within(case.text, _FRAGMENT_LENGTH):
            return True
        sure = score >= _SURE and any(agent in term.fields for term in terms)
        return sure and not has_cue("follow_up", case.text)

    def _clause_owners(self, text: str, terms: list[Term]) -> list[str]:
        return [agent for agent in clause_owners(text, terms, self._scorer) if agent in self.enabled]

    def _read_clauses(self, case: _Case) -> None:
        """A question in several fields splits its score, yet any of them may host: the first gets it all."""
        case.by_clause = self._clause_owners(case.text, case.reading.terms)
        if len(case.by_clause) > 1 and case.ranking[0].agent in case.by_clause:
            together = sum(score for agent, score in case.ranking if agent in case.by_clause)
            case.ranking[0] = Candidate(case.ranking[0].agent, min(together, 100))

    def _pinned(self, case: _Case) -> Decision | None:
        host, lang = case.query.host, case.query.lang
        if host is None or host not in self.enabled:
            return None
        name = self.enabled[host].title(lang)
        return self._answer(
            case, host, "rule", lang.pick(f"已指定由{name}回答", f"{name} is pinned as host"), chosen=True
        )

    def _answer(
        self, case: _Case, agent: str, layer: Layer, reason: str, *, chosen: bool = False
    ) -> Decision:
        if self.enabled[agent].kind != "expert":
            return case.decision("answer", agent, layer, reason, chosen=chosen)
        invite, gate = self._gate.judge(case.text, case.reading.terms, agent, case.by_clause, case.query.lang)
        return case.decision("answer", agent, layer, reason, chosen=chosen, invite=invite, gate=gate)
