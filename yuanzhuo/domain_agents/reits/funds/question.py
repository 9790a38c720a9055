"""A question about funds, as a model fills it in or as `wording.py` reads it from a sentence."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from yuanzhuo.domain_agents.reits.funds.measures import MEASURES
from yuanzhuo.domain_agents.reits.funds.names import ASSET_TYPES

View = Literal["figures", "rank", "trend", "change", "comparables", "list"]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    view: View = Field(
        "figures",
        description="figures: one figure, or a comparison of funds or periods; rank; trend: one measure "
        "over time, "
        "with a chart; change: against the year before, with the disclosure thresholds passed; "
        "comparables: price, "
        "yields, P/NAV, leverage and total return, with medians; list: what is held",
    )
    funds: list[str] = Field(
        [], max_length=200, description="Codes, names or assets' names. Empty: all that are held."
    )
    type: str = Field("", description=f"Only funds of this asset type: {', '.join(ASSET_TYPES)}.")
    measures: list[str] = Field([], max_length=40, description=f"Any of: {', '.join(MEASURES)}.")
    periods: list[str] = Field(
        [],
        max_length=40,
        description="As 2023Q3, 2023H1, 2022 or 2026-06; for a trend, its first and last. Empty: the latest.",
    )
    day: date | None = Field(None, description="The day of the price. Empty: the last close held.")
    months: Literal[1, 3, 6, 12] | None = Field(None, description="The length of a trend's periods.")
    limit: int | None = Field(None, ge=1, description="The top of a ranking, or the last periods of a trend.")
    onwards: bool = Field(False, description="A trend runs on from its one period to the latest.")
    lowest_first: bool = False
    on_previous: bool = Field(
        False, description="For change: against the period before, or between two periods."
    )
    excel: bool = Field(False, description="Also send the table as an Excel file.")

    @field_validator("measures")
    @classmethod
    def _known_measures(cls, keys: list[str]) -> list[str]:
        if unknown := [key for key in keys if key not in MEASURES]:
            raise ValueError(f"{unknown[0][:40]} is none of {', '.join(MEASURES)}")
        return list(dict.fromkeys(keys))

    @field_validator("type")
    @classmethod
    def _known_type(cls, key: str) -> str:
        if key and key not in ASSET_TYPES:
            raise ValueError(f"{key[:40]} is none of {', '.join(ASSET_TYPES)}")
        return key
