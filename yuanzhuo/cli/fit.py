"""`yuanzhuo fit`: estimate how a side bargains."""

import json
from pathlib import Path
from typing import Annotated

import typer

from yuanzhuo.cli.simulate import Side, read_file, write_file
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang

commands = typer.Typer()


@commands.command()
def fit(
    files: Annotated[list[Path], typer.Argument(help="Traces (.jsonl), tables (.csv, .xlsx) or dialogues.")],
    side: Annotated[Side | None, typer.Option(case_sensitive=False, help="Default: each side.")] = None,
    rounds: Annotated[int | None, typer.Option(min=2, help="A table's deadline, to estimate limits.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write a profile file to rehearse against.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object, keyed by side.")] = False,
    scenario: Annotated[Path | None, typer.Option(help="A scenario file that names the sides.")] = None,
) -> None:
    """Estimate a negotiator's profile from past traces, a table of offers or a typed dialogue."""
    import yaml

    from yuanzhuo.domain_agents.negotiation.catalog import MAX_FILE_BYTES, read_scenario
    from yuanzhuo.domain_agents.negotiation.history_files import MAX_HISTORY_BYTES, fit_files
    from yuanzhuo.domain_agents.negotiation.reports import fit_text
    from yuanzhuo.domain_agents.negotiation.state import SIDES

    contents = ((path.name, read_file(path, MAX_HISTORY_BYTES)) for path in files)
    own = [read_scenario(scenario.name, read_file(scenario, MAX_FILE_BYTES))] if scenario else []
    fits = fit_files(contents, side.number if side else None, rounds, own)
    if out:
        if len(fits) > 1:
            raise UserError("--out holds one side's profile: add --side seller or --side buyer.")
        [found] = fits.values()
        traits = {name: low for name, (low, _) in found.strategy().model_dump(exclude_none=True).items()}
        write_file(out, yaml.safe_dump(traits, sort_keys=False).encode())
    if as_json:
        print(json.dumps({SIDES[n]: found.summary() for n, found in fits.items()}))
    else:
        print("\n\n".join(fit_text(n, found, Lang.EN) for n, found in fits.items()))
