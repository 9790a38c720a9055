"""`yuanzhuo eval`: how well the router, or the answers, do on your own labelled messages."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yuanzhuo.cli.route import Examples, Mention, open_router, read_labelled
from yuanzhuo.core.errors import UserError

if TYPE_CHECKING:
    from yuanzhuo.llm.client import Client
    from yuanzhuo.routing.evaluation.measures import Outcome
    from yuanzhuo.routing.router import ChatRouter

commands = typer.Typer()


@commands.command("eval")
def evaluate_file(
    file: Annotated[
        Path,
        typer.Argument(
            help='JSON Lines: "text", and "label" or "agents" unless nobody should answer. '
            'Or else "say" and "figures", to measure answers.'
        ),
    ],
    mention: Mention = False,
    examples: Examples = None,
) -> None:
    """Measure routing on labelled messages, or answers with known figures, and list the misses."""
    import asyncio

    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.llm.client import connect
    from yuanzhuo.routing.evaluation import measures

    settings = load_settings()
    if source := _requests_in(file):
        from yuanzhuo.cli.evaluate_answers import evaluate_answers, read_cases

        asyncio.run(evaluate_answers(read_cases(source, str(file)), settings))
        return
    labelled = read_labelled(file)
    router = open_router(settings, examples)
    messages, unknown = measures.resolve_labels(labelled, router.roster)
    outcomes = measures.evaluate(messages, router, addressed=mention)
    if model := connect(settings.llm):
        outcomes = asyncio.run(_with_model(outcomes, router, model))

    print(f"{len(outcomes)} messages, {sum(not m.labels for m in messages)} of them for nobody")
    if unknown:
        listed = ", ".join(f"{label} ({count})" for label, count in unknown.most_common(10))
        typer.echo(f"Labels that name no agent, read as nobody: {listed}".encode())
    for name, figure in measures.measures(outcomes).items():
        if figure.total:
            print(f"  {name}: {figure}")
    print("\nBy layer", *measures.layer_lines(outcomes), sep="\n  ")
    if not model:
        print("No model is set, so the model layer is unmeasured and its messages count as fallback.")
    misses = [measures.miss_line(outcome) for outcome in outcomes if outcome.missed]
    # As bytes, because the messages are Chinese whatever the terminal's locale.
    typer.echo("\n".join([f"\nMisses: {len(misses)}", *misses]).encode())


def _requests_in(file: Path) -> str:
    """The file's text, if its first line is a request with a known answer."""
    from yuanzhuo.library.plaintext import decode

    with suppress(OSError, UserError):  # reading it as labelled messages names the cause
        source = decode(file.read_bytes())
        if re.search(r'[{,]\s*"say"\s*:\s*\[', source.lstrip().partition("\n")[0]):
            return source
    return ""


async def _with_model(outcomes: "list[Outcome]", router: "ChatRouter", model: "Client") -> "list[Outcome]":
    from yuanzhuo.routing.evaluation.measures import with_model

    await model.ready()  # loading the SDK is no part of a call's three seconds
    try:
        return await with_model(outcomes, router, model)
    finally:
        await model.close()
