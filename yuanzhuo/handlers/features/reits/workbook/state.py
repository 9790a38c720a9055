"""What is kept between a member's questions about a workbook."""

from typing import Any

from pydantic import BaseModel

from yuanzhuo.handlers.turn.records import Shelf

LISTENER = "workbook"
CHOICE = "workbook.choice"
OPEN_SECONDS = 900


class Watch(BaseModel):
    """Enough to tell, without opening the workbook, whether a message asks about it."""

    member: str
    labels: list[str]


class LastQuestion(BaseModel):
    file: str
    question: dict[str, Any]
    at: float


LAST_QUESTIONS = Shelf("workbook_question", LastQuestion, quotes_messages=True)
