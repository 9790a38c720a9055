"""The router on what people really said, and on new panels. It is a part of `benchmarks.routing`.

Every set here but the shop panel was seen in tuning. The odd lines of the group chat and of the real
questions were looked at last and least, so they are reported apart.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson

from benchmarks.general_talk import lines_of, meetings
from tests.support.shared import SHARED
from yuanzhuo.config.roster import load_roster
from yuanzhuo.routing.decision import ChatRules, Query
from yuanzhuo.routing.evaluation.measures import Share
from yuanzhuo.routing.router import ChatRouter, Router

Lines = Sequence[dict[str, Any]]
PANELS = Path(__file__).parent / "panels"


def report(measure: str, found: Share, sign: str, target: float) -> None:
    met = found.ratio >= target if sign == ">=" else found.ratio <= target
    print(f"{measure}: {found}, target {sign} {target:.1%}: {'met' if met else 'MISSED'}", flush=True)


def speaks(router: ChatRouter, lines: Lines) -> Share:
    return Share(sum(router.decide(Query(line["text"])).action != "silent" for line in lines), len(lines))


def right(router: ChatRouter, lines: Lines, *, addressed: bool = False) -> Share:
    answered = [router.decide(Query(line["text"], addressed)).agent in line["agents"] for line in lines]
    return Share(sum(answered), len(lines))


def halves(lines: Lines) -> dict[str, Lines]:
    return {"even lines": lines[::2], "odd lines": lines[1::2], "all": lines}


def in_order(lines: Lines) -> Share:
    """Through `yuanzhuo chat --json`, with no model, so that the follow-up rule applies."""
    given = b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in lines)
    with tempfile.TemporaryDirectory() as folder:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("YUANZHUO_")}
        environment |= {"YUANZHUO_DATA_DIR": folder, "YUANZHUO_CACHE_DIR": folder}
        environment["PYTHONPATH"] = str(Path(__file__).parents[1])
        command = [sys.executable, "-m", "yuanzhuo", "chat", "--json"]
        output = subprocess.check_output(command, input=given, env=environment, cwd=folder)
    results = [orjson.loads(line) for line in output.splitlines()]
    assert len(results) == len(lines)
    return Share(sum(bool(result["replies"]) for result in results), len(lines))


def report_real(router: ChatRouter) -> None:
    uncounted = meetings(counted=False)
    report("speaks on meetings, each sentence alone", speaks(router, uncounted), "<=", 0.001)
    report("the same in order, through chat --json", in_order(uncounted), "<=", 0.002)
    for half, lines in halves(lines_of("real/group_chat")).items():
        report(f"speaks on another field's group, {half}", speaks(router, lines), "<=", 0.005)
    for half, lines in halves(lines_of("real/reits_questions")).items():
        questions, letters = ([x for x in lines if x["kind"] == kind] for kind in ("question", "letter"))
        report(f"real questions answered rightly, {half}", right(router, questions), ">=", 0.8)
        report(f"feedback-letter items, {half}", right(router, letters, addressed=True), ">=", 0.9)


def report_documents_alone() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with zipfile.ZipFile(SHARED / "eval/real/group_chat_docs.zip") as archive:
            archive.extractall(folder / "library")
        (folder / "helper.yaml").write_text("id: helper\nname: 助手\n", "utf-8")
        router = Router(load_roster(folder)).for_chat(ChatRules())
    for half, lines in halves(lines_of("real/group_chat")).items():
        wanted = speaks(router, [line for line in lines if line["answer"]])
        spoken = speaks(router, lines).hits
        f1 = 200 * wanted.hits / (spoken + wanted.total)
        print(
            f"a panel of documents alone, {half}: precision {wanted.hits / spoken:.1%}, recall {wanted}, "
            f"F1 {f1:.1f}, target >= 78: {'met' if f1 >= 78 else 'MISSED'}"
        )


def report_small_panels() -> None:
    for folder in sorted(PANELS.iterdir()):
        router = Router(load_roster(folder)).for_chat(ChatRules())
        questions, chatter = (
            [orjson.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]
            for name in ("questions", "chatter")
        )
        report(f"{folder.name}: the right expert answers", right(router, questions), ">=", 0.55)
        report(f"{folder.name}: speaks on its chatter", speaks(router, chatter), "<=", 0.1)
        print(f"{folder.name}: speaks on meetings: {speaks(router, meetings(counted=False))}")
