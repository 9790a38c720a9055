"""The public state of a negotiation, and the actions that change it. Nothing here is private to a side."""

from enum import StrEnum
from typing import NamedTuple

from yuanzhuo.core.errors import UserError

# A side is an index into the state's pairs. The seller is whoever wants the number high.
SELLER, BUYER = 0, 1
SIDES = ("seller", "buyer")
SIGN = (1.0, -1.0)


class Kind(StrEnum):
    OFFER = "OFFER"
    ACCEPT = "ACCEPT"
    REJECT = "REJECT"
    EARNOUT = "EARNOUT"
    THREATEN = "THREATEN"


class End(StrEnum):
    """A deal, or the cause of a breakdown."""

    DEAL = "deal"
    WALKOUT = "walkout"
    TENSION = "tension"
    TRUST = "trust"
    RISK = "risk"
    DEADLINE = "deadline"


# Looking a member up on its enum costs more than most of a move.
OFFER, ACCEPT, REJECT, EARNOUT, THREATEN = Kind


class Action(NamedTuple):
    kind: Kind
    price: float | None = None  # of an OFFER alone


class State(NamedTuple):
    step: int  # moves made; a round is two
    rounds: int  # the deadline, which a shock can move
    actor: int  # whose move it is
    owner: int | None  # whose offer stands, if any does
    prices: tuple[float | None, float | None]  # each side's latest price, paid at once
    earnouts: tuple[float, float]  # and the contingent part that goes with it
    tension: float
    trust: float
    prob: float  # an indicator of how near a deal is; never sampled
    risks: tuple[float, float]  # how much each side feels it has to lose
    threats: tuple[int, int]
    shifts: tuple[float, float]  # how far shocks have moved each side's limit
    end: End | None

    @property
    def price(self) -> float | None:
        """The standing offer's, which after a deal is the agreed one."""
        return None if self.owner is None else self.prices[self.owner]

    @property
    def earnout(self) -> float:
        return 0.0 if self.owner is None else self.earnouts[self.owner]

    @property
    def round(self) -> int:
        """The round of the next move, from 1."""
        return self.step // 2 + 1


class IllegalMove(UserError):
    """The reason follows from the public state, so anyone may be told."""


class BeyondLimit(IllegalMove):
    """The move would bind a side beyond its private limit. The message names no figure."""

    def __init__(self, *_pickled: str) -> None:
        super().__init__("这一步越过了该方的底线。", "That move goes beyond this side's limit.")
