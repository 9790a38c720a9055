"""How people say things, and how documents word them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from yuanzhuo.core.errors import UserError
from yuanzhuo.library.plaintext import decode
from yuanzhuo.library.terms import fold

BUILT_IN = Path(__file__).parents[1] / "config" / "data" / "library"
PANEL_FILE = "thesaurus.txt"

_ASKS = "asks for a "
_ANSWER_KINDS = ("time", "share", "figure")


@dataclass(slots=True)
class Thesaurus:
    """Every phrase in it is folded."""

    wordings: dict[str, list[str]] = field(default_factory=dict)  # a phrase, and what else to look for
    fillers: set[str] = field(default_factory=set)
    asks: dict[str, str] = field(default_factory=dict)  # a phrase, and the kind of answer that it asks for
    issuers: dict[str, str] = field(default_factory=dict)  # any name, and the name in titles
    every_issuer: set[str] = field(default_factory=set)  # names for all of them together, such as 沪深

    def __contains__(self, phrase: str) -> bool:
        return (
            phrase in self.wordings or phrase in self.fillers or phrase in self.asks or phrase in self.issuers
        )

    def issuer_of(self, context: str) -> str | None:
        title = context.partition("\n")[0]
        return next((name for name in self.issuers.values() if name in title), None)

    def learn(self, file: str, lines: Iterable[str]) -> None:
        section = "wordings"
        for number, line in enumerate(map(str.strip, lines), 1):
            if line.startswith("["):
                section = line.strip("[]").lower()
            elif line and not line.startswith("#") and not self._learn_line(section, line):
                raise UserError(f"{file}, line {number}: [{section}] is not a section of a thesaurus.")

    def _learn_line(self, section: str, line: str) -> bool:
        left, _, right = line.replace("＜", "<").partition("<")
        written, spoken = _phrases(left), _phrases(right)
        if section == "wordings":
            for phrase in written + spoken:
                self.wordings.setdefault(phrase, []).extend(other for other in written if other != phrase)
        elif section == "filler":
            self.fillers.update(written)
        elif section == "every issuer":
            self.every_issuer.update(written)
            self.fillers.update(written)
        elif section == "issuers":
            self.issuers.update((name, official) for official in written[:1] for name in written + spoken)
        elif (kind := section.removeprefix(_ASKS)) in _ANSWER_KINDS:
            self.asks.update(dict.fromkeys(written, kind))
        else:
            return False
        return True


def _phrases(listed: str) -> list[str]:
    # One to a line, or the comma of "100,200" would be read as grouping digits.
    folded = fold(listed.replace("，", ",").replace("、", ",").replace(",", "\n"))
    return [phrase for phrase in folded.split("\n") if phrase.strip(", ")]


@cache
def load_thesaurus(shipped: Path | None = None) -> Thesaurus:
    """The built-in lists, and the panel's own if it has one."""
    thesaurus = Thesaurus()
    for path in sorted(BUILT_IN.glob("*.txt")):
        thesaurus.learn(path.name, path.read_text(encoding="utf-8").split("\n"))
    if shipped and (own := shipped / PANEL_FILE).is_file():
        thesaurus.learn(str(own), decode(own.read_bytes()).split("\n"))
    return thesaurus
