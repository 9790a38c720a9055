"""`yuanzhuo doctor` tries on the model each kind of call that the panel will make."""

import io
import time
import wave
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from yuanzhuo.config.endpoints import ModelSettings
from yuanzhuo.config.settings import Settings
from yuanzhuo.llm import Audio, Failure, Image, ModelError, Prompt, Round, ToolSpec, ask_json
from yuanzhuo.llm.client import Client
from yuanzhuo.llm.dialect import Feature

Verdict = Literal["ok", "warn", "FAIL"]
Outcome = tuple[Verdict, str]

# An expert's passages, the chat's history, the tools and a few of their results.
FULL_PROMPT_CHARACTERS = 14_000
# No tokenizer packs more Chinese characters than this into a token.
_MOST_CHARACTERS_A_TOKEN = 2.5
_FIRST_ANSWER_SECONDS = 30
_FILLER = "项目公司应当按期披露运营情况，管理人复核租金收缴与资本支出，并向持有人说明偏差的原因。"
_CODES = ("青鸟4172", "白鹭9053", "朱雀6381")
_SINGLE_PROMPT = "experts get a single prompt, and cannot compute or search further"


async def model_findings(settings: Settings) -> AsyncGenerator[tuple[Verdict, str, str]]:
    """Each finding's verdict, subject and detail."""
    if not settings.llm.model:
        yield "warn", "model", "none set, so replies hold passages and checklists only: run yuanzhuo init"
    for section, endpoint in (("LLM", settings.llm), ("GEMINI", settings.gemini)):
        probes = _Probes(endpoint, f"YUANZHUO_{section}", settings.router.model_seconds)
        try:
            async for finding in probes.findings(thorough=section == "LLM"):
                yield finding
        finally:
            await probes.client.close()


class _Sum(BaseModel):
    total: int


