"""The calls themselves: their deadlines, retries in one place, and every token counted."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

import httpx2
import openai

from yuanzhuo.config.endpoints import ModelSettings
from yuanzhuo.core.retrying import retry
from yuanzhuo.llm.cleaning import storable
from yuanzhuo.llm.dialect import Dialect, Feature
from yuanzhuo.llm.drafts import Drafts
from yuanzhuo.llm.exchange import ChatModel, Exchange, estimated_tokens
from yuanzhuo.llm.faults import UNREACHABLE, ProviderError
from yuanzhuo.llm.model import Audio, Completion, Failure, ModelError, Prompt
from yuanzhuo.llm.reasoning import without_reasoning
from yuanzhuo.llm.transport import CappedClient

log = logging.getLogger(__name__)
Result = TypeVar("Result")

# Seconds before each retry, unless the provider names its own. A throttle's outlast a minute's window.
PAUSES = {
    Failure.UNAVAILABLE: (0.4, 0.8),
    Failure.INTERRUPTED: (0.4, 0.8),
    Failure.THROTTLED: (2, 4, 8, 16, 32),
}
# However steadily a model writes, a call ends after this many times the silence that is allowed.
LONGEST_CALL = 10
_AUDIO_SUFFIXES = {"mpeg": "mp3", "mp4": "m4a", "opus": "ogg"}


class _Call:
    """The clock and the bill of one call, over all its requests."""

    def __init__(self, silence: float, deadline: float | None) -> None:
        self._now = asyncio.get_running_loop().time
        self._silence = deadline or silence
        self._end = self._now() + (deadline or LONGEST_CALL * silence)
        self.timeout = asyncio.timeout(self._silence)
        self._retries = 0
        self.pause = 0.0
        self.tokens = (0, 0)
        self.stream_broke = False

    def heard(self) -> None:
        if not self.timeout.expired():
            self.timeout.reschedule(min(self._now() + self._silence, self._end))

    def may_retry(self, error: Exception) -> bool:
        """Sets `pause`. One that would outlast the deadline is not begun, so the real cause is reported."""
        pauses = PAUSES.get(error.failure, ()) if isinstance(error, ModelError) else ()
        if self._retries >= len(pauses):
            return False
        asked = error.retry_after if isinstance(error, ProviderError) else None
        self.pause = asked or pauses[self._retries]
        self._retries += 1
        return self._now() + self.pause < (self.timeout.when() or 0)

    def count(self, tokens: tuple[int, int]) -> None:
        self.tokens = (self.tokens[0] + tokens[0], self.tokens[1] + tokens[1])


class OpenAIEndpoint:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._key = settings.api_key.get_secret_value() if settings.api_key else "unset"
        self._sdk = openai.AsyncOpenAI(
            base_url=settings.base_url,
            api_key=self._key,
            max_retries=0,
            timeout=None,
            http_client=CappedClient(),
        )
        self._models: dict[str, tuple[ChatModel, Dialect]] = {}
        self._model(None)  # the libraries import on first touch, and this constructor runs off the event loop

    async def close(self) -> None:
        await self._sdk.close()

    def refuses(self, feature: Feature) -> bool:
        return self._model(None)[1].refuses(feature)

    def _model(self, name: str | None) -> tuple[ChatModel, Dialect]:
        name = name or self._settings.model or ""
        if name not in self._models:
            self._models[name] = ChatModel(name, self._sdk), Dialect(self._settings, name)
        return self._models[name]

    async def complete(self, prompt: Prompt) -> Completion:
        model, dialect = self._model(prompt.model)
        if prompt.tools and dialect.refuses(Feature.TOOLS):
            raise ModelError(Failure.NO_TOOLS)
        call = _Call(self._settings.deadline_seconds, prompt.deadline)
        completion = await self._retried(call, lambda: self._adapting(call, prompt, model, dialect))
        dialect.note_stream(broke=call.stream_broke and not completion.streamed)
        return replace(completion, prompt_tokens=call.tokens[0], completion_tokens=call.tokens[1])

    async def _adapting(self, call: _Call, prompt: Prompt, model: ChatModel, dialect: Dialect) -> Completion:
        """Ask, and ask again without whatever the provider refuses."""
        dropped: set[Feature] = set()
        while True:
            body = dialect.body(prompt, stream=not call.stream_broke)
            try:
                return await self._request(call, prompt, model, dialect, body)
            except ProviderError as error:
                feature = dialect.blamed(error, prompt, body)
                if feature is Feature.TOOLS:
                    if not prompt.rounds:  # later on, the fault may lie in this conversation alone
                        dialect.refuse(feature)
                    raise ModelError(Failure.NO_TOOLS) from error
                if feature is None or feature in dropped:
                    if error.failure is Failure.REJECTED:  # so they were not the cause
                        dialect.forget(dropped)
                    raise
                dropped.add(feature)
                dialect.refuse(feature)

    async def _request(
        self, call: _Call, prompt: Prompt, model: ChatModel, dialect: Dialect, body: dict[str, object]
    ) -> Completion:
        exchange = Exchange(prompt)
        plainly = prompt.eager if dialect.begins_plainly is None else dialect.begins_plainly
        drafts = prompt.on_text and Drafts(prompt.on_text, begins_plainly=plainly)

        async def heard() -> None:
            call.heard()
            if drafts:
                await drafts.advance(exchange.text, reasoned_apart=exchange.reasoned_apart)

        try:
            with self._classified():
                await exchange.run(model, body, heard)
                completion = exchange.completion()
                if drafts and not completion.calls:
                    await drafts.finish(completion.text)
        except ModelError as error:
            if exchange.finish is None and error.failure in (Failure.UNAVAILABLE, Failure.INTERRUPTED):
                call.stream_broke = True  # the retry does without streaming, which some servers get wrong
            elif exchange.finish:
                log.warning("The model's answer ended with %.40r (%s)", exchange.finish, error.failure.name)
            raise
        finally:
            call.count(exchange.tokens())
        if without_reasoning(exchange.text).unopened:
            dialect.begins_plainly = False
        elif dialect.begins_plainly is None and not (prompt.quick or prompt.json or completion.truncated):
            dialect.begins_plainly = bool(completion.text) or None
        return completion

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        async def request() -> list[list[float]]:
            with self._classified():
                response = await self._sdk.embeddings.create(
                    model=self._settings.embedding_model or "", input=list(texts), encoding_format="float"
                )
                rows = sorted(response.data, key=lambda row: row.index or 0)
                if len(rows) != len(texts):
                    raise ModelError(Failure.UNUSABLE)
                return [[float(value) for value in row.embedding] for row in rows]

        return await self._retried(_Call(self._settings.deadline_seconds, None), request)

    async def transcribe(self, audio: Audio, deadline: float | None) -> Completion:
        # Providers tell the format by the file's name.
        subtype = audio.media_type.partition(";")[0].rpartition("/")[2].removeprefix("x-")
        file = (f"voice.{_AUDIO_SUFFIXES.get(subtype, subtype)}", audio.data, audio.media_type)

        async def request() -> Completion:
            with self._classified():
                heard = await self._sdk.audio.transcriptions.create(
                    model=self._settings.model or "", file=file
                )
                if not (text := storable(heard.text).strip()):
                    raise ModelError(Failure.UNUSABLE)
                usage = getattr(heard, "usage", None)
                return Completion(
                    text,
                    int(getattr(usage, "input_tokens", None) or estimated_tokens(text)),
                    int(getattr(usage, "output_tokens", None) or estimated_tokens(text)),
                )

        return await self._retried(_Call(self._settings.deadline_seconds, deadline), request)

    async def _retried(self, call: _Call, request: Callable[[], Awaitable[Result]]) -> Result:
        try:
            async with call.timeout:
                return await retry(lambda _: request(), when=call.may_retry, asked=lambda _: call.pause)
        except TimeoutError:
            log.warning("The model missed its deadline")
        except ModelError as error:
            raise ModelError(error.failure, _billed(call), error.notice) from None
        raise ModelError(Failure.TIMEOUT, _billed(call))

    @contextmanager
    def _classified(self) -> Iterator[None]:
        try:
            yield
        # The SDK validates nothing, so a malformed body surfaces as almost any exception.
        except Exception as error:
            if ours := next((cause for cause in _causes(error) if isinstance(cause, ModelError)), None):
                raise ours from None
            fault = _provider_error(error)
            log.warning(
                "The model failed (%s): %s", fault.failure.name, fault.said.replace(self._key, "***")[:300]
            )
            raise fault from None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _provider_error(error: Exception) -> ProviderError:
    status = getattr(error, "status_code", None)
    said = f"{status or type(error).__name__}: {getattr(error, 'body', None) or error}"
    response = next(
        (cause.response for cause in _causes(error) if isinstance(cause, openai.APIStatusError)), None
    )
    asked = response.headers.get("retry-after", "") if response else ""
    fault = ProviderError(
        status, said[:2000], float(asked) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked) else None
    )
    if any(isinstance(cause, httpx2.ConnectError) for cause in _causes(error)):
        fault.notice = UNREACHABLE
    return fault


def _billed(call: _Call) -> Completion | None:
    return Completion("", *call.tokens) if any(call.tokens) else None
