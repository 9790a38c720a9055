"""How a feature declares a tool. One definition serves an expert's model and an MCP client."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypeVar

from yuanzhuo.config.settings import Settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.core.messages import Attachment
from yuanzhuo.handlers.turn.library import ChatLibrary
from yuanzhuo.library.documents import Hit
from yuanzhuo.storage.database import Database

# What a handler is given: the Turn. It is a parameter because a Turn holds the catalog of declarations.
T = TypeVar("T", default=Any)


class _Terse(GenerateJsonSchema):
    """Every schema is paid for in every prompt, so it leaves out what tells a model nothing."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return (
            super().default_schema(schema) if schema.get("default") else self.generate_inner(schema["schema"])
        )


@dataclass(frozen=True)
class ToolResult:
    text: str = ""  # what the model reads. Its figures count as having a source
    data: Mapping[str, Any] = field(default_factory=dict)  # JSON values, for programs
    inputs: Mapping[str, str] = field(default_factory=dict)  # by label, as they were read
    files: tuple[Attachment, ...] = ()  # sent with the answer
    passages: tuple[Hit, ...] = ()  # numbered for the model, which may cite them
    shown: bool = False  # the chat gets `inputs` and `text` word for word, under the model's answer


@dataclass(frozen=True)
class ToolContext(Generic[T]):
    """All that a tool can see. No argument names a chat or a member: they come from here."""

    lang: Lang
    now: float
    settings: Settings
    database: Database
    library: ChatLibrary
    turn: T | None = None  # None outside a chat

    @property
    def in_chat(self) -> T:
        """The turn, for a tool that `needs_chat`."""
        assert self.turn is not None
        return self.turn


@dataclass(frozen=True)
class Tool(Generic[T]):
    name: str
    description: str  # for the model
    # `run` is given an instance of the model; or, where this is a JSON schema, the arguments as they came.
    input: type[BaseModel] | Mapping[str, Any]
    run: Callable[[ToolContext[T], Any], Awaitable[ToolResult]]  # a UserError goes back to the model
    needs_chat: bool = False
    needs_file: tuple[str, ...] = ()  # a model is offered it only where a file with such an ending was sent
    # For a tool that changes something: the change in words. It runs only once the asker presses a button.
    confirm: Callable[[Any, Lang], str] | None = None
    admin: bool = False
    # Inputs that state no fact, such as a query or a row limit. Figures in all others need a source.
    unchecked: frozenset[str] = frozenset()
    labels: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # inputs' Chinese and English names

    @property
    def schema(self) -> dict[str, Any]:
        if isinstance(self.input, type):
            return self.input.model_json_schema(schema_generator=_Terse)
        return dict(self.input)

    def read(self, arguments: Mapping[str, Any]) -> Any:
        """Raises UserError. An input that the tool does not have is refused, and never dropped."""
        if not isinstance(self.input, type):
            return dict(arguments)
        known = [each.alias or name for name, each in self.input.model_fields.items()]
        unknown = [name for name in arguments if name not in known]
        if unknown and self.input.model_config.get("extra") != "allow":
            raise UserError(f"{self.name} has no input {unknown[0][:40]}. It takes: {', '.join(known)}.")
        try:
            return self.input.model_validate({k: v for k, v in arguments.items() if v is not None})
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
            raise UserError("; ".join(problems)) from None

    async def call(self, context: ToolContext[T], arguments: Mapping[str, Any]) -> ToolResult:
        return await self.run(context, self.read(arguments))
