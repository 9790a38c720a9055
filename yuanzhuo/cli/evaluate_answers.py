"""`yuanzhuo eval` on requests with known answers: how often the host's model is right, asks, or is wrong."""

import tempfile
from collections import Counter
from pathlib import Path

import typer
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from yuanzhuo.app import open_panel
from yuanzhuo.bot.terminal.platform import Request, Terminal
from yuanzhuo.config.roster import first_problem
from yuanzhuo.config.settings import Settings
from yuanzhuo.config.tuning import LimitSettings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import shorten
from yuanzhuo.domain_agents.reits.scoring import judge
from yuanzhuo.handlers.experts.answers import RESULT_MARK
from yuanzhuo.handlers.experts.evidence import UNVERIFIED

# The host has asked for this run, so a chat's limits do not cut it short.
_UNLIMITED = LimitSettings(answers_per_minute=100_000, daily_tokens=10**9)


class Case(BaseModel):
    model_config = ConfigDict(extra="allow")

    say: list[str] = Field(min_length=1)  # a request and its follow-ups; the last reply is judged
    figures: list[float] = []
    checks: dict[str, bool] = {}


def read_cases(source: str, name: str) -> list[Case]:
    cases = []
    for number, line in enumerate(source.split("\n"), 1):
        if line.strip():
            try:
                cases.append(Case.model_validate_json(line))
            except ValidationError as error:
                raise UserError(f"{name}, line {number}: {first_problem(error)}.") from None
    return cases


def _judge(case: Case, reply: str) -> str:
    """Under a model's words, it is the last result that counts. With none, a figure of its own is wrong."""
    _, mark, result = reply.rpartition(f"\n{RESULT_MARK}")
    verdict = judge(case.model_dump(), result.partition("\n")[2] if mark else reply)
    guessed = not mark and any(flag in reply for flag in UNVERIFIED) and not {"?", "？"} & set(reply)
    return "wrong" if verdict == "asked" and guessed else verdict


async def _try(terminal: Terminal, chat: str, case: Case) -> tuple[str, str]:
    """The verdict and the reply. A provider's failure says nothing of the model, and is kept apart."""
    counts = terminal.panel.services.model_counts
    failures, reply = counts["model_failures"], ""
    for text in case.say:
        outcome = await terminal.send(Request(text=text, chat=chat, mention=True))
        reply = "\n".join(each.text for each in outcome.replies)
    return "failed" if counts["model_failures"] > failures else _judge(case, reply), reply


async def evaluate_answers(cases: list[Case], settings: Settings) -> None:
    """Each case gets a chat of its own, in a database that is then thrown away."""
    verdicts: Counter[str] = Counter()
    through_model: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        scratch = settings.model_copy(
            update={"data_dir": Path(folder), "database_url": None, "limits": _UNLIMITED}
        )
        async with open_panel(scratch) as panel:
            terminal, counts = Terminal(panel), panel.services.model_counts
            for number, case in enumerate(cases, 1):
                calls = counts["model_calls"]
                verdict, reply = await _try(terminal, f"case{number}", case)
                verdicts[verdict] += 1
                through_model[verdict] += counts["model_calls"] > calls
                if verdict in ("wrong", "failed"):
                    typer.echo(
                        f"{verdict} {number}: {' / '.join(case.say)}\n  {shorten(reply, 200)}".encode()
                    )
            has_model = panel.services.model is not None
    print(f"{len(cases)} requests, {counts['model_calls']} model calls, {counts['model_tokens']:,} tokens")
    for verdict in ("right", "asked", "wrong", *(["failed"] if verdicts["failed"] else [])):
        share = f"{verdicts[verdict]} ({verdicts[verdict] / len(cases):.1%})"
        print(f"  {verdict}: {share}" + f", {through_model[verdict]} of them through the model" * has_model)
    if not has_model:
        print("No model is set, so this measures the sentence reader alone.")
