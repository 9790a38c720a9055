import json
import os

import pytest
from pydantic import BaseModel

from tests.support.group import Group
from tests.support.model_server import Raw, whole
from tests.support.scripted_model import failure_of
from yuanzhuo.config.endpoints import ModelSettings
from yuanzhuo.llm import Failure, Prompt, ask_json
from yuanzhuo.llm.client import connect

PROMPT = Prompt("system", "question")


def test_no_model_is_no_client():
    assert connect(ModelSettings()) is None


async def test_only_what_is_set_is_sent(model, client):
    await client.complete(PROMPT)
    assert set(model.requests[0]) == {"model", "messages", "stream", "stream_options"}
    tuned = {"temperature": 0, "max_tokens": 9, "max_tokens_field": "max_completion_tokens"}
    other = connect(ModelSettings(**model.settings, **tuned, extra_body={"enable_thinking": False}))
    await other.complete(PROMPT)
    await other.close()
    expected = {"temperature": 0, "max_completion_tokens": 9, "enable_thinking": False}
    assert expected.items() <= model.requests[1].items()


@pytest.mark.parametrize(
    "fault",
    [Raw({}, 503), Raw({}, 429), Raw({"error": "busy"}), Raw("<html>", content_type="text/html"), Raw("{")],
)
async def test_a_passing_fault_is_retried(model, client, fault):
    model.will_say(fault, "答")
    assert (await client.complete(PROMPT)).text == "答"


async def test_retries_happen_in_one_place(model, client):
    model.default = Raw({}, 500)
    assert await failure_of(client.complete(PROMPT)) is Failure.UNAVAILABLE
    assert len(model.requests) == 3


@pytest.mark.parametrize(
    ("fault", "failure"),
    [
        (Raw({"error": {"message": "Content Exists Risk"}}, 400), Failure.FILTERED),
        (Raw({"error": {"code": "data_inspection_failed"}}, 400), Failure.FILTERED),
        (Raw({"error": {"code": "1301"}}, 400), Failure.FILTERED),
        (Raw({"choices": [{"message": {}, "finish_reason": "content_filter"}]}), Failure.FILTERED),
        (Raw({"error": {"code": "1113", "message": "余额不足"}}, 429), Failure.REJECTED),
        (Raw({}, 404), Failure.REJECTED),
        (Raw({"choices": [{"message": {"content": None, "reasoning": "嗯"}}]}), Failure.UNUSABLE),
    ],
)
async def test_a_lasting_fault_is_not_retried(model, client, fault, failure):
    model.default = fault
    assert await failure_of(client.complete(PROMPT)) is failure
    assert len(model.requests) == 1


async def test_one_deadline_covers_the_whole_call(model, client):
    model.delay = 30
    assert await failure_of(client.complete(Prompt("s", "u", deadline=0.2))) is Failure.TIMEOUT


async def test_a_cut_stream_is_not_taken_for_an_answer(model, client):
    async def ignore(_):
        pass

    half = json.dumps({"choices": [{"delta": {"content": "半"}}]})
    model.will_say(Raw(f"data: {half}\n\n", content_type="text/event-stream"), "完整")
    assert (await client.complete(Prompt("s", "u", on_text=ignore))).text == "完整"


async def test_missing_usage_is_estimated_so_that_budgets_hold(model, client):
    model.will_say(Raw({"choices": [{"message": {"content": "答" * 100}, "finish_reason": "stop"}]}))
    assert 50 < (await client.complete(PROMPT)).completion_tokens < 200


class Pick(BaseModel):
    agent: str


async def test_json_is_found_in_a_fence_and_repaired_once(model, client):
    model.will_say('好的：\n```json\n{"agent": "legal"}\n```', "{}", {"agent": "policy"}, "no", "no")
    assert (await ask_json(client, PROMPT, Pick)).agent == "legal"
    assert (await ask_json(client, PROMPT, Pick)).agent == "policy"
    assert await failure_of(ask_json(client, PROMPT, Pick)) is Failure.UNUSABLE
    assert model.requests[0]["response_format"] == {"type": "json_object"}
    assert "agent: Field required" in model.prompts[2]


async def test_half_a_json_answer_is_not_searched_for_an_object_that_fits(model, client):
    model.will_say(whole("length", content='{"rejected": {"agent": "legal"}, "age'), {"agent": "policy"})
    assert (await ask_json(client, PROMPT, Pick)).agent == "policy"


@pytest.mark.skipif("YUANZHUO_TEST_MODEL_URL" not in os.environ, reason="opt-in: see docs/development.md")
@pytest.mark.timeout(900)
async def test_a_real_server_speaks_our_protocol():
    llm = {
        "base_url": os.environ["YUANZHUO_TEST_MODEL_URL"],
        "model": os.environ.get("YUANZHUO_TEST_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct"),
        "max_tokens": 40,
        "deadline_seconds": 400,
    }
    async with Group(llm=llm, chat={"memory_chars": 0}) as group:
        question = "What discount rate should we use to value a logistics REIT?"
        for private in (False, True):
            asked = await group.send(question, private=private)
            assert (asked.agents, asked.model_calls) == (["pricing"], 1)
            assert asked.replies[0].markdown, asked.text
        assert group.drafts
        # A model this small cannot write the JSON of a plan, which must end in a reply all the same.
        assert (await group.send("/plan list a warehouse as a REIT")).replies
