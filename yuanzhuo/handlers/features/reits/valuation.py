"""The chat's latest DCF result, which the calculators write and the negotiation sandbox reads."""

from pydantic import BaseModel

from yuanzhuo.handlers.turn.records import Shelf

LATEST = "latest"


class Valuation(BaseModel):
    value: float
    low: float  # the ends of the sensitivity grid
    high: float
    unit: str  # such as 万元; empty where nobody stated one


VALUATION = Shelf("valuation", Valuation)
