"""Thresholds of the router and the collaboration gate. Each chat can override them with /set."""

from typing import Literal

from pydantic import Field

from yuanzhuo.config.section import Section

GREETINGS = (
    *("你好", "您好", "hello", "hi", "哈喽", "嗨", "早上好", "下午好", "晚上好", "晚安"),
    *("谢谢", "感谢", "拜拜", "再见", "在吗", "在不在", "有人吗"),
)


class GateSettings(Section):
    min_question_length: int = Field(5, ge=0, le=1000)
    min_words_for_analysis: int = Field(2, ge=0, le=100)
    min_keyword_match: int = Field(3, ge=1, le=100)
    min_confidence: float = Field(0.5, ge=0, le=1)
    min_overlap: int = Field(2, ge=0, le=100)
    clause_invites: bool = True


class RouterSettings(Section):
    direct_score: int = Field(50, ge=0, le=100)
    lead_score: int = Field(30, ge=0, le=100)
    runner_up_score: int = Field(20, ge=0, le=100)
    clarify_gap: int = Field(10, ge=0, le=100)
    eagerness: Literal["low", "normal", "high"] = "normal"
    model_seconds: float = Field(3, gt=0, le=60)
    judge_per_day: int = Field(0, ge=0, le=10_000)  # unmatched questions that the model may judge
    inherit_seconds: int = Field(1800, ge=0)
    follow_up_seconds: int = Field(180, ge=0)
