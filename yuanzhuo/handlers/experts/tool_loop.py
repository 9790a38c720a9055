"""Letting an expert's model call tools until it answers, within the turn's six calls."""

from dataclasses import replace

from yuanzhuo.handlers.experts.prompts import spoken
from yuanzhuo.handlers.experts.workings import Workings, tools_of
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.models import MOST_CALLS
from yuanzhuo.handlers.turn.turn import Turn
from yuanzhuo.llm import Failure, ModelError, Prompt, Round, ToolSpec


def may_call_tools(turn: Turn, task: Task) -> bool:
    """The last call is offered none, so that it has to answer."""
    return turn.models.use_tools and turn.models.calls + task.calls_to_come + 1 < MOST_CALLS


async def answer_with_tools(turn: Turn, task: Task, prompt: Prompt, workings: Workings) -> str:
    """Raises a ModelError of NO_TOOLS where the endpoint turns out to refuse them."""
    model, tools = turn.models.of(task.agent), await tools_of(turn, task.agent)
    assert model
    files = [name.lower() for name in await turn.files.names()]
    specs = tuple(
        ToolSpec(tool.name, tool.description, tool.schema)
        for tool in tools.values()
        if not tool.needs_file or any(name.endswith(tool.needs_file) for name in files)
    )
    while True:
        offered = specs if may_call_tools(turn, task) else ()
        completion = await model.complete(replace(prompt, tools=offered))
        if not completion.calls:
            return spoken(turn, task.agent, completion)
        if not offered:
            raise ModelError(Failure.UNUSABLE)
        results = tuple([await workings.run(tools, call) for call in completion.calls])
        prompt = replace(prompt, rounds=(*prompt.rounds, Round(completion, results)))
