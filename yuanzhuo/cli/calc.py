"""`yuanzhuo calc`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, detect

if TYPE_CHECKING:
    from yuanzhuo.core.messages import Attachment

commands = typer.Typer()

_FILE_NAME = re.compile(r"\.(?!s[hz]$)[a-z]{2,8}$", re.IGNORECASE)  # 180201.SZ is a fund
_NAMES = "dcf, irr, xirr, yield, pnav, leverage, distributable, offering, eligibility, chart or workdays"


@commands.command(context_settings={"ignore_unknown_options": True})
def calc(
    name: Annotated[str, typer.Argument(help=f"{_NAMES}.")],
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files, and inputs as --rate 6.5%, rate=6.5% or plain words.", show_default=False
        ),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    charts: Annotated[Path | None, typer.Option(help="Save the charts in this folder.")] = None,
    xlsx: Annotated[Path | None, typer.Option(help="Save a DCF as a workbook of live formulas.")] = None,
    lang: Annotated[Lang | None, typer.Option(help="Default: zh where the inputs are Chinese.")] = None,
) -> None:
    """Value cash flows, check a report's distributable amount, test an offering, and more."""
    from json import dumps

    from yuanzhuo.domain_agents.reits import catalogue
    from yuanzhuo.domain_agents.reits.fields import Unread
    from yuanzhuo.domain_agents.reits.sentences import requests

    found = requests.named(name)
    if found is None or found[1]:
        raise UserError(f"There is no calculator called {name}. Use {_NAMES}.")
    files, words = _sort(inputs or [])
    calculator = requests.redirected(found[0], words)
    understood = requests.read(calculator, words)
    if charts is None and calculator.name == "chart" and not json:
        charts = Path()
    lang = lang or (Lang.ZH if detect(words) is Lang.ZH else Lang.EN)
    try:
        answer = catalogue.calculate(
            calculator.name, understood.values, files, lang, draw=charts is not None, export=bool(xlsx)
        )
    except Unread as error:
        keys = ", ".join(each.key for each in calculator.fields)
        advice = lang.pick(
            "去掉这些话即是确认；要更正，请写成 key=value：",
            "Leave those words out to confirm, or say it as key=value with: ",
        )
        raise UserError(f"{error.text(lang)}\n{advice}{keys}") from error
    if xlsx and not answer.workbook:
        raise UserError("Only a discounted cash flow can be saved with --xlsx.")
    print(dumps(answer.data, ensure_ascii=False) if json else answer.text)
    for chart in answer.charts:
        assert charts is not None
        _save(charts / chart.name, chart.data)
    if xlsx and answer.workbook:
        _save(xlsx, answer.workbook.data)


def _save(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise UserError(f"Cannot write to {path.parent}: {error.strerror}.") from error
    typer.echo(f"Saved {path}", err=True)


def _sort(arguments: list[str]) -> tuple[list["Attachment"], str]:
    """The files, and all else as one sentence in which `--cash-flow 80m` is `cash_flow=80m`."""
    from yuanzhuo.core.messages import Attachment
    from yuanzhuo.library import limits

    files, words = [], ""
    for argument in arguments:
        path = Path(argument)
        if argument.startswith("--"):
            key, _, value = argument[2:].partition("=")
            words += f" {key.replace('-', '_')}="
            argument = value
        elif not words.endswith("=") and _FILE_NAME.search(argument):
            try:
                limits.check_size(path.name, path.stat().st_size)
                files.append(Attachment(path.name, path.read_bytes()))
            except OSError as error:
                raise UserError(f"Cannot read {path}: {error.strerror}.") from error
            continue
        if words.endswith("row=") and argument:
            argument = f'"{argument}"'
        words += argument if words.endswith("=") else f" {argument}"
    return files, words
