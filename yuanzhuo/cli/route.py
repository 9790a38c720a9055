"""`yuanzhuo route`: one decision for each line of text."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from yuanzhuo.core.errors import UserError

if TYPE_CHECKING:
    from yuanzhuo.config.settings import Settings
    from yuanzhuo.routing.evaluation.labelled import Labelled
    from yuanzhuo.routing.router import ChatRouter

commands = typer.Typer()

Mention = Annotated[bool, typer.Option("--mention", help="Treat each message as addressed to the bot.")]
Examples = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help='Replace the roster with the labels of a {"text", "label"} JSON Lines file.'
    ),
]


@commands.command()
def route(
    mention: Mention = False,
    host: Annotated[str | None, typer.Option(metavar="ID", help="Pin this agent, as /use does.")] = None,
    examples: Examples = None,
) -> None:
    """Read lines of text, and write one routing decision a line as JSON. Stores nothing, calls no model."""
    from yuanzhuo.config.settings import load_settings

    router = open_router(load_settings(), examples)
    if host is not None:
        profile = router.roster.agents.get(host) or router.roster.find(host)
        if not profile:
            raise UserError(f"--host {host} is no agent. Choose from: {', '.join(router.roster.agents)}.")
        host = profile.id
    route_lines(router, sys.stdin.buffer, sys.stdout.buffer, mention, host)


def route_lines(
    router: "ChatRouter",
    lines: Iterable[bytes],
    out: BinaryIO,
    mention: bool = False,
    host: str | None = None,
) -> None:
    import orjson

    from yuanzhuo.core.commandline import parse_command
    from yuanzhuo.core.language import Lang, detect
    from yuanzhuo.routing.decision import Query

    for number, line in enumerate(lines, 1):
        text, addressed = line.decode(errors="replace").strip().removeprefix("\ufeff"), mention
        if "\ufffd" in text:
            print(f"yuanzhuo: line {number} is not UTF-8, so its decision may be wrong.", file=sys.stderr)
        if (command := parse_command(text)) and command.name == "ask":
            text, addressed = command.args, True
        decision = router.decide(Query(text, addressed, detect(text) or Lang.ZH, host=host))
        out.write(orjson.dumps(decision.as_json(), option=orjson.OPT_APPEND_NEWLINE))
        out.flush()


def read_labelled(path: Path) -> "list[Labelled]":
    from yuanzhuo.library.plaintext import decode
    from yuanzhuo.routing.evaluation.labelled import parse_labelled

    try:
        source = decode(path.read_bytes())
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    return parse_labelled(source, str(path))


def open_router(settings: "Settings", examples: Path | None) -> "ChatRouter":
    from yuanzhuo.config.roster import load_roster
    from yuanzhuo.routing.decision import ChatRules
    from yuanzhuo.routing.evaluation.labelled import roster_of_labels
    from yuanzhuo.routing.router import Router

    if examples:
        # Not cached: a model holds pieces of the file's text, and this command stores nothing.
        router = Router(roster_of_labels(read_labelled(examples), str(examples)))
    else:
        router = Router(load_roster(settings.panel_dir, settings.data_dir / "agents"), settings.cache_dir)
        router.warm_up()
    return router.for_chat(ChatRules(settings.router, settings.gate))
