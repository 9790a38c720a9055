"""Half answers, throttles, silences and refusals."""

import itertools
from dataclasses import replace

import pytest

from tests.support.model_server import Raw, Stream, delta, refusal, whole
from tests.support.scripted_model import error_of, failure_of
from yuanzhuo.llm import Failure, Prompt

PROMPT = Prompt("system", "question")
QUOTA = "You exceeded your current quota, please check your plan and billing details."


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize(
    ("finish", "failure"),
    [
        ("insufficient_system_resource", Failure.INTERRUPTED),
        ("aborted", Failure.INTERRUPTED),
        ("network_error", Failure.INTERRUPTED),
        ("a_reason_of_next_year", Failure.INTERRUPTED),
        ("model_context_window_exceeded", Failure.TOO_LONG),
        ("content_filter: RECITATION", Failure.FILTERED),
        ("sensitive", Failure.FILTERED),
    ],
)
async def test_half_an_answer_is_a_failure_and_is_counted(model, client, finish, failure, stream):
    ending = {"choices": [{"finish_reason": finish}]}
    model.default = Stream([delta(content="半" * 50), ending]) if stream else whole(finish, content="半" * 50)
    error = await error_of(client.complete(PROMPT))
    assert error.failure is failure
    assert error.billed.completion_tokens >= 50 * len(model.requests)


async def test_the_tokens_of_a_broken_attempt_join_the_answers(model, client):
    model.will_say(whole("aborted", content="半" * 50), "完整")
    answer = await client.complete(PROMPT)
    assert (answer.text, answer.completion_tokens) == ("完整", 51 + 20)


async def test_usage_repeated_in_every_chunk_is_counted_once(model, client):
    usage = [{"usage": {"prompt_tokens": 9, "completion_tokens": n, "total_tokens": 9 + n}} for n in (1, 2)]
    model.will_say(Stream([delta(content="答") | usage[0], delta("stop", content="案") | usage[1]]))
    answer = await client.complete(PROMPT)
    assert (answer.prompt_tokens, answer.completion_tokens) == (9, 2)


@pytest.mark.parametrize(
    "throttle",
    [
        refusal(f"{QUOTA} See model-studio/error-code#token-limit", 429, code="insufficient_quota"),
        refusal(
            "Allocated quota exceeded, please increase your quota limit.", 429, code="insufficient_quota"
        ),
        refusal("Too many tokens per minute", 429),
        Raw({}, 429),
    ],
)
async def test_a_throttle_is_waited_out_and_then_named(model, client, throttle):
    model.will_say(*[throttle] * 4, "答")
    assert (await client.complete(PROMPT)).text == "答"
    model.default = throttle
    assert await failure_of(client.complete(PROMPT)) is Failure.THROTTLED


async def test_a_wait_longer_than_the_deadline_is_not_begun(model, client):
    model.will_say(Raw({}, 429, headers={"Retry-After": "600"}))
    assert await failure_of(client.complete(PROMPT)) is Failure.THROTTLED
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (refusal("Model Not Exist"), "name or address"),
        (refusal("API key not valid. Please pass a valid API key."), "key is not valid"),
        (refusal("The free tier is exhausted.", 403, code="AllocationQuota.FreeTierOnly"), "top it up"),
        (refusal(QUOTA, 429, code="insufficient_quota"), "top it up"),
        (refusal("Insufficient Balance", 402), "top it up"),
        (refusal("Incorrect API key", 401), "key is not valid"),
        (refusal("model not found", 404), "name or address"),
        (refusal("This model's maximum context length is 8192 tokens; you requested 1301"), "too long"),
        (
            refusal("<400> InternalError.Algo.InvalidParameter: Range of input length should be [1, 30720]"),
            "too long",
        ),
        (refusal("Invalid request: Your request exceeded model token limit: 8192"), "too long"),
        (refusal("Prompt 超长", code="1261"), "too long"),
        (refusal("the request exceeds the available context size", 500), "too long"),
        (Stream([delta(content="半"), {"error": {"code": "data_inspection_failed"}}]), "content filter"),
        (whole("length", content="", reasoning_content="想" * 99), "MAX_TOKENS"),
    ],
)
async def test_each_lasting_failure_names_its_cause(model, client, fault, cause):
    model.default = fault
    assert cause in (await error_of(client.complete(PROMPT))).notice.en
    assert len(model.requests) == 1


