"""Finding a message's claims, and holding a verdict on each to a passage that really says so."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel, field_validator

from yuanzhuo.core.sentences import statements
from yuanzhuo.library.documents import Hit
from yuanzhuo.routing.keywords.terms import plain

Mark = Literal["supported", "contradicted", "unknown"]

MAX_CLAIMS = 8
MESSAGE_CHARACTERS = 6000
_CLAIM_CHARACTERS = 300
_SELF_CONTAINED = 14
_SHORTEST = 5  # a shorter claim says nothing, and a shorter quotation proves nothing

_COMMA = re.compile(r"，|,(?!\d{3})")
_FIGURE = re.compile(r"\d|百分之|[一二两三四五六七八九十]+[个年倍成次天日]")
_SETS_THE_SCENE = re.compile(
    r"^(?:如果?|若|假如|根据|按照?|截至|自从?|if |when |under |since |in )|[的时后起]$|^\d+年$"
)
_DECORATION = re.compile(r"^[ \t]*(?:[-*•#>]+|\(?\d{1,2}[.、)）](?!\d))\s*|\[\d{1,2}\]|\*\*", re.MULTILINE)
# The panel's own name label, notices and list of sources.
_FURNITURE = re.compile(r"\A【[^】\n]+】\n|^[⚠↪].*$|^(?:来源：|Sources:)\n(?s:.*)", re.MULTILINE)
_MARKS = {"支持": "supported", "有依据": "supported", "矛盾": "contradicted", "相矛盾": "contradicted"}

BRIEF = """\
Check each numbered claim against the numbered passages, and against nothing else.
"supported": a passage states it. "contradicted": a passage states something that cannot also be true.
"unknown": anything else. For the first two, give the passage's number and copy the deciding words from
it exactly, in its own language. Give the reason in one sentence."""


class Finding(BaseModel):
    claim: int
    verdict: Mark
    passage: int | None = None
    quote: str | None = None
    reason: str = ""

    @field_validator("verdict", mode="before")
    @classmethod
    def _however_spelt(cls, verdict: object) -> str:
        said = plain(str(verdict))
        return said if said in ("supported", "contradicted") else _MARKS.get(said, "unknown")


class Findings(BaseModel):
    findings: list[Finding]


@dataclass(frozen=True, slots=True)
class Ruling:
    mark: Mark = "unknown"
    hit: Hit | None = None
    quote: str = ""
    reason: str = ""


def find_claims(message: str) -> list[str]:
    """Its statements. Clauses that each give a figure are separate claims; questions are none."""
    text = _DECORATION.sub("", _FURNITURE.sub("", message[:MESSAGE_CHARACTERS]))
    claims = [claim for sentence in statements(text) for claim in _clauses(sentence)]
    return list(
        dict.fromkeys(claim[:_CLAIM_CHARACTERS] for claim in claims if len(_bare(claim)) >= _SHORTEST)
    )


def _clauses(sentence: str) -> list[str]:
    if sentence.endswith(("?", "？")):
        # 分红不低于90%，对吗？ states something before it asks.
        stated = re.fullmatch(
            r"(.+)[,，]\s*(?:对吗|对吧|是吗|是吧|对不对|是真的吗|right|correct)[?？]", sentence
        )
        return _clauses(stated[1]) if stated else []
    if sentence.endswith((":", "：")):
        return []
    claims: list[str] = []
    start = cut = 0
    for end, after in (*(comma.span() for comma in _COMMA.finditer(sentence)), (len(sentence),) * 2):
        clause = plain(sentence[cut:end])
        if _FIGURE.search(clause) and not _SETS_THE_SCENE.search(clause):
            claims.append(sentence[start:end].strip())
            start = after
        cut = after
    rest = sentence[start:].strip()
    return [*claims, rest] if rest else claims


def with_its_subject(previous: str, claim: str, message: str) -> str:
    """In 每年分红一次，比例不低于90% the second claim is about what the first names."""
    follows = previous and re.search(rf"{re.escape(previous)}[,，]\s*{re.escape(claim)}", message)
    return f"{previous} {claim}" if follows and len(claim) < _SELF_CONTAINED else claim


def _bare(text: str) -> str:
    """Without spaces and punctuation, which quoting changes; a decimal point and a per cent sign stay."""
    return re.sub(r"(?!(?<=\d)\.\d|%)\W", "", plain(text))


def check(finding: Finding, hits: Sequence[Hit]) -> Ruling | None:
    """None for a verdict whose passage does not exist, or does not hold the words quoted from it."""
    reason = " ".join(finding.reason.split())[:200]
    if finding.verdict == "unknown":
        return Ruling(reason=reason)
    quote = " ".join((finding.quote or "").split())
    if not 1 <= (finding.passage or 0) <= len(hits) or len(_bare(quote)) < _SHORTEST:
        return None
    hit = hits[(finding.passage or 0) - 1]
    return Ruling(finding.verdict, hit, quote, reason) if _bare(quote) in _bare(hit.text) else None


def _sentences(hit: Hit) -> list[str]:
    body = hit.text.removeprefix(hit.article or "".join(hit.headings[-1:]))
    return statements(body, ends="。.")  # an item of a list is not a whole sentence


def compare(claim: str, hits: Sequence[Hit]) -> Ruling:
    """With no model, only a whole sentence of a passage supports a claim; else the closest is shown."""
    wanted = _bare(claim)
    for hit in hits:
        for sentence in _sentences(hit):
            # After a colon it may be one of a list of things that are forbidden.
            if _bare(sentence) == wanted and not re.search("[:：]", hit.text.partition(sentence)[0]):
                return Ruling("supported", hit, sentence)
    if not hits or not (closest := _sentences(hits[0])):
        return Ruling()
    pairs = set(pairwise(wanted))
    return Ruling("unknown", hits[0], max(closest, key=lambda s: len(pairs & set(pairwise(_bare(s))))))
