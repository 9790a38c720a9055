"""Thresholds and quotas of the story room. Each chat can override them with /set."""

from typing import Self

from pydantic import Field, model_validator

from yuanzhuo.config.section import Section


class StorySettings(Section):
    continuity: float = Field(0.7, ge=0, le=1, description="continue at or above this Continuity")
    novelty: float = Field(0.7, ge=0, le=1, description="a new story needs Novelty above this")
    conflict: float = Field(0.6, ge=0, le=1, description="a new story needs Conflict at or above this")
    coverage: float = Field(0.5, ge=0, le=1, description="a new story needs Coverage below this")
    risk: float = Field(0.5, ge=0, le=1, description="a discussion needs Risk below this")

    stories_per_day: int = Field(2, ge=0, le=100, description="stories that writers open unasked")
    segments_per_hour: int = Field(5, ge=0, le=100, description="segments that writers add unasked")
    comments_per_hour: int = Field(10, ge=0, le=100, description="comments that writers make unasked")
    continue_share: float = Field(0.7, ge=0, le=1, description="past this, continuing gives way")
    new_story_share: float = Field(0.1, ge=0, le=1, description="new stories among 50 unasked posts")
    discuss_share: float = Field(0.2, ge=0, le=1, description="comments among 50 unasked posts")

    timer_minutes: int = Field(0, ge=0, le=10080, description="quiet time before writers look; 0 is off")
    max_unattended: int = Field(3, ge=1, le=20, description="timer turns in a row without a member")
    cooldown_minutes: int = Field(10, ge=0, le=1440, description="how long a writer's post crowds a story")
    recent_days: int = Field(7, ge=1, le=365, description="how long a story counts towards Coverage")
    liked_votes: float = Field(3, gt=0, le=1000, description="the tally of a well-liked segment")

    min_length: int = Field(150, ge=1, le=2000, description="Chinese characters in a segment, at least")
    max_length: int = Field(500, ge=1, le=2000, description="Chinese characters in a segment, at most")
    strict_length: bool = Field(False, description="hold members to the segment length too")
    second_reading: bool = Field(True, description="have the model check each new segment in its own call")
    open_rights: bool = Field(False, description="let every member do what a story's opener may")

    @model_validator(mode="after")
    def _lengths_in_order(self) -> Self:
        if self.min_length > self.max_length:
            raise ValueError("min_length must not be above max_length")
        return self
