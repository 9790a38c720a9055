"""The dead acting, as far as code can see it: a name that is not plainly remembered or spoken of."""

import re
from collections.abc import Iterator

from yuanzhuo.core.language import normalise
from yuanzhuo.core.sentences import sentences
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.ledger import Entry, Kind, Ledger, State

_LONGEST_SENTENCE, _OVERLAP = 300, 30
_CLAUSE_END = re.compile(r"[,;。.!?、—…]")
# Before a name in its sentence, or straight after it, these make the dead remembered and not acting.
_RECALLED = re.compile(
    r"想起|记得|记起|回忆|忆起|怀念|梦见|梦到|梦里|当年|那年|从前|生前|年前|如果|要是|假如|已故|死去的|照片|录音|遗[书言物像嘱]"
    r"|\b(?:remember\w*|recall\w*|dream\w*|the late|ago|if|photograph|recording|memory|missed|mourn\w*)\b"
)
_AT_REST = re.compile(
    r"\s*(?:$|的|之[死墓]|生前|曾|当年|从前|以前|临终|临死|在世|活着的时候|留下|留给|墓|坟|遗[书言物像嘱体]|尸|灵[位堂前柩]|死(?!死)|去世|下葬|不在|再也|走后"
    r"|(?:已经?|早已|早就|是怎么|是被)(?:死|不在|去世|走|下葬|.{0,4}[杀害])|[说讲提写教留答问做来去见]过(?![来去])"
    r"|要是|如果|若是|走了[^走]{1,3}[天年月]|面前|身[边旁上]|冰[凉冷]|苍白|僵硬"
    r"|['’]s\b|(?:had|once|used to|died|would have|(?:was|is) (?:dead|gone|buried|killed))\b)"
)
_SPOKEN_OF = re.compile(r"(?:为|替|给|关于|提起|说起|埋葬|安葬|祭奠|像|\b(?:of|for|about|to|like|buried) )$")


def _mentions(sentence: str, cast: list[Entry]) -> Iterator[tuple[int, int, Entry]]:
    """In order. Where names overlap the longer wins, so 林小满 is not 林小."""
    found = [
        (match.start(), match.end(), character)
        for character in cast
        for name in character.names
        for match in prose.phrase_pattern(name).finditer(sentence)
    ]
    reached = 0
    for start, end, character in sorted(found, key=lambda hit: (hit[0], -hit[1])):
        if start >= reached:
            reached = end
            yield start, end, character


def _sentences(plain: str) -> Iterator[str]:
    """A run-on is cut up, so that the work stays in proportion to the text."""
    for sentence in sentences(plain):
        for start in range(0, len(sentence), _LONGEST_SENTENCE):
            yield sentence[start : start + _LONGEST_SENTENCE + _OVERLAP]


def dead_acting(text: str, ledger: Ledger) -> list[Entry]:
    """The dead who do or say something. They may be remembered, mourned and spoken of."""
    plain = normalise(text)
    cast = [character for character in ledger.of(Kind.CHARACTER) if prose.holds_any(plain, character.names)]
    acting = {}
    for sentence in _sentences(plain) if any(who.state is State.DEAD for who in cast) else ():
        for start, end, who in _mentions(sentence, cast):
            before, rest = sentence[:start], _CLAUSE_END.split(sentence[end:], maxsplit=1)[0]
            if who.state is State.DEAD and not (
                _RECALLED.search(before) or _SPOKEN_OF.search(before) or _AT_REST.match(rest.strip('”"」'))
            ):
                acting[who.id] = who
    return list(acting.values())
