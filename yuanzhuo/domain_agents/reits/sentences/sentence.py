"""A sentence being read. Each rule of the grammar takes the tokens it understands; the rest stay unread."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from yuanzhuo.domain_agents.reits.fields import Field
from yuanzhuo.domain_agents.reits.sentences.tokens import Token
from yuanzhuo.domain_agents.reits.values import Item, Quantity, Values

READ, REFUSED = "READ", "REFUSED"
SUM = "(?:MONEY|SCALED|NUMBER)"
FIGURE = "(?:MONEY|SCALED|NUMBER|PERCENT|TERM|UNITS|DAYS|PEOPLE|AREA)"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """A pattern names roles, and is matched against the roles of the tokens, each followed by a space."""
    roles = re.sub(r"\?P<\w+>|(\w+)| ", lambda m: f"(?:{m[1]}\\ )" if m[1] else m[0].strip(), pattern)
    return re.compile(f"(?<![^ ])(?:{roles})")


class Phrase:
    def __init__(self, tokens: list[Token], match: re.Match[str]) -> None:
        self._all, self._match = tokens, match
        self.tokens = self[0]

    def __getitem__(self, group: str | int) -> list[Token]:
        start, end = self._match.span(group)
        roles = self._match.string
        return self._all[roles.count(" ", 0, start) : roles.count(" ", 0, end)] if start >= 0 else []

    def of(self, *roles: str) -> list[Token]:
        return [token for token in self.tokens if token.role in roles]

    @property
    def quantities(self) -> list[Quantity]:
        return [token.quantity for token in self.tokens if token.quantity]


class Sentence:
    def __init__(
        self, text: str, tokens: list[Token], fields: Sequence[Field], earlier: Values | None
    ) -> None:
        self.text = text
        self.tokens = tokens
        self.fields = {each.key: each for each in fields}
        self.is_follow_up = earlier is not None
        self.earlier = earlier or {}
        self.values: Values = {}
        self.placed = 0  # the values that had no label

    def find(self, pattern: str) -> Iterator[Phrase]:
        tokens = self.tokens.copy()
        roles = "".join(f"{token.role} " for token in tokens)
        return (Phrase(tokens, match) for match in _compiled(pattern).finditer(roles))

    def of(self, *roles: str) -> list[Token]:
        return [token for token in self.tokens if token.role in roles]

    def drop(self, tokens: Iterable[Token]) -> None:
        """They mean nothing here, so their neighbours meet."""
        gone = set(tokens)
        self.tokens = [token for token in self.tokens if token not in gone]

    def relabel(self, token: Token, wanted: Field) -> None:
        token.role, token.field, token.word = wanted.key, wanted, ""

    def take(self, tokens: Iterable[Token], wanted: Field | None = None) -> None:
        for token in tokens:
            token.role, token.field = READ, wanted

    def refuse(self, tokens: Iterable[Token]) -> None:
        """No later rule may read them."""
        for token in tokens:
            token.role = REFUSED

    def put(self, wanted: Field, items: Iterable[Item], tokens: Sequence[Token], adds: bool = False) -> None:
        """A second, different value of one input is left unread."""
        items, held = tuple(items), self.values.get(wanted.key, ())
        if held and not adds and list(map(_meaning, held)) != list(map(_meaning, items)):
            self.refuse(tokens)
        else:
            self.values[wanted.key] = held + items if adds else items
            self.take(tokens, wanted)

    def clauses(self) -> list[list[Token]]:
        """Parted by punctuation, or by a space before a Chinese word."""
        clauses: list[list[Token]] = [[]]
        for before, token in zip([None, *self.tokens], self.tokens, strict=False):
            gap = self.text[before.end : token.start + 1] if before else ""
            if token.role == "BREAK" or re.search(r" [\u4e00-\u9fff]", gap):
                clauses.append([])
            if token.role != "BREAK":
                clauses[-1].append(token)
        return [clause for clause in clauses if clause]

    def words_of(self, clause: Sequence[Token]) -> str:
        """With the harmless words at its ends."""
        before = re.search(
            r"[\u4e00-\u9fff]{0,12}$", self.text[max(clause[0].start - 12, 0) : clause[0].start]
        )
        after = re.match(r"[\u4e00-\u9fff]{0,12}", self.text[clause[-1].end : clause[-1].end + 12])
        assert before and after
        return " ".join((before[0] + self.text[clause[0].start : clause[-1].end] + after[0]).split())


def _meaning(item: Item) -> object:
    return item.value if isinstance(item, Quantity) else item
