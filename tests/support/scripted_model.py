"""A model for tests of code that is handed one. Whole-panel tests use the HTTP fake instead."""

import json

import pytest

from tests.support.model_server import calls_in
from yuanzhuo.llm import Completion, ModelError, ToolCall


class ScriptedModel:
    """Gives each scripted answer once (text, a dict as JSON, Calls, an exception), and fails past the end."""

    def __init__(self, *answers):
        self.answers = list(answers)
        self.prompts = []

    async def complete(self, prompt):
        self.prompts.append(prompt)
        assert self.answers, f"unexpected model call: {prompt.user[-200:]}"
        answer = self.answers.pop(0)
        if isinstance(answer, Exception):
            raise answer
        if calls := calls_in(answer):
            numbered = (
                ToolCall(f"call_{len(self.prompts)}_{i}", c.name, c.text) for i, c in enumerate(calls)
            )
            return Completion("", calls=tuple(numbered))
        return Completion(answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False))


async def error_of(call):
    with pytest.raises(ModelError) as caught:
        await call
    return caught.value


async def failure_of(call):
    return (await error_of(call)).failure
