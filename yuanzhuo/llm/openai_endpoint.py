"""The calls themselves: one deadline round each, retries in one place, and every failure classified."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import openai

from yuanzhuo.config.endpoints import ModelSettings
from yuanzhuo.core.retrying import Backoff, retry
from yuanzhuo.llm.cleaning import visible_text
from yuanzhuo.llm.model import Completion, Failure, ModelError, Prompt

log = logging.getLogger(__name__)
Result = TypeVar("Result")

ATTEMPTS = 3
# No answer is this long: past it the model is looping, and the stream is cut.
MAX_STREAMED_CHARS = 200_000
_DRAFT_STEP_CHARS = 16
_FILTERED = re.compile(
    r"content exists risk|data_?inspection_?failed|content_?filter|content_policy|high risk|\b1301\b", re.I
)
_NO_BALANCE = re.compile(r"insufficient|\b1113\b|余额|欠费|arrearage|exceeded_current_quota", re.I)
_FILTER_FINISHES = ("content_filter", "sensitive")


def classify(status: int | None, body: str) -> Failure:
    if _FILTERED.search(body):
        return Failure.FILTERED
    if _NO_BALANCE.search(body):
        return Failure.REJECTED
    passing = status is None or status in (408, 409, 429) or status >= 500
    return Failure.UNAVAILABLE if passing else Failure.REJECTED


def _is_passing(error: BaseException) -> bool:
    return isinstance(error, ModelError) and error.failure is Failure.UNAVAILABLE


def _pause_asked(error: Exception) -> float | None:
    cause = error.__cause__
    asked = cause.response.headers.get("retry-after", "") if isinstance(cause, openai.APIStatusError) else ""
    return min(float(asked), 20) if asked.isdecimal() else None


def _estimated_tokens(text: str) -> int:
    """For providers that report no usage: about one token a Chinese character, or three letters."""
    return len(text.encode(errors="replace")) // 3 + 1


class OpenAIEndpoint:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._key = settings.api_key.get_secret_value() if settings.api_key else "unset"
        self._sdk = openai.AsyncOpenAI(
            base_url=settings.base_url, api_key=self._key, max_retries=0, timeout=None
        )
        # The SDK imports a resource on first touch; this constructor runs off the event loop.
        self._completions = self._sdk.chat.completions

    async def close(self) -> None:
        await self._sdk.close()

    async def complete(self, prompt: Prompt) -> Completion:
        async def attempt(number: int) -> Completion:
            # A retry does without streaming, which is what some servers get wrong.
            return await (self._stream(prompt) if prompt.on_text and number == 1 else self._whole(prompt))

        return await self._guarded(attempt, prompt.deadline)

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        async def attempt(_: int) -> list[list[float]]:
            response = await self._sdk.embeddings.create(
                model=self._settings.embedding_model or "", input=list(texts), encoding_format="float"
            )
            rows = sorted(response.data, key=lambda row: row.index or 0)
            if len(rows) != len(texts):
                raise ModelError(Failure.UNUSABLE)
            return [[float(value) for value in row.embedding] for row in rows]

        return await self._guarded(attempt, None)

    async def _guarded(self, call: Callable[[int], Awaitable[Result]], deadline: float | None) -> Result:
        try:
            async with asyncio.timeout(deadline or self._settings.deadline_seconds):
                return await retry(
                    lambda attempt: self._classified(call(attempt)),
                    when=_is_passing,
                    attempts=ATTEMPTS,
                    asked=_pause_asked,
                    backoff=Backoff(first=0.4),
                )
        except TimeoutError:
            log.warning("The model missed its deadline")
        raise ModelError(Failure.TIMEOUT)

    async def _classified(self, call: Awaitable[Result]) -> Result:
        try:
            return await call
        except ModelError:
            raise
        # The SDK validates nothing, so a malformed body surfaces as almost any exception.
        except Exception as error:
            said = f"{type(error).__name__}: {error} {getattr(error, 'body', None) or ''}"
            raise self._failure(getattr(error, "status_code", None), said) from error

    def _failure(self, status: int | None, said: str) -> ModelError:
        failure = classify(status, said)
        log.warning("The model failed (%s): %s", failure.name, said.replace(self._key, "***")[:300])
        return ModelError(failure)

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        settings = self._settings
        optional = {
            "temperature": settings.temperature,
            settings.max_tokens_field: settings.max_tokens,
            "response_format": {"type": "json_object"} if prompt.json else None,
            "extra_body": settings.extra_body or None,
        }
        return {
            "model": prompt.model or settings.model,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            **{name: value for name, value in optional.items() if value is not None},
        }

    async def _whole(self, prompt: Prompt) -> Completion:
        response = await self._completions.create(**self._request(prompt))
        if not getattr(response, "choices", None):  # a 200 that holds an error, or a page of HTML
            raise self._failure(None, str(getattr(response, "error", response)))
        choice = response.choices[0]
        return _completion(prompt, choice.message.content or "", choice.finish_reason, response.usage)

    async def _stream(self, prompt: Prompt) -> Completion:
        assert prompt.on_text
        raw, drafted, finish, usage = "", 0, None, None
        request = {**self._request(prompt), "stream": True, "stream_options": {"include_usage": True}}
        async with await self._completions.create(**request) as stream:
            async for chunk in stream:
                usage = getattr(chunk, "usage", None) or usage
                for choice in getattr(chunk, "choices", None) or ():
                    finish = choice.finish_reason or finish
                    raw += (choice.delta and choice.delta.content) or ""
                if len(raw) > MAX_STREAMED_CHARS:
                    raise ModelError(Failure.UNUSABLE)
                if len(raw) - drafted >= max(_DRAFT_STEP_CHARS, drafted // 50):
                    drafted = len(raw)
                    # The tail may be half a tag or half a silence marker.
                    if draft := re.sub(r"(<[/a-z]*|N[O_REPLY]*)\Z", "", visible_text(raw)):
                        await prompt.on_text(draft)
        if finish is None:
            raise self._failure(None, "the stream ended early")
        return _completion(prompt, raw, finish, usage)


def _completion(prompt: Prompt, raw: str, finish: str | None, usage: Any) -> Completion:
    if finish in _FILTER_FINISHES:
        raise ModelError(Failure.FILTERED)
    completion = Completion(
        visible_text(raw),
        int(getattr(usage, "prompt_tokens", None) or _estimated_tokens(prompt.system + prompt.user)),
        int(getattr(usage, "completion_tokens", None) or _estimated_tokens(raw)),
        truncated=finish == "length",
    )
    if not completion.text:
        raise ModelError(Failure.UNUSABLE, billed=completion)
    return completion
