"""`yuanzhuo simulate`: run a negotiation scenario many times."""

import json
import sys
import time
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang

if TYPE_CHECKING:
    from yuanzhuo.domain_agents.negotiation import Scenario, Trace
    from yuanzhuo.domain_agents.negotiation.montecarlo import Tally
    from yuanzhuo.domain_agents.negotiation.scenario import Strategy

commands = typer.Typer()

MAX_RUNS = 100_000_000
MAX_MODEL_RUNS = 1000
MAX_TRACES = 1000
_CHUNK = 1000


class Side(StrEnum):
    SELLER = "seller"
    BUYER = "buyer"

    @property
    def number(self) -> int:
        return list(Side).index(self)


def read_file(path: Path, most: int) -> bytes:
    """At most one byte more than `most`, which is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


def write_file(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.") from None


def _scenario(name: str) -> "Scenario":
    from yuanzhuo.domain_agents.negotiation import catalog

    shipped = catalog.called(catalog.shipped(), name)
    if shipped and (name.lower() == shipped.id or not Path(name).is_file()):
        return shipped
    if not Path(name).exists():
        raise UserError(f"{name} is neither a file nor one of: {', '.join(catalog.shipped())}.")
    return catalog.read_scenario(name, read_file(Path(name), catalog.MAX_FILE_BYTES))


def _strategy(scenario: "Scenario", name: str) -> "Strategy":
    from yuanzhuo.domain_agents.negotiation import catalog

    known = catalog.strategies(scenario)
    if name.lower() in known:
        return known[name.lower()]
    if not Path(name).exists():
        raise UserError(f"{name} is neither a profile file nor one of: {', '.join(known)}.")
    return catalog.read_strategy(name, read_file(Path(name), catalog.MAX_FILE_BYTES))


def _chunks(runs: int, size: int) -> Iterator[int]:
    """The sizes to run, with progress on stderr once the work has taken a second."""
    interval = 0.5 if sys.stderr.isatty() else 5.0
    due, shown = time.monotonic() + 1, False
    for done in range(0, runs, size):
        if time.monotonic() >= due:
            print(f"{done:,} of {runs:,} runs", end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)
            due, shown = time.monotonic() + interval, True
        yield min(size, runs - done)
    if shown:
        print(f"{runs:,} of {runs:,} runs", file=sys.stderr)


async def _by_model(tally: "Tally", runs: int, sides: list[Side]) -> list["Trace"]:
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.domain_agents.negotiation import Source, new_trace, run_with_model
    from yuanzhuo.domain_agents.negotiation.montecarlo import run_seed
    from yuanzhuo.llm.client import connect

    if runs > MAX_MODEL_RUNS:
        raise UserError(f"A model plays at most {MAX_MODEL_RUNS:,} runs: each move is a call.")
    client = connect(load_settings().llm)
    if client is None:
        raise UserError("--model-plays needs a model: set YUANZHUO_LLM__MODEL, __BASE_URL and __API_KEY.")
    traces: list[Trace] = []
    try:
        for _ in _chunks(runs, 1):
            trace = new_trace(tally.scenario, run_seed(tally.seed, tally.runs))
            trace = await run_with_model(trace, client, [side.number for side in sides])
            if not traces and not any(move.source is Source.MODEL for move in trace.moves):
                raise UserError("The model made no legal move in the first run. Check it: yuanzhuo doctor.")
            tally.add_trace(trace)
            traces.append(trace)
    finally:
        await client.close()
    return traces


_STRATEGY = "A strategy's name, or a profile file from `yuanzhuo fit`."


@commands.command()
def simulate(
    scenario: Annotated[str, typer.Argument(help="acquisition, labour, classroom, reits_asset, or a file.")],
    runs: Annotated[int, typer.Option(min=1, max=MAX_RUNS)] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same output.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    seller: Annotated[list[str] | None, typer.Option(help=f"{_STRATEGY} Give two to compare them.")] = None,
    buyer: Annotated[list[str] | None, typer.Option(help="As --seller.")] = None,
    model: Annotated[list[Side] | None, typer.Option("--model-plays", help="A side for the model.")] = None,
    traces: Annotated[Path | None, typer.Option(help=f"Write the first {MAX_TRACES:,} runs here.")] = None,
    chart: Annotated[Path | None, typer.Option(help="Write the price distribution here, as PNG.")] = None,
) -> None:
    """Run a negotiation scenario many times: deal rate, prices, causes of breakdown, expected utility."""
    from yuanzhuo.domain_agents.negotiation import pictures, reports
    from yuanzhuo.domain_agents.negotiation.montecarlo import Comparison, Tally

    chosen, comparison = _scenario(scenario), None
    named = [[(name, _strategy(chosen, name)) for name in names or ()] for names in (seller, buyer)]
    if sum(map(len, named)) > 3 or max(map(len, named)) > 2:
        raise UserError("Compare two strategies, for one side at a time.")
    for side, pairs in sorted(enumerate(named), key=lambda found: len(found[1])):
        if len(pairs) == 1:
            chosen = chosen.playing(side, pairs[0][1])
        elif pairs:
            comparison = Comparison.of(chosen, side, pairs, seed)

    if comparison:
        if model or traces:
            raise UserError("A comparison takes neither --model-plays nor --traces.")
        for size in _chunks(runs, _CHUNK):
            comparison.run(size)
        summary, text = comparison.summary(), reports.comparison_text(comparison, Lang.EN)
        tallies = list(zip(comparison.names, comparison.tallies, strict=True))
    else:
        tally = Tally(chosen, seed)
        _run(tally, runs, model, traces)
        summary = tally.summary() | ({"fallbacks": tally.fallbacks} if model else {})
        text, tallies = reports.simulation_text(tally, Lang.EN), [("", tally)]
    print(json.dumps(summary, ensure_ascii=False) if as_json else text)
    if chart:
        write_file(chart, pictures.price_chart(tallies, Lang.EN))


def _run(tally: "Tally", runs: int, model: list[Side] | None, traces: Path | None) -> None:
    from yuanzhuo.domain_agents import negotiation as engine
    from yuanzhuo.domain_agents.negotiation.montecarlo import run_seed

    if traces and not traces.parent.is_dir():
        raise UserError(f"{traces} cannot be written: there is no such folder.")
    if model:
        import asyncio

        played = iter(asyncio.run(_by_model(tally, runs, model)))
    else:
        for size in _chunks(runs, _CHUNK):
            tally.run(size)
        seeds = (run_seed(tally.seed, n) for n in range(min(runs, MAX_TRACES)))
        played = (engine.run(engine.new_trace(tally.scenario, seed)) for seed in seeds)
    if traces:
        write_file(traces, b"".join(f"{engine.dump_trace(trace)}\n".encode() for trace in played))