async def test_a_server_that_has_stopped_is_named_as_unreachable(model, client_with):
    async with type(model)().serving() as stopped:
        pass
    error = await error_of(client_with(base_url=stopped.url).complete(PROMPT))
    assert (error.failure, "cannot be reached" in error.notice.en) == (Failure.UNAVAILABLE, True)


async def test_a_model_that_keeps_thinking_outlives_the_deadline(model, client_with):
    model.will_say(Stream([*[delta(reasoning_content="想"), 0.1] * 15, delta("stop", content="答")]))
    assert (await client_with(deadline_seconds=1).complete(PROMPT)).text == "答"


async def test_silence_ends_a_call_though_the_connection_is_kept_alive(model, client_with):
    model.will_say(Stream([delta(reasoning_content="想" * 300), *[b": keep-alive\n\n", delta(), 0.1] * 50]))
    error = await error_of(client_with(deadline_seconds=0.7).complete(PROMPT))
    assert error.failure is Failure.TIMEOUT
    assert error.billed.completion_tokens >= 300


async def test_a_trickle_without_end_is_ended(model, client_with):
    model.will_say(Stream(itertools.cycle([delta(content="啊"), 0.02])))
    assert await failure_of(client_with(deadline_seconds=0.15).complete(PROMPT)) is Failure.TIMEOUT


@pytest.mark.parametrize(
    "piece", [b"x" * 2**16, b"x" * 2**10 + b"\n", delta(content="啊" * 2**12)], ids=range(3)
)
async def test_a_flood_is_cut(model, client, piece):
    sent = itertools.count()
    model.will_say(Stream(event for _ in sent for event in (piece, 0)))
    assert "abnormally long" in (await error_of(client.complete(PROMPT))).notice.en
    assert next(sent) * len(piece) < 20 * 2**20


async def test_blocks_of_content_are_one_answer_from_one_request(model, client):
    blocks = [
        {"type": "thinking", "thinking": "秘密"},
        {"type": "text", "text": "答"},
        {"type": "text", "text": "案"},
    ]
    model.will_say(whole(content=blocks), Stream([delta(content=blocks), delta("stop")]))
    assert [(await client.complete(PROMPT)).text for _ in range(2)] == ["答案", "答案"]
    assert len(model.requests) == 2


def qwen(body):
    if not body["stream"]:
        return refusal("parameter.enable_thinking must be set to false for non-streaming calls")
    if "response_format" in body:
        return refusal("Json mode response is not supported when enable_thinking is true")
    return "{}"


@pytest.mark.parametrize(
    "server",
    [
        qwen,
        lambda body: (
            refusal("streaming is not supported") if body["stream"] or "stream_options" in body else "{}"
        ),
        lambda body: refusal("Unknown field stream_options", 422) if "stream_options" in body else "{}",
        lambda body: refusal("该模型始终思考，不支持关闭") if "thinking" in body else "{}",
    ],
)
@pytest.mark.parametrize("stream", [True, False])
async def test_what_a_model_refuses_is_left_out_from_then_on(model, client_with, server, stream):
    model.default = server
    client = client_with(stream=stream, quick_body={"thinking": {"type": "disabled"}})
    prompt = replace(PROMPT, json=True, quick=True)
    assert (await client.complete(prompt)).text == "{}"
    model.requests.clear()
    await client.complete(prompt)
    assert len(model.requests) == 1


async def test_a_server_that_refuses_both_ways_is_not_asked_for_ever(model, client):
    model.default = refusal("bad stream")
    assert await failure_of(client.complete(PROMPT)) is Failure.REJECTED
    assert len(model.requests) <= 3
    model.default = "好"
    assert (await client.complete(PROMPT)).streamed


async def test_a_server_whose_streams_always_break_is_soon_asked_for_whole_answers(model, client):
    model.default = lambda body: Stream([delta(content="半")]) if body["stream"] else "完整"
    assert [(await client.complete(PROMPT)).text for _ in range(3)] == ["完整"] * 3
    assert [body["stream"] for body in model.requests] == [True, False, True, False, False]


async def test_only_quick_calls_switch_thinking_off(model, client_with):
    client = client_with(extra_body={"enable_thinking": True}, quick_body={"enable_thinking": False})
    await client.complete(PROMPT)
    await client.complete(replace(PROMPT, quick=True))
    assert [body["enable_thinking"] for body in model.requests] == [True, False]
