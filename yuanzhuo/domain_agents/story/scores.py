"""Facts to scores. Every score is in integer hundredths, and carries what produced it."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from yuanzhuo.core.language import Text


class Scores(NamedTuple):
    novelty: int
    coverage: int
    continuity: int
    conflict: int
    cost: int
    risk: int


NAMES = {
    "novelty": Text("新颖度", "Novelty"),
    "coverage": Text("覆盖度", "Coverage"),
    "continuity": Text("连贯度", "Continuity"),
    "conflict": Text("张力度", "Conflict"),
    "cost": Text("代价度", "Cost"),
    "risk": Text("混乱风险", "Risk"),
}


class Part(NamedTuple):
    """One term of a score."""

    points: int
    cause: Text


class Tension(Enum):
    NONE = Part(10, Text("不涉及立场", "no stance involved"))
    SINGLE = Part(20, Text("只有单方立场", "one side only"))
    PAIR = Part(60, Text("两个立场对立", "two opposed stances"))
    MANY = Part(90, Text("多个立场互相对立", "three or more stances at odds"))


class Price(Enum):
    NONE = Part(20, Text("角色没有代价", "nobody pays anything"))
    BEARABLE = Part(50, Text("立场的代价悬而未付", "a stance's cost is at stake"))
    REAL = Part(80, Text("角色付出了立场的代价", "a stance's cost is paid"))
    FATAL = Part(80, Text("死亡或全灭，需要审批", "a death or wipe-out, which needs approval"))


@dataclass(frozen=True, slots=True)
class Facts:
    """What is true of one move, given the Ledger and the story's history."""

    new_evidence: bool = False
    new_gap: bool = False
    new_viewpoint: bool = False
    first_on_conflict: bool = False
    stories_on_topic: int = 0
    links: int = 0  # open gaps picked up, and one for the segment being continued
    forbidden: bool = False
    tension: Tension = Tension.NONE
    price: Price = Price.NONE
    crowded: bool = False
    divisive: bool = False
    contradicts: bool = False
    liked_similar: bool = False

    @property
    def needs_approval(self) -> bool:
        return self.price is Price.FATAL


_BASE = Text("基础分", "base")


def _band(count: int, *bands: tuple[int, int], above: int) -> int:
    return next((points for most, points in bands if count <= most), above)


def _when(*terms: tuple[bool, int, str, str]) -> list[Part]:
    return [Part(points, Text(zh, en)) for holds, points, zh, en in terms if holds]


def parts(facts: Facts) -> dict[str, list[Part]]:
    """The terms that add up to each of the six scores."""
    stories, links = facts.stories_on_topic, facts.links
    return {
        "novelty": [
            Part(30, _BASE),
            *_when(
                (facts.new_evidence, 30, "新证据卡", "a new evidence card"),
                (facts.new_gap, 30, "新缺口", "a new gap"),
                (facts.new_viewpoint, 20, "新视角", "a new point of view"),
                (facts.first_on_conflict, 20, "首次触及这组冲突", "first time on this conflict"),
            ),
        ],
        "coverage": [
            Part(
                _band(stories, (0, 10), (2, 30), (5, 50), (10, 70), above=90),
                Text(f"近期同主题故事 {stories} 个", f"recent stories on the topic: {stories}"),
            )
        ],
        "continuity": [
            Part(
                _band(links, (0, 20), (2, 50), (5, 70), above=90),
                Text(f"关联 {links} 处", f"links: {links}"),
            ),
            *_when((facts.forbidden, -50, "触及禁区", "enters a forbidden zone")),
        ],
        "conflict": [facts.tension.value],
        "cost": [facts.price.value],
        "risk": [
            Part(20, _BASE),
            *_when(
                (facts.crowded, 40, "另一位写手刚发过言", "another writer has just posted"),
                (facts.divisive, 30, "可能引发站队", "may split the room into camps"),
                (facts.contradicts, 30, "可能与设定矛盾", "may contradict the canon"),
                (facts.liked_similar, 20, "已有高赞的相似段落", "a well-liked segment is similar"),
            ),
        ],
    }


def score(facts: Facts) -> Scores:
    totals = {name: sum(part.points for part in terms) for name, terms in parts(facts).items()}
    return Scores(**{name: min(100, max(0, total)) for name, total in totals.items()})


def hundredths(value: float) -> int:
    return round(value * 100)


def shown(points: int) -> str:
    return f"{points / 100:.2f}"
