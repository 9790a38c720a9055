"""`turn.models`: the model, metered and held to the chat's limits."""

from yuanzhuo.config.tuning import Tuning
from yuanzhuo.handlers.turn.meter import Meter, MeteredModel
from yuanzhuo.handlers.turn.state import Spending
from yuanzhuo.llm import Model

MOST_CALLS = 6  # tools are offered only while a turn stays within these, routing and assessment included


class Models:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._main = meter.chat.services.model
        self.available = self._main is not None
        self.gemini = meter.chat.services.gemini  # an `endpoint` for `of`

    def of(self, agent: str, endpoint: Model | None = None) -> MeteredModel | None:
        """The model, counted against `agent`. None where none is set."""
        model = endpoint or self._main
        return MeteredModel(model, self._meter, agent) if model else None

    @property
    def calls(self) -> int:
        """Made so far in this turn."""
        return self._meter.calls

    @property
    def has_calls_left(self) -> bool:
        return self.calls < MOST_CALLS

    @property
    def use_tools(self) -> bool:
        """Whether an expert's answer can call tools: a model is set, and is not known to refuse them."""
        return self.available and getattr(self._main, "takes_tools", True)

    @property
    def budget(self) -> tuple[Tuning, int]:
        """The settings whose limits hold here, and the tokens spent against them today."""
        chat = self._meter.chat
        return chat.payer.setup.tuning, chat.spent_today(chat.services.clock())

    @property
    def spending(self) -> Spending:
        return self._meter.chat.spending(self._meter.chat.services.clock())