class _Probes:
    def __init__(self, settings: ModelSettings, prefix: str, routing_seconds: float) -> None:
        self.client = Client(settings)
        self._settings = settings
        self._prefix = prefix
        self._routing_seconds = routing_seconds

    async def findings(self, *, thorough: bool) -> AsyncIterator[tuple[Verdict, str, str]]:
        settings = self._settings
        if settings.model:
            yield (first := await self._tried("model", settings.model, self._answers))
            uses = {
                "JSON": self._json,
                "streaming": self._streams,
                "tools": self._tools,
                "long prompt": self._long,
            }
            for subject, probe in uses.items() if thorough and first[0] == "ok" else ():
                yield await self._tried(subject, settings.model, probe)
        for subject, model, probe in (
            ("embedding model", settings.embedding_model, self._embeds),
            ("vision model", settings.vision_model, self._sees),
            ("transcription model", settings.transcription_model, self._hears),
        ):
            if model:
                yield await self._tried(subject, model, probe)

    async def _tried(
        self, subject: str, model: str, probe: Callable[[], Awaitable[Outcome]]
    ) -> tuple[Verdict, str, str]:
        try:
            verdict, detail = await probe()
        except ModelError as error:
            cause = error.notice.en.replace(" The host should run yuanzhuo doctor.", "")
            fix = f"Check {self._prefix}__BASE_URL, __API_KEY and the model's name (docs/models.md)."
            return "FAIL", subject, f"{model}: {error.failure.name.lower()}: {cause} {fix}"
        return verdict, subject, f"{model} {detail}"

    async def _answers(self) -> Outcome:
        await self.client.complete(Prompt("Be brief.", "Say OK.", deadline=_FIRST_ANSWER_SECONDS, quick=True))
        return "ok", "answers"

    async def _json(self) -> Outcome:
        started = time.monotonic()
        try:
            await ask_json(self.client, Prompt("Be brief.", "What is 2 plus 3?", quick=True), _Sum)
        except ModelError as error:
            if error.failure is not Failure.UNUSABLE:
                raise
            return "warn", "wrote no usable JSON, which routing, plans and rooms need: use a stronger model"
        endpoint, seconds = await self.client.ready(), time.monotonic() - started
        if seconds > self._routing_seconds:
            fix = (
                f"it refuses {self._prefix}__QUICK_BODY, so raise"
                if endpoint.refuses(Feature.QUICK_BODY)
                else f"switch its thinking off with {self._prefix}__QUICK_BODY (yuanzhuo init does), or raise"
            )
            return "warn", (
                f"took {seconds:.1f} s, and routing waits {self._routing_seconds:g} s: "
                f"{fix} YUANZHUO_ROUTER__MODEL_SECONDS"
            )
        how = ", though it has no JSON mode" if endpoint.refuses(Feature.JSON_MODE) else ""
        return "ok", f"wrote JSON in {seconds:.1f} s{how}"

    async def _streams(self) -> Outcome:
        if (await self.client.complete(Prompt("Be brief.", "Count from 1 to 20."))).streamed:
            return "ok", "streams"
        if not self._settings.stream:
            return "ok", f"is not asked to stream, as {self._prefix}__STREAM says"
        return "warn", (
            f"does not stream, so a whole answer must come within {self._settings.deadline_seconds:g} s: "
            f"set {self._prefix}__STREAM=false to stop trying"
        )

    async def _tools(self) -> Outcome:
        if not self._settings.tools:
            return "ok", f"is offered none, as {self._prefix}__TOOLS says: {_SINGLE_PROMPT}"
        schema = {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}
        prompt = Prompt(
            "Use the tool to find what you do not know.",
            "Search for the project's code name, and tell me it exactly.",
            tools=(ToolSpec("search", "Searches the project's files.", schema),),
        )
        try:
            asked = await self.client.complete(prompt)
            if not asked.calls:
                return "warn", f"takes tools but called none: if it never does, {_SINGLE_PROMPT}"
            results = (f"The code name is {_CODES[0]}.",) * len(asked.calls)
            answer = await self.client.complete(replace(prompt, rounds=(Round(asked, results),)))
        except ModelError as error:
            if error.failure is not Failure.NO_TOOLS:
                raise
            return "warn", f"cannot call tools, so {_SINGLE_PROMPT}: see docs/models.md"
        if _CODES[0][-4:] not in answer.text:
            return "warn", "called a tool but did not use its result: use a stronger model"
        return "ok", "calls tools, so experts can compute and search"

    async def _long(self) -> Outcome:
        size = f"{FULL_PROMPT_CHARACTERS:,} characters"
        fix = "give it a context of 32k tokens (for Ollama, OLLAMA_CONTEXT_LENGTH=32768)"
        try:
            found, tokens = await self._recalls(FULL_PROMPT_CHARACTERS)
        except ModelError as error:
            if error.failure is not Failure.TOO_LONG:
                raise
            return "FAIL", f"refuses a prompt of {size}: {fix}"
        if found:
            return "ok", f"read all of {size}"
        # A server that cuts the prompt says nothing, so a short prompt tells that from a weak model.
        found_in_short, short_tokens = await self._recalls(0)
        if found_in_short or short_tokens < tokens < FULL_PROMPT_CHARACTERS / _MOST_CHARACTERS_A_TOKEN:
            return "FAIL", f"lost part of a prompt of {size}, and counted {tokens:,} tokens: {fix}"
        return "warn", f"took {size}, but cannot repeat words even from a short prompt: use a stronger model"

    async def _recalls(self, characters: int) -> tuple[bool, int]:
        """Whether codes at the start, middle and end all come back, and the prompt's tokens."""
        half = _FILLER * (characters // len(_FILLER) // 2)
        first, middle, last = (f"\nCode: {code}\n" for code in _CODES)
        question = "Repeat all three codes, the one in the system message included."
        answer = await self.client.complete(
            Prompt(first, f"{half}{middle}{half}{last}{question}", quick=True)
        )
        return all(code[-4:] in answer.text for code in _CODES), answer.prompt_tokens

    async def _embeds(self) -> Outcome:
        await self.client.embed(["OK"])
        return "ok", "answers"

    async def _sees(self) -> Outcome:
        from PIL import Image as pillow

        picture = io.BytesIO()
        pillow.new("RGB", (64, 64), "green").save(picture, "PNG")
        images = (Image(picture.getvalue(), "image/png"),)
        answer = await self.client.complete(
            Prompt("Be brief.", "What colour is this picture?", images=images)
        )
        if "green" in answer.text.lower() or "绿" in answer.text:
            return "ok", "sees pictures"
        # Some endpoints drop a picture without a word, and the model then invents its content.
        return (
            "FAIL",
            f"did not see a test picture: set {self._prefix}__VISION_MODEL to a model that takes images",
        )

    async def _hears(self) -> Outcome:
        recording = io.BytesIO()
        with wave.open(recording, "wb") as silence:
            silence.setparams((1, 2, 16_000, 0, "NONE", ""))
            silence.writeframes(bytes(32_000))
        try:
            await self.client.complete(Prompt("", "", audio=Audio(recording.getvalue(), "audio/wav")))
        except ModelError as error:
            if error.failure is not Failure.UNUSABLE:  # there are no words in it
                raise
        return "ok", "takes a recording"
