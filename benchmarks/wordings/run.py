"""Sends the requests of cases.jsonl through `yuanzhuo chat --json`, with no model, and judges the replies."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from yuanzhuo.domain_agents.reits.scoring import judge

HERE = Path(__file__).parent


def last_replies(cases: list[dict], code: Path) -> list[str]:
    lines = [
        json.dumps({"text": text, "chat": f"case{number}", "user": f"u{number}", "mention": True})
        for number, case in enumerate(cases)
        for text in case["say"]
    ]
    kept = {
        name: value
        for name, value in os.environ.items()
        if name == "YUANZHUO_CACHE_DIR" or "YUANZHUO" not in name
    }
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.run(
            [sys.executable, "-m", "yuanzhuo", "chat", "--json"],
            input="\n".join(lines),
            env=kept | {"YUANZHUO_DATA_DIR": folder, "PYTHONPATH": str(code.resolve())},
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
    answers = map(json.loads, output.stdout.splitlines())
    turns = [[next(answers) for _ in case["say"]][-1] for case in cases]
    return ["\n".join(reply["text"] for reply in turn["replies"]) for turn in turns]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=("tune", "held_out"), default="tune")
    parser.add_argument(
        "--code", type=Path, default=HERE.parents[1], help="another checkout, to compare with"
    )
    parser.add_argument("--limit", type=int, help="only the first so many")
    parser.add_argument("--show", action="store_true", help="print each case that is not right")
    options = parser.parse_args()
    lines = (HERE / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["half"] == options.half][: options.limit]
    count: Counter[str] = Counter()
    for case, reply in zip(cases, last_replies(cases, options.code), strict=True):
        count[outcome := judge(case, reply)] += 1
        if options.show and outcome != "right":
            print(outcome, " | ".join(case["say"]), "->", " ".join(reply.split())[:100])
    print(f"{len(cases)} cases: {count['right']} right, {count['asked']} asked, {count['wrong']} wrong")


if __name__ == "__main__":
    main()
