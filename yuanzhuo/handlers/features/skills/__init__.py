"""The skills that a command starts. Each also acts when it is called by name."""

from dataclasses import replace

from yuanzhuo.handlers.features.coordinator import PLANNER
from yuanzhuo.handlers.features.skills import academic, curating, forging, gemini, verifying
from yuanzhuo.handlers.pipeline.dispatch import converse
from yuanzhuo.handlers.turn.feature import Feature, Intercept, Stage, Task
from yuanzhuo.handlers.turn.routing import is_continuation
from yuanzhuo.handlers.turn.turn import Turn

_ONE_OFF = (curating.CURATOR, forging.ARCHITECT, forging.FORGE, verifying.VERIFIER)
_TALK_WITH_A_MODEL = (academic.ACADEMIC, PLANNER)


async def _route_afresh(turn: Turn, task: Task) -> bool:
    """A question that merely follows /skill or /verify is a new question, and no follow-up for that skill."""
    one_off = task.agent in _ONE_OFF or (task.agent in _TALK_WITH_A_MODEL and not turn.models.available)
    if not one_off or task.chosen or is_continuation(task.text):
        return False
    message = replace(turn.incoming, text=task.text)
    asked = replace(message, mention=message.mention or task.text != turn.incoming.text)
    decision = turn.routing.consider(asked, afresh=True)
    if decision.agent == task.agent:
        return False
    if decision.action == "silent":
        turn.routing.adopt(decision)
    else:
        await converse(turn, message, decision)
    return True


FEATURE = Feature(
    commands=(verifying.COMMAND, academic.COMMAND, gemini.COMMAND, curating.COMMAND, *forging.COMMANDS),
    actions={
        verifying.MORE: verifying.more_pressed,
        curating.REMOVE: curating.remove_pressed,
        forging.ADD: forging.add_pressed,
    },
    performers={
        verifying.VERIFIER: verifying.when_called,
        academic.ACADEMIC: academic.when_called,
        gemini.GEMINI: gemini.when_called,
        curating.CURATOR: curating.when_called,
        forging.ARCHITECT: forging.draft_when_called,
        forging.FORGE: forging.create_when_called,
    },
    intercepts=(Intercept(Stage.NEW_SUBJECT, _route_afresh),),
)
FEATURES = (FEATURE,)
