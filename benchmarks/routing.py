"""The router's accuracy and cost with no model, beside scikit-learn's TF-IDF and LinearSVC.

The misses on the shared sets were read in tuning, so new ones (`--sets`) are the better estimate.
"""

import argparse
import io
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import real_talk
from tests.support.shared import SHARED
from yuanzhuo.cli.route import read_labelled, route_lines
from yuanzhuo.config.roster import Roster, load_roster
from yuanzhuo.routing.decision import ChatRules, Query
from yuanzhuo.routing.evaluation.labelled import Labelled, roster_of_labels
from yuanzhuo.routing.evaluation.measures import (
    Outcome,
    evaluate,
    layer_lines,
    measures,
    miss_line,
    resolve_labels,
    share,
)
from yuanzhuo.routing.router import ChatRouter, Router

EVAL = SHARED / "eval"
SPEAKS = "speaks where nobody should"
TARGETS = (
    ("reits/questions", "right agent ranked first", ">=", 0.96),
    ("reits/questions", "right agent answers", ">=", 0.92),
    ("reits/chatter", SPEAKS, "<=", 0.02),
    ("small_talk", SPEAKS, "<=", 0.001),
    ("other_finance", SPEAKS, "<=", 0.01),
    ("reits/questions", "invites on a one-field question", "<=", 0.05),
    ("reits/questions", "invites a right colleague on a cross-field question", ">=", 0.70),
)


def load(name: str) -> list[Labelled]:
    return read_labelled(EVAL / f"{name}.jsonl")


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def train_peer(messages: Sequence[Labelled]) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 3), sublinear_tf=True)
    labels = [message.labels[0] if message.labels else "nobody" for message in messages]
    return make_pipeline(vectoriser, LinearSVC(random_state=0)).fit([m.text for m in messages], labels)


def cpu_ms(work: Callable[[], object], count: int) -> float:
    """For one of the `count` items in `work`; the best of three runs."""
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return 1000 * min(times) / count


def route_ms(router: ChatRouter, texts: Sequence[str]) -> float:
    lines = [text.encode() for text in texts]
    return cpu_ms(lambda: route_lines(router, lines, io.BytesIO()), len(lines))


def ratio_to_peer(router: ChatRouter, peer: Any, texts: Sequence[str]) -> float:
    """The median of five rounds. Each times both sides in turn, because a machine's speed drifts."""
    return median(
        route_ms(router, texts) / cpu_ms(lambda: [peer.predict([text]) for text in texts], len(texts))
        for _ in range(5)
    )


def panel_sets(folder: Path | None) -> dict[str, list[Labelled]]:
    """The shared sets, or those that `folder` holds under the same file names."""
    names = dict.fromkeys(target[0] for target in TARGETS)
    if folder is None:
        # The even lines of the small talk are counted into the shipped word frequencies.
        return {name: load(name)[1::2] if name == "small_talk" else load(name) for name in names}
    paths = {name: folder / f"{Path(name).name}.jsonl" for name in names}
    found = {name: read_labelled(path) for name, path in paths.items() if path.is_file()}
    if not found:
        sys.exit(f"{folder} holds none of {', '.join(path.name for path in paths.values())}.")
    return found


def report_panel(router: ChatRouter, sets: dict[str, list[Labelled]]) -> None:
    outcomes: dict[str, list[Outcome]] = {
        name: evaluate(resolve_labels(messages, router.roster)[0], router) for name, messages in sets.items()
    }
    for name, measure, sign, target in TARGETS:
        found = measures(outcomes.get(name, []))[measure]
        if not found.total:
            print(f"{name}: {measure}: no such message, so unmeasured")
            continue
        met = found.ratio >= target if sign == ">=" else found.ratio <= target
        print(f"{name}: {measure}: {found}, target {sign} {target:.1%}: {verdict(met)}")
    everything = [outcome for group in outcomes.values() for outcome in group]
    print(
        "\nBy layer (the model layer is unmeasured: see `yuanzhuo eval`)",
        *layer_lines(everything),
        sep="\n  ",
    )
    print("\nMisses")
    for name, group in outcomes.items():
        for outcome in group:
            if outcome.missed:
                print(name, miss_line(outcome))


