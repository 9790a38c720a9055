"""One chat's router: rules first, then keywords, then the fallback that a model may improve on."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import COORDINATOR, Roster
from yuanzhuo.config.words import phrases
from yuanzhuo.core.commandline import parse_command
from yuanzhuo.routing.case import MAX_MATCHED, Case
from yuanzhuo.routing.decision import Candidate, ChatRules, Decision, Layer, Query
from yuanzhuo.routing.gate.clauses import clause_owners
from yuanzhuo.routing.gate.gate import Gate, Verdict
from yuanzhuo.routing.keywords.evidence import Evidence, enough_uploaded, size
from yuanzhuo.routing.keywords.learned import Learned
from yuanzhuo.routing.keywords.scoring import Scorer
from yuanzhuo.routing.keywords.terms import Term, TermIndex, plain
from yuanzhuo.routing.keywords.thresholds import Row, table_row
from yuanzhuo.routing.keywords.vocabulary import Vocabulary
from yuanzhuo.routing.rules.follow_ups import changes_subject, follows_up
from yuanzhuo.routing.rules.lessons import Lessons
from yuanzhuo.routing.rules.phrases import PhraseSet, after_greeting, inherits, units
from yuanzhuo.routing.rules.summons import Summons

# The request score at which the panel speaks unasked.
REQUEST_SCORE = {"low": 80, "normal": 50, "high": 30}
_CLEAR_REQUEST = 20  # how much more it takes to speak unasked without knowing who should
_NO_REQUEST = 20
_UNMISTAKABLE = 98
_THICK, _SEVERAL_SUBJECTS = 2, 30  # with this evidence and length, a message spans fields and is not vague


def keyword_candidates(profiles: Iterable[Profile]) -> list[Profile]:
    return [profile for profile in profiles if profile.kind in ("expert", "room", "coordinator")]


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
        self._field = learned.field
        self._needed = REQUEST_SCORE[rules.router.eagerness]
        self._unranked = tuple(Candidate(p.id, 0) for p in keyword_candidates(self.enabled.values()))[:3]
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
        asked = after_greeting(text)
        found = self._scorer.glance(asked, query.uploads)
        if outside := self._outside_the_field(query, text, asked, found):
            return outside
        reading = self._scorer.read(asked, found)
        case = Case(query, text, reading, [c for c in reading.ranking if c.agent in self.enabled])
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

    def has_lesson(self, text: str) -> bool:
        text = plain(text)
        return self._lessons.match(text, self._scorer.terms(text)) is not None

    def telling_words(self, text: str, uploads: Sequence[Vocabulary] = ()) -> list[tuple[str, float]]:
        """The words that speak for our field, strongest first, each as a share of what is enough."""
        text, enough = plain(text), self._scorer.enough
        found = [(word, weight / enough) for word, weight in self._field.telling(text)]
        for uploaded in uploads:
            found += [(word, weight / enough_uploaded(uploaded)) for word, weight in uploaded.telling(text)]
        return sorted(found, key=lambda entry: -entry[1])

    def _outside_the_field(self, query: Query, text: str, asked: str, found: Evidence) -> Decision | None:
        """Silence without scoring, if no rule can apply and no wording could reach the line."""
        if query.addressed or query.follow_up or query.file_name or text.startswith("/"):
            return None
        if self._scorer.most_request(asked, found) >= self._needed:
            return None
        if self._summons.may_call(text) or self._lessons.match(text, found.terms):
            return None
        words = units(text)
        if inherits(words) or self._courtesy.covers(words):
            return None
        share = round(100 * max(found.field, found.uploads))
        reason = query.lang.pick(
            f"用词不属于本领域（证据只有所需的 {share}%）",
            f"its words are not of our field ({share}% of the evidence needed)",
        )
        matched = tuple([term.text for term in found.terms[:MAX_MATCHED]])
        best = self._unranked
        if query.ranked:
            best = tuple([c for c in self._scorer.ranking(asked, found) if c.agent in self.enabled][:3])
        return Decision("silent", None, "keyword", reason, best, (), matched, evidence=share)

    def _by_command_or_file(self, case: Case) -> Decision | None:
        query, say = case.query, case.query.lang.pick
        command = None if query.forwarded else parse_command(query.text)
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

    def _by_phrase(self, case: Case) -> Decision | None:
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

    def _by_person(self, case: Case) -> Decision | None:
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

    def _by_keywords(self, case: Case) -> Decision:
        query, say, request = case.query, case.query.lang.pick, case.reading.request
        needed, last = self._needed, self.enabled.get(query.previous or "") if query.follow_up else None
        follows = last and follows_up(query, case.text, case.reading, expert=last.kind == "expert")
        if request < needed and not (query.addressed or follows):
            if case.reading.uploaded >= needed:
                return self._by_uploads(case)
            limit = f"{request} < {needed}"
            reason = say(
                f"不像是向我们提的请求（请求分 {limit}）", f"not a request to us (request score {limit})"
            )
            return case.decision("silent", None, "keyword", reason)
        self._read_clauses(case)
        row = self._row(case)
        best = case.ranking[0].agent if row.outcome == "route" else None
        moves = follows and best and changes_subject(query, case.text, case.reading, *case.ranking[0], needed)
        if last and follows and not moves:
            reason = say("提问人的追问，沿用上一位", "the asker's follow-up stays with the last agent")
            return self._pinned(case) or self._answer(case, last.id, "rule", reason)
        if best:
            return self._pinned(case) or self._answer(case, best, "keyword", row.reason)
        if not query.addressed and (silence := self._too_unclear(case, row.reason, needed)):
            return self._by_uploads(case) if case.reading.uploaded >= needed else silence
        if pinned := self._pinned(case):
            return pinned
        if row.outcome == "ask":
            return case.decision("clarify", None, "keyword", row.reason, choices=row.choices, confident=False)
        reason = row.reason + say("，交给主持人", ": left to the coordinator")
        return case.decision("answer", COORDINATOR, "fallback", reason, confident=False)

    def _by_uploads(self, case: Case) -> Decision:
        """The coordinator answers from the library, unless the message is plainly one expert's."""
        case.reading = case.reading._replace(request=case.reading.uploaded)
        agent = COORDINATOR
        experts = [profile.id for profile in self.enabled.values() if profile.kind == "expert"]
        if len(self.roster.experts) == 1 and experts:
            agent = experts[0]
        elif (best := case.ranking[0]).score >= _UNMISTAKABLE and best.agent in experts:
            agent = best.agent
        reason = case.query.lang.pick(
            "用词与资料库里添加的文件相符", "its words are those of a file in the library"
        )
        return self._pinned(case) or self._answer(case, agent, "keyword", reason)

    def _row(self, case: Case) -> Row:
        lang, (agent, score) = case.query.lang, case.reading.ranking[0]
        sure = score >= _UNMISTAKABLE or case.reading.share >= 1
        grounded = sure or any(agent in term.fields for term in case.reading.terms)
        if case.reading.request < _NO_REQUEST and not grounded:
            # Any text is a little more like one agent's examples than the others'.
            return Row(
                "model", lang.pick("没有匹配到任何专家的领域词", "no word of any agent's field matched")
            )
        return table_row(case.ranking, self.rules.router, lang)

    def _too_unclear(self, case: Case, why: str, needed: int) -> Decision | None:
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

    def _clause_owners(self, text: str, terms: list[Term]) -> list[str]:
        return [agent for agent in clause_owners(text, terms, self._scorer) if agent in self.enabled]

    def _read_clauses(self, case: Case) -> None:
        """A question in several fields splits its score, yet any of them may host: the first gets it all."""
        case.by_clause = self._clause_owners(case.text, case.reading.terms)
        fields = case.by_clause
        if not fields and case.reading.share >= _THICK and size(case.text) > _SEVERAL_SUBJECTS:
            fields = [agent for agent, _ in case.ranking[:2] if self.enabled[agent].kind == "expert"]
        if len(fields) > 1 and case.ranking[0].agent in fields:
            together = sum(score for agent, score in case.ranking if agent in fields)
            case.ranking[0] = Candidate(case.ranking[0].agent, min(together, 100))

    def _pinned(self, case: Case) -> Decision | None:
        host, lang = case.query.host, case.query.lang
        if host is None or host not in self.enabled:
            return None
        name = self.enabled[host].title(lang)
        return self._answer(
            case, host, "rule", lang.pick(f"已指定由{name}回答", f"{name} is pinned as host"), chosen=True
        )

    def _answer(self, case: Case, agent: str, layer: Layer, reason: str, *, chosen: bool = False) -> Decision:
        if self.enabled[agent].kind != "expert":
            return case.decision("answer", agent, layer, reason, chosen=chosen)
        invite, gate = self._gate.judge(case.text, case.reading.terms, agent, case.by_clause, case.query.lang)
        return case.decision("answer", agent, layer, reason, chosen=chosen, invite=invite, gate=gate)
