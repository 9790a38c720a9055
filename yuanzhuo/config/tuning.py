"""The settings that a chat's admins may override, and how an override is named and checked."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, field_validator

from yuanzhuo.config.assessment import AssessmentSettings
from yuanzhuo.config.routing import GateSettings, RouterSettings
from yuanzhuo.config.section import Section
from yuanzhuo.config.story import StorySettings
from yuanzhuo.core.language import normalise

_CLOCK = r"(\d{1,2})(?:[:.点时](\d{2})?分?)?"
_SPAN = re.compile(rf"{_CLOCK}\s*(?:[-~–—到至]+|to|\s)\s*{_CLOCK}")
_MINUTES_A_DAY = 24 * 60


class ChatSettings(Section):
    language: Literal["auto", "zh", "en"] = "auto"
    timezone: str = "Asia/Shanghai"
    quiet_hours: str = "off"
    stale_seconds: int = Field(600, ge=1)
    memory_chars: int = Field(3000, ge=0, le=50_000)
    history_days: int = Field(0, ge=0, le=36_500)

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        for spelling in (name, name.title(), name.upper()):
            try:
                return ZoneInfo(spelling).key
            except (KeyError, ValueError, OSError):
                continue
        raise ValueError("should be a time zone such as Asia/Shanghai")

    @field_validator("quiet_hours")
    @classmethod
    def _span_of_day(cls, span: str) -> str:
        span = normalise(span).strip()
        if span in {"", "off", "none", "关", "关闭"}:
            return "off"
        if match := _SPAN.fullmatch(span):
            from_hour, from_minute, to_hour, to_minute = (int(part or 0) for part in match.groups())
            start, end = from_hour * 60 + from_minute, to_hour * 60 + to_minute
            if max(from_minute, to_minute) < 60 and max(start, end) <= _MINUTES_A_DAY and start != end:
                return f"{from_hour:02}:{from_minute:02}-{to_hour:02}:{to_minute:02}"
        raise ValueError("should look like 22:00-08:00, or be off")

    def local_time(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.timezone))

    def is_quiet(self, moment: float) -> bool:
        if self.quiet_hours == "off":
            return False
        start, end = self.quiet_hours.split("-")
        clock = f"{self.local_time(moment):%H:%M}"
        return start <= clock < end if start < end else not end <= clock < start


class LimitSettings(Section):
    """What the host pays for. A chat's admins may lower these; only an owner may raise them."""

    answers_per_minute: int = Field(6, ge=1, le=100_000)
    daily_tokens: int = Field(500_000, ge=0)


class Tuning(BaseModel):
    gate: GateSettings = Field(default_factory=GateSettings)
    router: RouterSettings = Field(default_factory=RouterSettings)
    assessment: AssessmentSettings = Field(default_factory=AssessmentSettings)
    story: StorySettings = Field(default_factory=StorySettings)
    chat: ChatSettings = Field(default_factory=ChatSettings)
    limits: LimitSettings = Field(default_factory=LimitSettings)

    def flat(self) -> dict[str, Any]:
        """Every value under its full name, such as `gate.min_confidence`."""
        return {
            f"{section}.{field}": value
            for section in Tuning.model_fields
            for field, value in getattr(self, section).model_dump().items()
        }

    def overridden(self, overrides: Mapping[str, Any]) -> "Tuning":
        """With `{"gate.min_confidence": 0.6}` applied. Raises ValidationError."""
        if not overrides:
            return self
        sections: dict[str, dict[str, Any]] = {}
        for name, value in {**self.flat(), **overrides}.items():
            section, _, field = name.partition(".")
            sections.setdefault(section, {})[field] = value
        return Tuning.model_validate(sections)
