"""The `yuanzhuo` command. Each module keeps its heavy imports inside the command that needs them."""

import gc
import io
import sys
from importlib import import_module

import typer

from yuanzhuo.core.errors import UserError

_MODULES = (
    "chat",
    "run",
    "init",
    "doctor",
    "library",
    "calc",
    "funds",
    "route",
    "evaluate",
    "panel",
    "story",
    "simulate",
    "fit",
    "mcp",
    "backup",
)


def build() -> typer.Typer:
    cli = typer.Typer(
        help="Yuanzhuo (圆桌): a panel of agents behind one bot.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for name in _MODULES:
        cli.add_typer(import_module(f"{__name__}.{name}").commands)
    return cli


def main() -> None:
    # Start-up makes many objects and no garbage; at the default of 700 it is collected over and over.
    gc.set_threshold(20_000)
    # A pipe is UTF-8 whatever the locale, and one bad byte in it must not end a long run.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if sys.platform == "win32":
        import asyncio

        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())  # psycopg refuses the default
    try:
        build()(prog_name="yuanzhuo")
    except UserError as error:
        print(f"yuanzhuo: {error}", file=sys.stderr)
        sys.exit(2)
