"""What the rest of the product knows about a model."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from yuanzhuo.core.language import Text


@dataclass(frozen=True, slots=True)
class Prompt:
    """One system and one user message: some models reject two turns of one role in a row."""

    system: str
    user: str
    model: str | None = None  # another model of the same endpoint
    json: bool = False
    deadline: float | None = None  # seconds for the whole call, retries included
    # Streams the call, and is given all the visible text so far.
    on_text: Callable[[str], Awaitable[None]] | None = None


@dataclass(frozen=True, slots=True)
class Completion:
    text: str  # never empty, and free of reasoning
    prompt_tokens: int = 0
    completion_tokens: int = 0
    truncated: bool = False


class Failure(Enum):
    """Each way that a call can fail, with the fixed notice for it. A provider's words never reach a chat."""

    UNAVAILABLE = Text("模型暂时没有响应，请稍后重试。", "The model is not responding. Please retry shortly.")
    TIMEOUT = Text("模型响应超时，请稍后重试。", "The model took too long. Please retry shortly.")
    REJECTED = Text(
        "模型服务拒绝了请求，请部署者检查密钥、模型名和余额（yuanzhuo doctor）。",
        "The provider refused the request. The host should check the key, model and balance "
        "(yuanzhuo doctor).",
    )
    FILTERED = Text(
        "模型服务的内容审核拒绝了这条请求，请换一种说法。",
        "The provider's content filter refused this request. Please reword it.",
    )
    UNUSABLE = Text("模型没有给出可用的回答，请重试。", "The model gave no usable answer. Please retry.")
    LIMITED = Text("已达到模型用量上限。", "The limit on model use has been reached.")


class ModelError(Exception):
    def __init__(self, failure: Failure, billed: Completion | None = None) -> None:
        super().__init__(failure)
        self.billed = billed  # an answer that was paid for, though it is of no use
        self.failure = failure
        self.notice: Text = failure.value


class Model(Protocol):
    async def complete(self, prompt: Prompt) -> Completion:
        """Raises ModelError, and nothing else."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors of different models cannot be compared, so they are stored under this name."""

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """Raises ModelError, and nothing else."""
