"""`yuanzhuo funds`: listed funds' figures."""

import json
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from yuanzhuo.core.errors import UserError

if TYPE_CHECKING:
    from yuanzhuo.domain_agents.reits.funds.filing import Figures, Filing

commands = typer.Typer()
funds_commands = typer.Typer(help="Read, fetch and look up listed funds' figures.", no_args_is_help=True)
commands.add_typer(funds_commands, name="funds")

AsJson = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]

_FAILURES_IN_A_ROW = 3


def _figures(figures: "Figures") -> dict[str, Any]:
    return {
        key: {"value": float(each.value), "page": each.page} | ({"per": each.unit} if each.unit else {})
        for key, each in figures.items()
    }


def _as_json(filing: "Filing") -> dict[str, Any]:
    about = {
        "code": filing.code,
        "period": filing.period,
        "figures": _figures(filing.figures),
        "kind": filing.kind,
    }
    assets = {name: _figures(figures) for name, figures in filing.assets.items()}
    return (
        about
        | {"names": filing.names, "assets": assets}
        | ({"ex_date": str(filing.ex_date)} if filing.ex_date else {})
    )


def _readable(path: Path, filing: "Filing") -> str:
    lines = [
        " ".join([f"{path.name}:", filing.code, *filing.names[:1], str(filing.ex_date or filing.period)])
    ]
    for asset, figures in {"": filing.figures, **filing.assets}.items():
        for key, (value, page, unit, _) in figures.items():
            lines.append(
                f"  {f'{asset} {key}'.lstrip()}: "
                f"{value:,f}{f' a {unit}' * bool(unit)}{f' (p. {page})' * bool(page)}"
            )
    return "\n".join(lines)


@funds_commands.command()
def read(files: Annotated[list[Path], typer.Argument(metavar="FILE...")], as_json: AsJson = False) -> None:
    """Show the fund, period and figures of reports and dividend notices. Nothing is stored."""
    from yuanzhuo.core.messages import Attachment
    from yuanzhuo.domain_agents.reits.funds.reading.filings import read_filing
    from yuanzhuo.library.adding import file_bytes

    failed = False
    for path in files:
        try:
            filing = read_filing(Attachment(path.name, file_bytes(path)))
            print(
                json.dumps(_as_json(filing), ensure_ascii=False) if as_json else _readable(path, filing),
                flush=True,
            )
        except UserError as error:
            failed = True
            line = json.dumps({"error": str(error)}, ensure_ascii=False) if as_json else f"yuanzhuo: {error}"
            print(line, file=sys.stdout if as_json else sys.stderr, flush=True)
    raise typer.Exit(2 if failed else 0)


@funds_commands.command()
def scan() -> None:
    """Read figures from the documents, of every chat, that were stored before figures were kept."""
    import asyncio

    from yuanzhuo.app import open_library, open_storage
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.handlers.features.reits.funds import keeping

    async def run() -> int:
        settings, count = load_settings(), 0
        async with open_storage(settings) as database, open_library(settings) as library:
            async for document, note in keeping.scan(database, library):
                print(f"{document.file} ({document.chat or 'shared'}): {note.en}", flush=True)
                count += 1
        return count

    if not asyncio.run(run()):
        print("No report or table of prices is waiting to be read.")


@funds_commands.command()
def sync(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[FUND]...", help="Codes or names. Default: all.")
    ] = None,
    since: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Default: where the last run ended.")
    ] = None,
    reports: Annotated[bool, typer.Option(help="Reports and dividend notices.")] = True,
    prices: Annotated[bool, typer.Option(help="Unadjusted closes.")] = True,
) -> None:
    """Fetch new reports and closes from public sites, slowly. It has been tested on loopback only."""
    import asyncio

    if failures := asyncio.run(_sync(names or [], since, reports, prices)):
        raise UserError(f"{failures} step(s) failed. What was fetched is kept: run it again to go on.")


async def _sync(names: list[str], since: datetime | None, reports: bool, prices: bool) -> int:
    import aiohttp

    from yuanzhuo.app import open_library, open_storage
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.handlers.features.reits.funds.exchanges import Exchanges, SourceError
    from yuanzhuo.handlers.features.reits.funds.store import FundStore
    from yuanzhuo.handlers.features.reits.funds.syncing import Sync

    settings, failures, in_a_row = load_settings(), 0, 0
    async with (
        open_storage(settings) as database,
        open_library(settings) as library,
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(120)) as session,
    ):
        directory = await FundStore(database, None).directory()
        codes = list(dict.fromkeys(directory.resolve(name).codes[0] for name in names)) or list(
            directory.funds
        )
        exchanges = Exchanges(session, settings.funds)
        work = Sync(database, library, exchanges, datetime.now().astimezone(), since and since.date())
        for step in [work.closes] * prices + [work.filings] * reports:
            in_a_row = 0
            for code in codes:
                try:
                    async for line in step(code):
                        print(f"{code}: {line}", flush=True)
                    in_a_row = 0
                except SourceError as error:
                    print(f"{code}: {error}.", file=sys.stderr, flush=True)
                    failures, in_a_row = failures + 1, in_a_row + 1
                    if in_a_row == _FAILURES_IN_A_ROW:
                        break
    return failures


@funds_commands.command()
def ask(
    words: Annotated[list[str] | None, typer.Argument(metavar="[QUESTION]", help="As for /funds.")] = None,
    as_json: AsJson = False,
    excel: Annotated[Path | None, typer.Option(help="Save the table in this .xlsx file.")] = None,
) -> None:
    """Look up what all chats share."""
    import asyncio

    from yuanzhuo.app import open_storage
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.core.language import Lang, detect
    from yuanzhuo.domain_agents.reits.funds import wording
    from yuanzhuo.domain_agents.reits.funds.views.table import Table
    from yuanzhuo.handlers.features.reits.funds.store import FundStore

    text = " ".join(words or ["list"])

    async def run() -> Table:
        async with open_storage(load_settings()) as database:
            store = FundStore(database, None)
            reading = wording.read(text, await store.directory(), datetime.now().date())
            wording.require_understood(reading, await store.directory())
            return await store.answer(reading.question, Lang.ZH if detect(text) is Lang.ZH else Lang.EN)

    table = asyncio.run(run())
    print(json.dumps(table.data(), ensure_ascii=False) if as_json else table.text(whole=True))
    try:
        if excel:
            excel.write_bytes(table.workbook().data)
    except OSError as error:
        raise UserError(f"Cannot write {excel}: {error.strerror}.") from None
