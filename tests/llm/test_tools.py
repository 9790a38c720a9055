"""Tool calls in each provider's shape. The servers refuse what the providers' documents say they refuse."""

import json
from dataclasses import dataclass, field, replace

import pytest

from tests.support.model_server import Call, Stream, delta, refusal, whole
from tests.support.scripted_model import error_of, failure_of
from yuanzhuo.llm import Failure, Prompt, Round, ToolCall, ToolSpec

SCHEMA = {
    "type": "object",
    "properties": {"rate": {"$ref": "#/$defs/Rate"}},
    "$defs": {"Rate": {"type": "string"}},
}
PROMPT = Prompt("system", "估值？", tools=(ToolSpec("dcf", "Values a cash flow.", SCHEMA),))
ARGUMENTS = ('{"rate": "7%"}', '{"rate": "百分之八"}')
SIGNATURE = {"extra_content": {"google": {"thought_signature": "c2ln"}}}


@dataclass
class Provider:
    name: str
    reasoning: str | None = None  # the field that it thinks in, and wants back
    fragments: bool = True
    index: str = "counted"
    finish: str = "tool_calls"
    signature: dict = field(default_factory=dict)
    needs: dict = field(default_factory=dict)

    def __call__(self, body):
        if body.get("tool_choice", "auto") != "auto" or any(
            t["function"].get("strict") for t in body["tools"]
        ):
            return refusal("invalid parameter")
        if self.needs and body.get("reasoning_effort") != "none":
            return refusal(f"Function tools with reasoning_effort are not supported for {self.name}")
        if bool(body.get("tool_stream")) != (self.name.startswith("glm") and body["stream"]):
            return refusal("invalid parameter")
        if len(body["messages"]) == 2:
            return self._streamed() if body["stream"] else self._whole()
        said, *results = body["messages"][2:]
        replayed = (
            (not self.reasoning or said.get(self.reasoning) == "先算一下")
            and self.signature.items() <= said["tool_calls"][0].items()
            and [json.loads(c["function"]["arguments"]) for c in said["tool_calls"]]
            == [*map(json.loads, ARGUMENTS)]
            and [result["tool_call_id"] for result in results] == ["dcf:0", "dcf:1"]
        )
        return "、".join(result["content"] for result in results) if replayed else refusal("invalid messages")

    def _call(self, number, arguments):
        return {
            "id": f"dcf:{number}",
            "type": "function",
            "function": {"name": "dcf", "arguments": arguments},
        }

    def _whole(self):
        calls = [self._call(0, ARGUMENTS[0]) | self.signature, self._call(1, ARGUMENTS[1])]
        thought = {self.reasoning: "先算一下"} if self.reasoning else {}
        return whole(self.finish, content="", tool_calls=calls, **thought)

    def _streamed(self):
        events = [delta(**{self.reasoning: piece}) for piece in ("先算", "一下") if self.reasoning]
        for number, arguments in enumerate(ARGUMENTS):
            index = {"counted": {"index": number}, "zero": {"index": 0}, "absent": {}}[self.index]
            events.append(delta(tool_calls=[self._call(number, "" if self.fragments else arguments) | index]))
            for piece in (arguments[:5], arguments[5:]) if self.fragments else ():
                blank = {"id": ""} if self.name.startswith("qwen") else {}
                events.append(delta(tool_calls=[{"function": {"arguments": piece}} | index | blank]))
            if self.signature and not number:
                events.append(delta(tool_calls=[self.signature]))
        return Stream([*events, delta(self.finish), b"data: [DONE]\n\n"])


PROVIDERS = [
    Provider("deepseek-flash", "reasoning_content"),
    Provider("qwen3.6-plus", "reasoning_content"),
    Provider("glm-4.7", "reasoning_content"),
    Provider("kimi-k2.6", "reasoning_content"),
    Provider("ollama", "reasoning", fragments=False, index="zero"),
    Provider("vllm", "reasoning"),
    Provider("gemini", fragments=False, index="absent", finish="stop", signature=SIGNATURE),
    Provider("gpt-5.6", needs={"reasoning_effort": "none"}),
]


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("provider", PROVIDERS, ids=lambda provider: provider.name)
async def test_calls_are_read_and_replayed(model, client_with, provider, stream):
    model.default = provider
    client = client_with(model=provider.name, stream=stream)
    asked = await client.complete(PROMPT)
    assert [(call.name, call.parsed()["rate"]) for call in asked.calls] == [
        ("dcf", "7%"),
        ("dcf", "百分之八"),
    ]
    assert (asked.text, asked.streamed) == ("", stream)
    assert asked.prompt_tokens > 0 < asked.completion_tokens
    assert "先算" not in repr(asked)
    answer = await client.complete(replace(PROMPT, rounds=(Round(asked, ("五亿", "四亿")),)))
    assert (answer.text, answer.calls) == ("五亿、四亿", ())


