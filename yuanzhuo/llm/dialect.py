"""How to word a request for one model, learnt from what it has refused."""

import re
import time
from enum import Enum
from typing import Any

from yuanzhuo.config.endpoints import ModelSettings
from yuanzhuo.llm.faults import NO_BALANCE, WRONG_KEY, ProviderError
from yuanzhuo.llm.model import Failure, Prompt

# A host may restart its server with other flags, so a refusal is tried again after a while.
_REMEMBERED_SECONDS = 3600
_BROKEN_STREAMS_TOLERATED = 2
_STREAMING = re.compile(r"(?<![a-z])stream|流式", re.I)
_JSON_MODE = re.compile(r"json[ _](?:mode|object)|response_format", re.I)
_TOOLS = re.compile(r"(?<![a-z])tool|function[ _]?call|工具", re.I)


class Feature(Enum):
    STREAM = "streaming"
    STREAM_WITH_TOOLS = "streaming with tools"
    NO_STREAM = "unstreamed calls"
    STREAM_OPTIONS = "stream_options"
    TOOL_STREAM = "tool_stream"
    JSON_MODE = "JSON mode"
    QUICK_BODY = "the quick body"
    REASONING_WITH_TOOLS = "reasoning with tools"
    TOOLS = "tools"


class Dialect:
    def __init__(self, settings: ModelSettings, model: str) -> None:
        self._settings = settings
        self._model = model
        self._refused_at: dict[Feature, float] = {}
        self._broken_streams = 0
        self.begins_plainly: bool | None = None  # whether its text starts with the answer; None until seen

    def refuses(self, feature: Feature) -> bool:
        at = self._refused_at.get(feature)
        return at is not None and time.monotonic() - at < _REMEMBERED_SECONDS

    def refuse(self, feature: Feature) -> None:
        self._refused_at[feature] = time.monotonic()

    def forget(self, features: set[Feature]) -> None:
        for feature in features:
            self._refused_at.pop(feature, None)

    def note_stream(self, *, broke: bool) -> None:
        """A server whose streams keep breaking, while its whole answers arrive, is not asked to stream."""
        self._broken_streams = self._broken_streams + 1 if broke else 0
        if self._broken_streams >= _BROKEN_STREAMS_TOLERATED:
            self.refuse(Feature.STREAM)

    def body(self, prompt: Prompt, *, stream: bool) -> dict[str, Any]:
        """The request's fields other than the model, the messages and the tools."""
        settings, refuses = self._settings, self.refuses
        stream = refuses(Feature.NO_STREAM) or (
            stream
            and settings.stream
            and not refuses(Feature.STREAM)
            and not (prompt.tools and refuses(Feature.STREAM_WITH_TOOLS))
        )
        streams_calls = stream and prompt.tools and self._model.lower().startswith("glm-")
        fields = {
            "temperature": settings.temperature,
            settings.max_tokens_field: settings.max_tokens,
            "stream_options": {"include_usage": True}
            if stream and not refuses(Feature.STREAM_OPTIONS)
            else None,
            "tool_stream": True if streams_calls and not refuses(Feature.TOOL_STREAM) else None,
            "response_format": {"type": "json_object"}
            if prompt.json and not refuses(Feature.JSON_MODE)
            else None,
        }
        body = {name: value for name, value in fields.items() if value is not None} | settings.extra_body
        if prompt.quick and not refuses(Feature.QUICK_BODY):
            body |= settings.quick_body
        if prompt.tools and refuses(Feature.REASONING_WITH_TOOLS):
            body["reasoning_effort"] = "none"
        return body | {"stream": stream}

    def blamed(self, error: ProviderError, prompt: Prompt, body: dict[str, Any]) -> Feature | None:
        """The part of this request that the error names, if a request can do without it."""
        if error.failure not in (Failure.REJECTED, Failure.UNAVAILABLE) or error.notice in (
            NO_BALANCE,
            WRONG_KEY,
        ):
            return None
        said = error.said.replace(self._model, "")
        if error.failure is not Failure.REJECTED:  # llama.cpp refuses tools with a 500
            return Feature.TOOLS if prompt.tools and "--jinja" in said else None
        quick = self._settings.quick_body if prompt.quick and not self.refuses(Feature.QUICK_BODY) else {}
        streaming = Feature.STREAM_WITH_TOOLS if prompt.tools else Feature.STREAM
        suspects = {
            Feature.STREAM_OPTIONS: "stream_options" in body and "stream_options" in said,
            Feature.TOOL_STREAM: "tool_stream" in body and "tool_stream" in said,
            streaming if body["stream"] else Feature.NO_STREAM: _STREAMING.search(said),
            Feature.JSON_MODE: "response_format" in body and _JSON_MODE.search(said),
            Feature.QUICK_BODY: quick
            and re.search("|".join(["think|思考", *map(re.escape, quick)]), said, re.I),
            Feature.REASONING_WITH_TOOLS: prompt.tools
            and "reasoning_effort" in said
            and body.get("reasoning_effort") != "none",
            Feature.TOOLS: prompt.tools
            and (_TOOLS.search(said) or (self.refuses(Feature.REASONING_WITH_TOOLS) and "reasoning" in said)),
        }
        return next((feature for feature, named in suspects.items() if named), None)
