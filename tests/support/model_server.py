"""An OpenAI-compatible server on loopback."""

import asyncio
import base64
import inspect
import json
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import web


@dataclass
class Raw:
    """An HTTP answer as it is: a dict goes as JSON."""

    body: object
    status: int = 200
    content_type: str = "application/json"
    headers: dict = field(default_factory=dict)


@dataclass
class Call:
    """A call of a tool. Arguments given as text are sent as they are."""

    name: str
    arguments: object = field(default_factory=dict)

    @property
    def text(self):
        return (
            self.arguments
            if isinstance(self.arguments, str)
            else json.dumps(self.arguments, ensure_ascii=False)
        )


def calls_in(answer):
    answers = answer if isinstance(answer, list) else [answer]
    return [call for call in answers if isinstance(call, Call)]


class Stream:
    """Events sent one by one: a dict as JSON, bytes as they are, and a number as a pause in seconds."""

    def __init__(self, events):
        self.events = events


def delta(finish=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]}


def whole(finish="stop", **fields):
    return Raw({"choices": [{"message": {"role": "assistant", **fields}, "finish_reason": finish}]})


def refusal(message, status=400, **fields):
    return Raw({"error": {"message": message, **fields}}, status)


def _text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(block.get("text", "") for block in content)


class FakeModel:
    """Answers from `script` in order, then from `default`.

    An answer is text, a dict (sent as JSON text), a Call or a list of them, a Raw, a Stream, or a function
    (async or not) of the request's body that gives one of these.
    """

    def __init__(self):
        self.url = ""
        self.requests = []
        self.script = []
        self.default = "这是模型的回答。"
        self.delay = 0
        self.takes_tools = True
        self.recordings = []
        self.recording_names = []
        self.keys = []

    @property
    def settings(self):
        return {"base_url": self.url, "api_key": "sk-test-secret", "model": "fake"}

    @property
    def environment(self):
        return {f"YUANZHUO_LLM__{name.upper()}": value for name, value in self.settings.items()}

    @property
    def prompts(self):
        return ["\n".join(map(_text_of, body["messages"])) for body in self.requests]

    @property
    def offered(self):
        """The names of the tools in the last request."""
        return [tool["function"]["name"] for tool in self.requests[-1].get("tools", ())]

    @property
    def tool_results(self):
        """The tools' messages in the last request."""
        return [message["content"] for message in self.requests[-1]["messages"] if message["role"] == "tool"]

    @property
    def images(self):
        contents = [message.get("content") for body in self.requests for message in body["messages"]]
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        urls = [block["image_url"]["url"] for block in blocks if block["type"] == "image_url"]
        return [base64.b64decode(url.partition(";base64,")[2]) for url in urls]

    def will_say(self, *answers):
        self.script.extend(answers)

    async def _next(self, request, body):
        self.keys.append(request.headers.get("Authorization", "").removeprefix("Bearer "))
        answer = self.script.pop(0) if self.script else self.default
        await asyncio.sleep(self.delay)
        if callable(answer):
            answer = answer(body)
            answer = await answer if inspect.isawaitable(answer) else answer
        return answer

    async def _complete(self, request):
        body = await request.json()
        self.requests.append(body)
        if body.get("tools") and not self.takes_tools:
            return await _send(request, refusal(f"registry/library/{body['model']} does not support tools"))
        answer = await self._next(request, body)
        return await _send(
            request, answer if isinstance(answer, Raw | Stream) else self._shaped(answer, body)
        )

    def _shaped(self, answer, body):
        calls = [
            {
                "id": f"call_{len(self.requests)}_{index}",
                "type": "function",
                "function": {"name": call.name, "arguments": call.text},
            }
            for index, call in enumerate(calls_in(answer))
        ]
        text = "" if calls else answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        finish = "tool_calls" if calls else "stop"
        usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
        if not body.get("stream"):
            message = {"content": None, "tool_calls": calls} if calls else {"content": text}
            return Raw(whole(finish, **message).body | {"id": "1", "usage": usage})
        chunks = [delta(content=text[i : i + 20]) for i in range(0, len(text), 20)]
        chunks += [delta(tool_calls=[call | {"index": index}]) for index, call in enumerate(calls)]
        chunks += [delta(finish), {"choices": [], "usage": usage}]
        return Raw("".join(map(_event, chunks)) + "data: [DONE]\n\n", content_type="text/event-stream")

    async def _transcribe(self, request):
        form = await request.post()
        self.recordings.append(form["file"].file.read())
        self.recording_names.append(form["file"].filename)
        answer = await self._next(request, form)
        return await _send(request, answer if isinstance(answer, Raw) else Raw({"text": answer}))

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=2**24)
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_post("/v1/audio/transcriptions", self._transcribe)
        runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        try:
            yield self
        finally:
            await runner.cleanup()


def _event(chunk):
    return f"data: {json.dumps(chunk)}\n\n"


async def _send(request, answer):
    if isinstance(answer, Raw):
        text = answer.body if isinstance(answer.body, str) else json.dumps(answer.body)
        return web.Response(
            text=text, status=answer.status, content_type=answer.content_type, headers=answer.headers
        )
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    with suppress(ConnectionError):  # the client may hang up
        for event in answer.events:
            if isinstance(event, int | float):
                await asyncio.sleep(event)
            else:
                await response.write(event if isinstance(event, bytes) else _event(event).encode())
    return response


def capable(body):
    """Answers what `doctor` asks, as a good model does."""
    said = "\n".join(map(_text_of, body["messages"]))
    if codes := re.findall(r"\w\w[0-9]{4}", said):
        return "、".join(codes)
    if body.get("tools"):
        return Call("search", {"query": "code name"})
    return {"total": 5} if "json" in said else "Green."
