"""The collaboration gate: whether the host should offer to invite colleagues, and whom."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.routing import GateSettings
from yuanzhuo.core.language import Lang
from yuanzhuo.routing.gate.keywords import Lexicon, other_words, surely_another_word
from yuanzhuo.routing.keywords.terms import Term
from yuanzhuo.routing.rules.phrases import PhraseSet, units

MAX_INVITED = 3


class Verdict(NamedTuple):
    invite: tuple[str, ...]
    reason: str


def confidence(matched: int, keywords: int) -> float:
    """40% for the share of the keywords that match, 60% for their number, up to five."""
    return round(0.4 * matched / keywords + 0.6 * min(matched / 5, 1), 9) if keywords else 0.0


class Gate:
    def __init__(
        self,
        settings: GateSettings,
        blacklist: PhraseSet,
        experts: Mapping[str, Profile],
        lexicon: Mapping[str, Term],
    ) -> None:
        self._settings = settings
        self._blacklist = blacklist
        self._experts = experts
        self._lexicon = Lexicon(lexicon)

    def judge(
        self, text: str, terms: Sequence[Term], host: str, by_clause: Sequence[str], lang: Lang
    ) -> Verdict:
        """`text` is plain; `by_clause` names the experts to whom its clauses route confidently."""
        settings = self._settings
        words = units(text)
        if self._blacklist.covers(words):
            return Verdict(
                (), lang.pick("第 1 层：问候语，无需协作", "layer 1: a greeting needs no collaboration")
            )
        length = sum(map(len, words))
        if length < settings.min_question_length:
            limit = f"{length} < {settings.min_question_length}"
            return _failed(lang, "第 2 层：字数太少", "layer 2: too few characters", limit)
        verdict = self._by_keywords(text, terms, host, lang)
        experts = [agent for agent in by_clause if agent in self._experts]
        if not settings.clause_invites or len(experts) < 2:
            return verdict
        names = lang.join([self._experts[agent].title(lang) for agent in experts])
        reason = lang.pick(f"各分句分别属于{names}", f"its clauses belong to {names}")
        invite = tuple(agent for agent in dict.fromkeys([*experts, *verdict.invite]) if agent != host)
        return Verdict(invite[:MAX_INVITED], f"{reason}; {verdict.reason}" if verdict.invite else reason)

    def _by_keywords(self, text: str, terms: Sequence[Term], host: str, lang: Lang) -> Verdict:
        settings = self._settings
        known = self._lexicon.words(terms)
        # Segmenting is the costly step, so it waits until a layer needs the count.
        lacking = settings.min_words_for_analysis - len(known)
        if lacking > 1 or (lacking == 1 and not surely_another_word(text, terms)):
            keywords = len(known) + len(other_words(text, terms))
            if keywords < settings.min_words_for_analysis:
                limit = f"{keywords} < {settings.min_words_for_analysis}"
                return _failed(lang, "第 3 层：关键词太少", "layer 3: too few keywords", limit)

        matches: dict[str, list[str]] = {}
        for word, agents in known.items():
            for agent in agents:
                if agent != host and agent in self._experts:
                    matches.setdefault(agent, []).append(word)
        related = sorted(
            agent for agent, words in matches.items() if len(words) >= settings.min_keyword_match
        )
        if not related:
            limit = f"{max(map(len, matches.values()), default=0)} < {settings.min_keyword_match}"
            return _failed(
                lang,
                "第 4 层：其他专家匹配的关键词不足",
                "layer 4: no colleague matches enough keywords",
                limit,
            )

        overlaps = {agent: sum(host in known[word] for word in matches[agent]) for agent in related}
        related = [agent for agent in related if overlaps[agent] >= settings.min_overlap]
        if not related:
            limit = f"{max(overlaps.values())} < {settings.min_overlap}"
            return _failed(lang, "与其他专家的知识重叠点不足", "too little overlap with any colleague", limit)

        related.sort(key=lambda agent: -len(matches[agent]))
        return self._by_confidence(
            {a: matches[a] for a in related}, len(known) + len(other_words(text, terms)), lang
        )

    def _by_confidence(self, matches: Mapping[str, list[str]], keywords: int, lang: Lang) -> Verdict:
        least = self._settings.min_confidence
        sure = {agent: confidence(len(words), keywords) for agent, words in matches.items()}
        invite = tuple(agent for agent in matches if sure[agent] >= least)[:MAX_INVITED]
        if not invite:
            return _failed(
                lang,
                "第 5 层：置信度不足",
                "layer 5: too little confidence",
                f"{max(sure.values()):.3f} < {least:g}",
            )
        reasons = []
        for agent in invite:
            name, count = self._experts[agent].title(lang), len(matches[agent])
            words, limit = lang.join(matches[agent][:8]), f"{sure[agent]:.2f} ≥ {least:g}"
            zh = f"{name}匹配 {count} 个关键词（{words}），置信度 {limit}"
            reasons.append(lang.pick(zh, f"{name} matches {count} keywords ({words}), confidence {limit}"))
        return Verdict(invite, lang.pick("；", "; ").join(reasons))


def _failed(lang: Lang, zh: str, en: str, limit: str) -> Verdict:
    return Verdict((), lang.pick(f"{zh}（{limit}）", f"{en} ({limit})"))
