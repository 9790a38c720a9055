import pytest

from tests.support.model_server import Raw, capable, refusal, whole
from yuanzhuo.cli.model_checks import model_findings
from yuanzhuo.config.settings import load_settings


async def examined(model, router=None, **llm):
    found = model_findings(load_settings(llm=model.settings | llm, router=router))
    return {subject: f"{verdict} {detail}" async for verdict, subject, detail in found}


async def test_a_capable_model_passes_every_use(model):
    model.default = lambda body: capable(body) if "messages" in body else ""
    found = await examined(model, vision_model="eyes", transcription_model="ears")
    uses = ["model", "JSON", "streaming", "tools", "long prompt", "vision model", "transcription model"]
    assert list(found) == uses
    assert all(line.startswith("ok") for line in found.values()), found


async def test_a_model_that_only_babbles_passes_nothing_that_it_did_not_do(model):
    model.default = whole(content="嗯")
    found = await examined(model, vision_model="eyes")
    verdicts = [line.split()[0] for line in found.values()]
    assert verdicts == ["ok", "warn", "warn", "warn", "warn", "FAIL"]


async def test_a_wrong_key_is_said_once(model):
    model.default = Raw({}, 401)
    assert "key is not valid" in (await examined(model))["model"]
    assert len(model.requests) == 1


async def test_an_endpoint_without_tools_is_named(model):
    model.default, model.takes_tools = capable, False
    assert "cannot call tools, so experts get a single prompt" in (await examined(model))["tools"]


async def test_a_model_too_slow_for_routing_gets_the_cure(model):
    model.default, model.delay = capable, 0.12
    assert "__QUICK_BODY" in (await examined(model, router={"model_seconds": 0.1}))["JSON"]


def cutting(body):
    if len(body["messages"][-1]["content"]) > 6000:
        body = body | {"messages": [{"content": body["messages"][-1]["content"][-6000:]}]}
    return capable(body)


def cutting_and_weak(body):
    tokens = min(4096, len(body["messages"][-1]["content"]))
    return Raw(whole(content="嗯").body | {"usage": {"prompt_tokens": tokens, "completion_tokens": 1}})


def refusing(body):
    return refusal("maximum context length is 4096") if len(str(body)) > 6000 else capable(body)


@pytest.mark.parametrize("server", [cutting, cutting_and_weak, refusing])
async def test_a_small_context_is_found(model, server):
    model.default = server
    line = (await examined(model))["long prompt"]
    assert line.startswith("FAIL")
    assert "OLLAMA_CONTEXT_LENGTH" in line
