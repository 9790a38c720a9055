"""What can be asked of a workbook. A sentence, a button and a model's tool call all become one of these."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from yuanzhuo.core import figures
from yuanzhuo.core.errors import UserError


class Quantity(BaseModel):
    value: float  # 0.8 for 80%; 1e9 for 10亿
    scaled: bool = False  # typed with 万, 亿 or the like
    is_rate: bool = False
    per: str = ""  # a unit typed after it, such as 元/㎡/月

    @classmethod
    def of(cls, figure: figures.Figure, per: str = "") -> "Quantity":
        return cls(value=float(figure.value), scaled=figure.scale > 1, is_rate=figure.is_rate, per=per)


def _as_typed(value: Any) -> Any:
    if not isinstance(value, str | int | float):
        return value
    if figure := figures.read_figure(str(value)):
        return Quantity.of(figure)
    raise ValueError("should be one figure, such as 80%, 32 or 9.5亿")


Typed = Annotated[Quantity, BeforeValidator(_as_typed), WithJsonSchema({"type": "string"})]
_CELL = "its label in the workbook, or an address such as 假设!B8 or 假设!B8:K8"


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Change(Part):
    input: str = Field(description=f"The assumption: {_CELL}")
    how: Literal["to", "add", "by"] = Field(
        "to", description="to: the new value. add: an amount or points to add. by: a relative change, as -10%"
    )
    amount: Typed


class Axis(Part):
    input: str = Field(description=f"The assumption: {_CELL}")
    values: list[Typed] = Field([], max_length=11, description="Leave out for two steps either way")


class Question(Part):
    """With nothing set, the workbook's own result."""

    changes: list[Change] = Field([], max_length=8)
    sensitivity: list[Axis] = Field([], max_length=2)
    solve_for: str = Field("", description=f"The assumption that should bring `result` to `target`: {_CELL}")
    target: Typed | None = None
    result: str = Field(
        "", description=f"The result to report, if not all: value, irr, npv, yield, or {_CELL}"
    )

    def renamed(self, name: str, address: str) -> "Question":
        """With one name settled."""

        def settled(typed: str) -> str:
            return address if typed == name else typed

        return self.model_copy(
            update={
                "changes": [each.model_copy(update={"input": settled(each.input)}) for each in self.changes],
                "sensitivity": [
                    each.model_copy(update={"input": settled(each.input)}) for each in self.sensitivity
                ],
                "solve_for": self.solve_for and settled(self.solve_for),
            }
        )


class Unclear(UserError):
    """No figure is given until a person has chosen among these readings, or reworded the question."""

    def __init__(self, zh: str, en: str, choices: tuple[tuple[str, Question], ...] = ()) -> None:
        super().__init__(zh, en)
        self.choices = choices

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.zh, self.en, self.choices)