def tenfold(roster: Roster) -> Roster:
    """Ten times the experts. Each copy has its own characters, so the vocabulary grows as well."""

    def shifted(texts: tuple[str, ...], by: int) -> tuple[str, ...]:
        return tuple("".join(chr(ord(c) + by) if "一" <= c <= "龀" else c for c in text) for text in texts)

    return roster.plus(
        expert.model_copy(
            update={"id": f"{expert.id}{copy}", "name": f"{expert.name}{copy}", "aliases": ()}
            | {part: shifted(getattr(expert, part), copy) for part in ("triggers", "lexicon", "examples")}
        )
        for copy in range(1, 10)
        for expert in roster.experts
    )


def report_cost(router: ChatRouter) -> None:
    questions, chatter = load("reits/questions"), load("reits/chatter")
    texts = [message.text for message in questions + chatter]
    peer = train_peer(questions + chatter)
    ours = route_ms(router, texts)
    print(f"\nCPU for one message through route: {ours:.3f} ms")
    for name, some in (("all", texts), ("questions alone", [message.text for message in questions])):
        ratio = ratio_to_peer(router, peer, some)
        print(f"  {name}: {ratio:.2f} of the peer's predict, target <= 0.30: {verdict(ratio <= 0.3)}")
    print(f"  small talk alone {route_ms(router, [m.text for m in load('small_talk')]):.3f} ms")
    rules = [Query("/plan 发行时间表"), Query("", file_name="a.pdf"), Query("继续", previous="legal")] * 100
    rule_ms = cpu_ms(lambda: [router.decide(query) for query in rules], len(rules))
    print(f"  commands, files and 继续 {rule_ms:.3f} ms, target < 10 ms: {verdict(rule_ms < 10)}")

    longer = route_ms(router, [" ".join(texts[start : start + 10]) for start in range(len(texts) - 9)])
    print(f"10 times the length: {longer:.3f} ms, {longer / ours:.1f} times the cost")
    for name, roster in (
        ("the shipped panel", router.roster),
        ("10 times the experts", tenfold(router.roster)),
    ):
        started = time.process_time()
        trained = Router(roster).for_chat(ChatRules())
        training, each = time.process_time() - started, route_ms(trained, texts)
        print(f"{name}: training {training:.2f} s; {each:.3f} ms a message, {each / ours:.1f} times the cost")


def report_public_sets() -> None:
    print("\nroute --examples: the right label ranked first")
    for corpus in ("massive_zh", "clinc150"):
        test = load(f"{corpus}/test")
        for part in ("train10", "train"):
            examples = load(f"{corpus}/{part}")
            router = Router(roster_of_labels(examples, part)).for_chat(ChatRules())
            ours = share(evaluate(test, router), lambda outcome: outcome.ranked_first).ratio
            theirs = train_peer(examples).score([m.text for m in test], [m.labels[0] for m in test])
            print(
                f"  {corpus}/{part}: {ours:.1%}, the peer {theirs:.1%}: {verdict(ours >= theirs)}", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("panel", "real", "new", "cost", "public"), help="run one part")
    parser.add_argument(
        "--sets",
        type=Path,
        metavar="FOLDER",
        help="measure the panel on its questions, chatter, small_talk and other_finance .jsonl instead",
    )
    options = parser.parse_args()
    if not EVAL.is_dir() and not (options.sets and options.only == "panel"):
        sys.exit(f"Skipped: the labelled messages are not at {EVAL}. Set YUANZHUO_SHARED.")
    shared = Router(load_roster())
    shared.warm_up()
    router = shared.for_chat(ChatRules())
    if options.only in (None, "panel"):
        report_panel(router, panel_sets(options.sets))
    if options.only in (None, "real"):
        real_talk.report_real(router)
    if options.only in (None, "new"):
        real_talk.report_documents_alone()
        real_talk.report_small_panels()
    if options.only in (None, "cost"):
        report_cost(router)
    if options.only in (None, "public"):
        report_public_sets()


if __name__ == "__main__":
    main()
