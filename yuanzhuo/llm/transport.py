"""The HTTP client under the SDK. It caps every reply, and gives a whole answer as a stream of one chunk."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Any

import httpx2
import openai

from yuanzhuo.llm.faults import ENDLESS
from yuanzhuo.llm.model import Failure, ModelError

# A streamed token comes in some 300 bytes, and the longest reasoning is about 100,000 tokens.
MAX_REPLY_BYTES = 32 * 2**20
MAX_EVENT_BYTES = 4 * 2**20
_ENCODING_HEADERS = ("content-encoding", "content-length", "transfer-encoding")


class CappedClient(openai.DefaultAsyncHttpxClient):
    async def send(self, request: httpx2.Request, *, stream: bool = False, **options: Any) -> httpx2.Response:
        source = await super().send(request, stream=True, **options)
        headers = [pair for pair in source.headers.raw if pair[0].decode().lower() not in _ENCODING_HEADERS]
        body = _Body(source, as_events=stream and source.is_success)
        response = httpx2.Response(source.status_code, headers=headers, stream=body, request=request)
        if not stream or not source.is_success:
            try:
                await response.aread()
            finally:
                await response.aclose()
        return response


class _Body(httpx2.AsyncByteStream):
    def __init__(self, source: httpx2.Response, *, as_events: bool) -> None:
        self._source = source
        self._as_events = as_events

    def __aiter__(self) -> AsyncIterator[bytes]:
        return _events(self._capped()) if self._as_events else self._capped()

    async def aclose(self) -> None:
        await self._source.aclose()

    async def _capped(self) -> AsyncGenerator[bytes]:
        size = 0
        async for chunk in self._source.aiter_bytes():
            if (size := size + len(chunk)) > MAX_REPLY_BYTES:
                raise ModelError(Failure.UNUSABLE, notice=ENDLESS)
            yield chunk


async def _events(chunks: AsyncIterator[bytes]) -> AsyncGenerator[bytes]:
    """Servers stream or not as they please, and label the reply wrongly, so its lines decide."""
    unfinished, other, streamed = b"", bytearray(), False
    async for chunk in chunks:
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                streamed = True
                yield line.rstrip() + b"\n\n"
            elif not streamed and not line.startswith(b":"):
                other += line
        if len(unfinished) + len(other) > MAX_EVENT_BYTES:
            raise ModelError(Failure.UNUSABLE, notice=ENDLESS)
    if unfinished.startswith(b"data:"):
        yield unfinished + b"\n\n"
    elif not streamed:
        yield b"data: %s\n\n" % json.dumps(_as_chunk(json.loads(other + unfinished))).encode()


def _as_chunk(whole: dict[str, Any]) -> dict[str, Any]:
    if not whole.get("choices"):  # a 200 that holds an error
        return {"error": whole.get("error") or whole or "an empty reply"}
    choice = whole["choices"][0]
    calls = [call | {"index": index} for index, call in enumerate(choice["message"].get("tool_calls") or ())]
    delta = choice["message"] | {"tool_calls": calls}
    return whole | {"choices": [{"delta": delta, "finish_reason": choice.get("finish_reason") or "stop"}]}
