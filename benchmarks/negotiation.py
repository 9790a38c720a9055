"""The negotiation engine's speed beside NegMAS, its memory, and how well fitting recovers a parameter.

NegMAS is AGPL and never a dependency. Install it in an environment of its own and pass `--peer-python`.
Our figure is the whole `yuanzhuo simulate` process, start-up and profile sampling included. NegMAS is
timed inside `run()` alone, and its fastest time-based negotiators count.
"""

import argparse
import json
import os
import subprocess
import sys
from statistics import median
from typing import Any, NamedTuple

PEER = """
import json, time
import negmas
from negmas import SAOMechanism, make_issue
from negmas.preferences import LinearAdditiveUtilityFunction as Utility
from negmas.preferences.value_fun import AffineFun
from negmas.sao import AspirationNegotiator, BoulwareTBNegotiator, LinearTBNegotiator

PAIRS = {
    "AspirationNegotiator": lambda: [AspirationNegotiator(aspiration_type=e) for e in (4.0, 1.0)],
    "Boulware and LinearTBNegotiator": lambda: [BoulwareTBNegotiator(), LinearTBNegotiator()],
}

def negotiate(pair):
    issues = [make_issue(41, "price")]
    session = SAOMechanism(issues=issues, n_steps=20)
    for negotiator, value in zip(pair(), (AffineFun(1 / 40, 0), AffineFun(-1 / 40, 1))):
        session.add(negotiator, ufun=Utility([value], issues=issues, reserved_value=0))
    started = time.process_time()
    session.run()
    return len(session.extended_trace) + (session.agreement is not None), time.process_time() - started

rates = {}
for name, pair in PAIRS.items():
    negotiate(pair)
    moves, seconds = map(sum, zip(*(negotiate(pair) for _ in range(300))))
    rates[name] = moves / seconds
print(json.dumps({"version": negmas.__version__, "rates": rates}))
"""
REPEATS = 3


class Run(NamedTuple):
    moves_per_second: float
    peak_memory: int
    summary: dict[str, Any]


def simulate(runs: int) -> Run:
    command = [sys.executable, "-m", "yuanzhuo", "simulate", "acquisition", f"--runs={runs}", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout
        summary = json.load(child.stdout)
        _, _, usage = os.wait4(child.pid, 0)
    return Run(summary["mean_steps"] * runs / (usage.ru_utime + usage.ru_stime), usage.ru_maxrss, summary)


def peer(python: str) -> tuple[str, float] | None:
    done = subprocess.run([python, "-c", PEER], capture_output=True, text=True, check=False)
    if done.returncode:
        print(f"NegMAS did not run: {done.stderr.strip().splitlines()[-1]}")
        return None
    result = json.loads(done.stdout.splitlines()[-1])
    name, rate = max(result["rates"].items(), key=lambda item: item[1])
    return f"NegMAS {result['version']}, {name}", rate


def worst_fitting_error() -> float:
    from yuanzhuo.domain_agents import negotiation as engine
    from yuanzhuo.domain_agents.negotiation.scenario import Strategy

    errors = []
    for scenario in engine.shipped().values():
        for side in (engine.SELLER, engine.BUYER):
            for b in (0.25, 0.5, 1, 2, 4):
                known = scenario.playing(side, Strategy.model_validate({"concession": b}))
                traces = (engine.run(engine.new_trace(known, seed)) for seed in range(10))
                errors.append(abs(engine.fit_traces(traces, side).concession / b - 1))
    return max(errors)


def report(figure: str, target: str, met: bool) -> bool:
    print(f"{figure} (target: {target}): {'met' if met else 'MISSED'}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", default=sys.executable, help="an interpreter that has NegMAS")
    python = parser.parse_args().peer_python

    small, large, theirs = simulate(10_000), [], []
    for _ in range(REPEATS):  # in turn, so that a busy spell slows both
        large.append(simulate(100_000))
        if (found := peer(python)) is None:
            break
        theirs.append(found)
    ours = median(run.moves_per_second for run in large)
    print(f"yuanzhuo simulate acquisition --runs 100000: {ours:,.0f} moves a CPU second")
    results = []
    if theirs:
        rate = median(rate for _, rate in theirs)
        print(f"{theirs[0][0]}, 20 rounds, one price issue: {rate:,.0f} moves a CPU second")
        results.append(report(f"speed: {ours / rate:.1f} times NegMAS", "at least 30", ours >= 30 * rate))
    else:
        results.append(report("speed: not measured; pass --peer-python", "at least 30", met=False))
    growth = max(run.peak_memory for run in large) / small.peak_memory
    results.append(report(f"memory: {growth:.2f} times at 100,000 runs against 10,000", "1.5", growth <= 1.5))
    summary = large[0].summary
    actions, causes = (sum(n > 0 for n in summary[key].values()) for key in ("actions", "breakdowns"))
    variety = f"acquisition: {actions} actions, {summary['deal_rate']:.1%} deals, {causes} kinds of breakdown"
    results.append(report(variety, "5, some, 2", actions == 5 and summary["deal_rate"] > 0 and causes >= 2))
    error = worst_fitting_error()
    results.append(report(f"fitting: worst error {error:.1%} in 50 cases of 10 traces", "10%", error <= 0.1))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
