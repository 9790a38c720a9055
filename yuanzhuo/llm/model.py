"""What the rest of the product knows about a model."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Protocol

from yuanzhuo.core.language import Text


@dataclass(frozen=True, slots=True)
class ToolSpec:
    name: str
    description: str
    parameters: Mapping[str, Any]  # a JSON schema


@dataclass(frozen=True, slots=True)
class ToolCall:
    """As the model wrote it: the name may be of no tool, and the arguments may be anything."""

    id: str
    name: str
    arguments: str

    def parsed(self) -> dict[str, Any]:
        """Raises ValueError, in words that can go back to the model."""
        try:
            value = json.loads(self.arguments.strip() or "{}", strict=False)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            raise ValueError("the arguments should be one JSON object")
        return value


@dataclass(frozen=True, slots=True)
class Completion:
    text: str  # free of reasoning, and never empty unless there are calls
    prompt_tokens: int = 0
    completion_tokens: int = 0
    truncated: bool = False
    calls: tuple[ToolCall, ...] = ()
    streamed: bool = field(default=False, compare=False)
    # The message as it came, reasoning included, which providers want back beside the calls' results.
    original: object = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Round:
    """An answer that called tools, and what each of its calls gave."""

    completion: Completion
    results: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Image:
    data: bytes = field(repr=False)
    media_type: str = "image/jpeg"


@dataclass(frozen=True, slots=True)
class Audio:
    data: bytes = field(repr=False)
    media_type: str = "audio/ogg"


@dataclass(frozen=True, slots=True)
class Prompt:
    """One system and one user message: some models reject two turns of one role in a row."""

    system: str
    user: str
    model: str | None = None  # another model of the same endpoint
    json: bool = False
    deadline: float | None = None  # seconds for the whole call, retries included
    # Is given all the visible text so far.
    on_text: Callable[[str], Awaitable[None]] | None = None
    tools: tuple[ToolSpec, ...] = ()
    rounds: tuple[Round, ...] = ()  # with no tools on offer, the model must answer from these
    quick: bool = False  # somebody waits on a small decision, so the model should not think first
    images: tuple[Image, ...] = ()  # sends the prompt to the vision model
    audio: Audio | None = None  # asks the transcription model for its words, and for nothing else
    # Until this model's habit is known, `on_text` may be given reasoning that looks like an answer.
    eager: bool = False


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
    THROTTLED = Text(
        "模型服务正在限流，请过一分钟再试。", "The provider is limiting our rate. Please retry in a minute."
    )
    INTERRUPTED = Text(
        "模型的回答中途断了，不完整的内容没有发出，请重试。",
        "The model's answer broke off, so none of it was sent. Please retry.",
    )
    TOO_LONG = Text(
        "内容超出了模型的上下文长度。请缩短问题或材料，或请部署者换用上下文更长的模型。",
        "This is too long for the model's context. Shorten the question or the material, or ask the host "
        "for a model with a longer context.",
    )
    NO_TOOLS = Text("这个模型不能调用工具。", "This model cannot call tools.")
    NOT_SET = Text(
        "没有配置能处理这类内容的模型，请部署者查看 docs/models.md。",
        "No model is set for this kind of content. The host should see docs/models.md.",
    )


class ModelError(Exception):
    def __init__(
        self, failure: Failure, billed: Completion | None = None, notice: Text | None = None
    ) -> None:
        super().__init__(failure)
        self.billed = billed  # an answer that was paid for, though it is of no use
        self.failure = failure
        self.notice: Text = notice or failure.value


class Model(Protocol):
    async def complete(self, prompt: Prompt) -> Completion:
        """Raises ModelError, and nothing else."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors of different models cannot be compared, so they are stored under this name."""

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """Raises ModelError, and nothing else."""
