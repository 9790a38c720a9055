"""Getting a model from the settings. Its libraries cost time and memory, so they load on first use."""

import asyncio
import importlib
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from yuanzhuo.config.endpoints import Medium, ModelSettings
from yuanzhuo.llm.dialect import Feature
from yuanzhuo.llm.model import Completion, Failure, ModelError, Prompt

if TYPE_CHECKING:
    from yuanzhuo.llm.openai_endpoint import OpenAIEndpoint


class Client:
    """A Model and an Embedder on one OpenAI-compatible endpoint."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._endpoint: OpenAIEndpoint | None = None
        self._loading = asyncio.Lock()
        self._media: dict[Medium, Client] = {}

    @property
    def name(self) -> str:
        return self._settings.embedding_model or ""

    @property
    def takes_tools(self) -> bool:
        """As far as is known of the default model. A call may still end in NO_TOOLS."""
        return self._settings.tools and not (self._endpoint and self._endpoint.refuses(Feature.TOOLS))

    async def ready(self) -> "OpenAIEndpoint":
        """Load the SDK, in a thread so that other chats go on meanwhile."""
        async with self._loading:
            if self._endpoint is None:
                self._endpoint = await asyncio.to_thread(self._load)
            return self._endpoint

    def _load(self) -> "OpenAIEndpoint":
        module = importlib.import_module("yuanzhuo.llm.openai_endpoint")
        endpoint: OpenAIEndpoint = module.OpenAIEndpoint(self._settings)
        return endpoint

    async def complete(self, prompt: Prompt) -> Completion:
        if prompt.audio:
            return await (await self._endpoint_for("transcription")).transcribe(prompt.audio, prompt.deadline)
        if prompt.tools and not self._settings.tools:
            raise ModelError(Failure.NO_TOOLS)
        if prompt.images:
            return await (await self._endpoint_for("vision")).complete(replace(prompt, model=None))
        return await (await self.ready()).complete(prompt)

    async def _endpoint_for(self, medium: Medium) -> "OpenAIEndpoint":
        if medium not in self._media:
            if not (settings := self._settings.for_medium(medium)):
                raise ModelError(Failure.NOT_SET)
            self._media[medium] = Client(settings)
        return await self._media[medium].ready()

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        return await (await self.ready()).embed(texts)

    async def close(self) -> None:
        for client in self._media.values():
            await client.close()
        if self._endpoint:
            await self._endpoint.close()


def connect(settings: ModelSettings) -> Client | None:
    """The chat model, or None where none is set."""
    return Client(settings) if settings.model else None


def connect_embedder(settings: ModelSettings) -> Client | None:
    return Client(settings) if settings.embedding_model else None