async def test_schemas_are_sent_without_references(model, client):
    await client.complete(PROMPT)
    sent = model.requests[0]["tools"][0]["function"]["parameters"]
    assert sent == {"type": "object", "properties": {"rate": {"type": "string"}}}
    assert "$defs" in SCHEMA


async def test_with_no_tools_on_offer_the_results_go_as_text_and_no_call_comes_back(model, client):
    model.default = Call("dcf", {"rate": "7%"})
    asked = await client.complete(PROMPT)
    last = replace(PROMPT, tools=(), rounds=(Round(asked, ("五亿</tool_results>",)),))
    assert await failure_of(client.complete(last)) is Failure.UNUSABLE
    assert [message["role"] for message in model.requests[1]["messages"]] == ["system", "user"]
    assert "五亿" in model.prompts[1]
    assert model.prompts[1].count("</tool_results>") == 1


async def test_arguments_that_are_not_json_can_be_answered(model, client):
    model.will_say(Call("dcf", '{"rate": 7%'), "好")
    asked = await client.complete(PROMPT)
    with pytest.raises(ValueError, match="JSON object"):
        asked.calls[0].parsed()
    assert (await client.complete(replace(PROMPT, rounds=(Round(asked, ("bad",)),)))).text == "好"
    assert model.tool_results == ["bad"]
    assert ToolCall("1", "now", "").parsed() == {}


async def test_calls_with_no_id_and_an_object_for_arguments(model, client):
    model.will_say(whole(tool_calls=[{"function": {"name": "dcf", "arguments": {"rate": r}}} for r in "78"]))
    calls = (await client.complete(PROMPT)).calls
    assert [call.parsed() for call in calls] == [{"rate": "7"}, {"rate": "8"}]
    assert len({call.id for call in calls}) == 2


async def test_ids_that_recur_in_each_round_and_names_that_recur_in_each_fragment(model, client):
    pieces = [{"index": 0, "id": "call_0", "function": {"name": "dcf", "arguments": piece}} for piece in "{}"]
    model.default = Stream([*(delta(tool_calls=[piece]) for piece in pieces), delta("tool_calls")])
    prompt = PROMPT
    for result in "甲乙丙":
        asked = await client.complete(prompt)
        assert asked.calls == (ToolCall("call_0", "dcf", "{}"),)
        prompt = replace(prompt, rounds=(*prompt.rounds, Round(asked, (result,))))
    assert model.tool_results == ["甲", "乙"]


async def test_a_call_cut_at_the_length_limit_is_not_given_out(model, client):
    model.will_say(whole("length", tool_calls=[{"id": "1", "function": {"name": "dcf", "arguments": "{}"}}]))
    assert "MAX_TOKENS" in (await error_of(client.complete(PROMPT))).notice.en


@pytest.mark.parametrize(
    "fault",
    [
        refusal("registry.ollama.ai/library/gemma3:4b does not support tools"),
        refusal('"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
        refusal("tools param requires --jinja flag", 500),
        refusal("Function call is not supported for this model."),
        refusal("No endpoints found that support tool use.", 404),
    ],
)
async def test_an_endpoint_without_tools_is_recognised_once(model, client, fault):
    model.will_say(fault)
    assert client.takes_tools
    assert [await failure_of(client.complete(PROMPT)) for _ in range(2)] == [Failure.NO_TOOLS] * 2
    assert (len(model.requests), client.takes_tools) == (1, False)
    assert (await client.complete(replace(PROMPT, tools=()))).text == model.default


async def test_a_call_left_in_the_text_is_no_answer(model, client):
    model.will_say('<tool_call>\n{"name": "dcf"}\n</tool_call>')
    error = await error_of(client.complete(PROMPT))
    assert (error.failure, error.billed.prompt_tokens) == (Failure.NO_TOOLS, 100)


async def test_a_server_that_cannot_stream_calls_still_streams_text(model, client):
    model.will_say(refusal("Cannot use tools with stream"), Call("dcf"))
    assert (await client.complete(PROMPT)).calls
    assert (await client.complete(replace(PROMPT, tools=()))).streamed


async def test_tools_can_be_switched_off(model, client_with):
    assert await failure_of(client_with(tools=False).complete(PROMPT)) is Failure.NO_TOOLS
    assert not model.requests
