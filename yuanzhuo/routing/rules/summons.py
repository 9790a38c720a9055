"""Calling an agent by name, as against talking about something of the same name."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from yuanzhuo.config.profiles import Profile
from yuanzhuo.routing.keywords.cues import Cues, asks
from yuanzhuo.routing.keywords.terms import plain
from yuanzhuo.routing.keywords.weights import pieces

_TITLE = r" ?(?:老师|专家|同学|agent|助手)? ?"
_INVITATION = re.compile(
    r"@|(?<![申邀聘])请(?:教|问)?(?:一?下)? ?|问(?:问|一?下) ?"
    r"|(?:麻烦|劳驾|劳烦|辛苦|拜托|有请|呼叫|召唤|让|叫|找|交给)(?:一?下)? ?"
    r"|(?<![a-z])(?:ask|let|have|can|could|hey|hi) (?:the )?"
)
_VERB = (
    r"(?:也|再|先|来|出来|给|给我|给我们|帮我|帮我们|帮忙|帮){0,3}"
    r"(?:[看瞧瞅](?:[看瞧瞅]|一?下|一眼)|怎么看|说说|说一?下|说两句|讲讲|讲一?下|谈谈|聊聊|回答|答一?下|解答|解释|分析|解读"
    r"|评估|评价|点评|判断|补充|把把?关|算算|算一?下|总结|梳理|拆解|安排一?下|发表"
    r"|[给出提]?[个点些](?:意见|建议)|写一?[个段篇]|续写|接着写)"
    r"|(?:to |please )?"
    r"(?:take a look|look|weigh in|answer|explain|comment|check|review|help|tell|say|sum up)\b"
)
# Whatever the verb, a light request has one of these shapes: 帮忙…, 瞧一眼, 捋捋, 过一遍.
_ANY_VERB = (
    r"[你您]?(?:也|再|先)?(?:帮|来|给|替|把|出马|吧\W*$"
    r"|(?!问)\w{1,2}?(?:一[下眼遍把]|两[句眼]|下)|(?P<verb>\w\w?)一?(?P=verb))"
)
_AFTER_INVITATION = re.compile(rf"{_TITLE}(?:{_VERB})")
_AFTER_REQUEST = re.compile(rf"{_TITLE}(?:{_ANY_VERB})")
_VIEW = re.compile(
    rf"{_TITLE},? ?(?:这边)?(?:[你您]?(?:怎么看|怎么想|有什么[看建意高])"
    r"|[你您](?:觉得|认为|说呢)|的(?:意见|看法|建议)(?:呢|是什么))"
)
_OF_A_VIEW = re.compile("怎么[看想]|有什么|你|您|的[意看建观判]")  # spares most messages the search for names
_OPINION = re.compile(rf"{_TITLE}的(?:意见|看法|建议|观点|判断)")
_HEAR = re.compile(r"(?:听听|听一?下|问问|问一?下|征求一?下?) ?$")
_CALLED_UP = re.compile(r"(?:有请|呼叫|召唤).{2,8}$|^ask [a-z ]{2,24} (?:about|for)\b")
_YOU = re.compile(rf"{_TITLE}(?:[,: ].{{0,6}}?)?[你您](?!们)")
_PAUSE = re.compile(rf"{_TITLE}[,:]")
_SPOKEN_TO = re.compile(
    rf"{_TITLE},? ?(?:[你您](?:怎么看|觉得|认为|好|来|能|有什么|的[意看建])|在吗|在不在|[你您请]?(?:{_VERB}))"
)
_REPORTED = re.compile(r"已经|昨天|刚才|我[去会来再先]|回头|过了|了\W*$")
_FUZZY_NAME = 4


def _sure_pieces(name: str) -> tuple[str, ...]:
    """One of these is in any message that holds the name, even with one slip."""
    if len(name) < _FUZZY_NAME or name.isascii():
        return (name,)
    return name[:2], name[-2:], name[0] + name[2] + name[1]


class Summons:
    def __init__(self, profiles: Iterable[Profile]) -> None:
        # A bare label from a file of examples (`no`, `time`) is nobody's name.
        named = [p for p in profiles if p.name != p.id or p.triggers or p.description]
        names = {plain(name): profile.id for profile in named for name in profile.names}
        self._names = sorted(
            ((name, agent) for name, agent in names.items() if name), key=lambda n: -len(n[0])
        )
        # 申报材料 is also a thing, and 法务 a colleague. A name that is neither can only be a call.
        things = {plain(word) for p in named for word in (*p.triggers, *p.lexicon)}
        self._only_names = {name for name in names if name not in things and len(name) >= _FUZZY_NAME}
        sure = {piece for name, _ in self._names for piece in _sure_pieces(name)}
        self._pairs = {piece[:2] for piece in sure if len(piece) > 1 and not piece.isascii()}
        openings = sorted(re.escape(piece) for piece in sure if len(piece) < 2 or piece.isascii())
        self._opening = re.compile("|".join(openings) or "$^").search
        self._any_name = re.compile("|".join(re.escape(name) for name, _ in self._names) or "$^").finditer
        self._by_initial: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, agent in self._names:
            for initial in set(name[:2]):
                self._by_initial[initial].append((name, agent))

    def may_call(self, text: str) -> bool:
        """False where `called` is sure to find nobody."""
        return not self._pairs.isdisjoint(pieces(text)[1]) or bool(self._opening(text))

    def called(self, text: str, cues: Cues, addressed: bool) -> str | None:
        """The agent that plain `text` calls on."""
        if not self.may_call(text):
            return None
        to_us = addressed or not (cues.errand or cues.person or _REPORTED.search(text))
        for lead in _INVITATION.finditer(text):
            agent, end = self._name_at(text, lead.end(), typos=True)
            if not agent:
                continue
            if lead[0] == "@":
                return agent
            spoken_to = _AFTER_INVITATION.match(text, end) or _PAUSE.match(text, end)
            spoken_to = spoken_to or _CALLED_UP.match(text, lead.start())
            if to_us and (spoken_to or ("问" not in lead[0] and _AFTER_REQUEST.match(text, end))):
                return agent
        agent, end = self._name_at(text, 0, typos=False)
        if agent and (addressed or not cues.elsewhere):
            if _SPOKEN_TO.match(text, end) and not _REPORTED.search(text):
                return agent
            if _PAUSE.match(text, end) and (addressed or asks(text[end:])):
                return agent
            to_them = _YOU.match(text, end) or _AFTER_REQUEST.match(text, end)
            if text[:end] in self._only_names and to_them and to_us and not cues.progress:
                return agent
        return self._asked_for_a_view(text) if to_us and _OF_A_VIEW.search(text) else None

    def _asked_for_a_view(self, text: str) -> str | None:
        """…，法务风控怎么看, or 想听听法务风控的意见."""
        for name in self._any_name(text):
            heard = _OPINION.match(text, name.end()) and _HEAR.search(text, 0, name.start())
            if heard or _VIEW.match(text, name.end()):
                return self._name_at(text, name.start(), typos=False)[0]
        return None

    def _name_at(self, text: str, start: int, *, typos: bool) -> tuple[str | None, int]:
        likely = [
            entry
            for initial in text[start : start + 1 + typos]
            for entry in self._by_initial.get(initial, ())
        ]
        for name, agent in likely:
            end = start + len(name)
            if text.startswith(name, start) and not re.fullmatch(r"[a-z][a-z0-9_]", text[end - 1 : end + 1]):
                return agent, end
        for name, agent in likely if typos else ():
            end = start + len(name)
            if len(name) >= _FUZZY_NAME and not name.isascii() and OSA.distance(text[start:end], name) == 1:
                return agent, end
        return None, start
