"""Having a writer carry out its move: one draft, one repair, and otherwise nothing."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple

from yuanzhuo.domain_agents.story.checks import (
    UNREAD,
    UNREADABLE,
    Problem,
    Review,
    length_problems,
    remark_problems,
    review,
    starting_point,
    with_findings,
    zones_found,
)
from yuanzhuo.domain_agents.story.drafts import Draft, Findings, Remark
from yuanzhuo.domain_agents.story.ledger import Ledger
from yuanzhuo.domain_agents.story.moves import Move, Scene
from yuanzhuo.domain_agents.story.openings import shipped_writers
from yuanzhuo.domain_agents.story.prompts import prompt_for, prose_prompt, repair_prompt
from yuanzhuo.domain_agents.story.router import Action
from yuanzhuo.domain_agents.story.second_reading import MembersReading, read_again
from yuanzhuo.llm import Failure, Model, ModelError, Prompt, ask_json
from yuanzhuo.llm.cleaning import own_words
from yuanzhuo.llm.structured import parse_json

_Read = Callable[[str, Ledger], Awaitable[Findings | None]]


class Attempt(NamedTuple):
    """The last thing that the model wrote. It may be posted only if there are no problems."""

    text: str
    problems: Sequence[Problem]
    review: Review | None = None  # None for a comment
    repaired: Sequence[Problem] = ()  # what was wrong with the first draft
    unread: bool = False  # the second reading failed, so a person has to look


async def _ask_for_prose(model: Model, prompt: Prompt, scene: Scene) -> Draft:
    """A draft that declares nothing: the checks then read the text alone."""
    reply, settings = await model.complete(prompt), scene.settings
    try:
        return parse_json(reply.text, Draft)
    except ValueError:
        misfit = length_problems(reply.text, settings.min_length, settings.max_length)
        if misfit or reply.truncated or "{" in reply.text:
            raise ModelError(Failure.UNUSABLE) from None
        return Draft(text=reply.text)


async def _checked(
    read: _Read, draft: Draft, move: Move, scene: Scene, sketches: Mapping[int, list[int]]
) -> Attempt:
    """By code, and then, if it may yet be posted, by a second reading."""
    checked = review(draft, move, scene, sketches)
    # A finale may answer a gap that it has not listed.
    hopeless = any(not (scene.finale and problem.rule == "hooks") for problem in checked.problems)
    if hopeless or not scene.settings.second_reading:
        return Attempt(draft.text, checked.problems, checked)
    ledger, _ = starting_point(move, scene)
    findings = await read(draft.text, ledger)
    if findings is None:
        return Attempt(draft.text, checked.problems, checked, unread=True)
    checked = review(with_findings(draft, findings, scene), move, scene, sketches)
    return Attempt(draft.text, [*zones_found(findings, ledger), *checked.problems], checked)


async def _checked_remark(read: _Read, text: str, scene: Scene) -> Attempt:
    """A comment changes no canon, so it is read again only for the forbidden zones."""
    problems = remark_problems(text, scene)
    if problems or not (scene.settings.second_reading and scene.story.zones):
        return Attempt(text, problems)
    findings = await read(text, scene.ledger)
    return Attempt(text, zones_found(findings, scene.ledger) if findings else [UNREAD])


async def write(
    model: Model,
    move: Move,
    scene: Scene,
    sketches: Mapping[int, list[int]],
    members: MembersReading | None = None,
) -> Attempt:
    """At most two drafts, each read again. Raises ModelError when the model cannot be reached."""
    others = [name for writer in shipped_writers() if writer.id != move.writer.id for name in writer.names]

    async def read(text: str, ledger: Ledger) -> Findings | None:
        if members and move.action is not Action.NEW_STORY:
            return await members.shared_with(text, scene)
        return await read_again(model, text, ledger, scene)

    async def attempt(prompt: Prompt, *, as_prose: bool = False) -> Attempt:
        try:
            if move.action is Action.DISCUSS:
                remark = await ask_json(model, prompt, Remark, repair=False)
                text = own_words(remark.text, move.writer.names, others)
                return await _checked_remark(read, text, scene)
            if as_prose:
                draft = await _ask_for_prose(model, prose_prompt(prompt), scene)
            else:
                draft = await ask_json(model, prompt, Draft, repair=False)
        except ModelError as error:
            if error.failure is not Failure.UNUSABLE:
                raise
            return Attempt("", [UNREADABLE])
        draft.text = own_words(draft.text, move.writer.names, others, quoting=True)
        return await _checked(read, draft, move, scene, sketches)

    prompt = prompt_for(move, scene)
    first = await attempt(prompt)
    if not first.problems or UNREAD in first.problems:  # writing it again would not mend the reader
        return first
    if UNREADABLE in first.problems:
        second = await attempt(prompt, as_prose=move.action is Action.CONTINUE)
    else:
        second = await attempt(repair_prompt(prompt, first.text, first.problems, scene.story.lang))
    return second._replace(repaired=first.problems)
