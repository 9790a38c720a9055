"""The sets that measure the router stay out of what it learns from."""

import json
import re

from rapidfuzz import fuzz, process

from tests.support.shared import SHARED, needs_shared
from yuanzhuo.config.roster import load_roster
from yuanzhuo.routing.keywords.terms import plain

SETS = ("reits/questions", "reits/chatter", "reits/retrieval", "real/reits_questions", "real/group_chat")
RUN, ALIKE = 10, 70


def bare(text):
    return re.sub(r"\W", "", plain(text))


def runs(text):
    """Ten characters in a row, an English word counting as one."""
    units = re.findall(r"[a-z0-9]+|\w", plain(text))
    return {tuple(units[start : start + RUN]) for start in range(len(units) - RUN + 1)}


def paraphrases(examples, measured):
    shared_runs, lines = set().union(*map(runs, measured)), list(map(bare, measured))
    return [
        text
        for text in examples
        if runs(text) & shared_runs
        or process.extractOne(bare(text), lines, scorer=fuzz.ratio, score_cutoff=ALIKE)
    ]


def measured_lines():
    lines = [line for name in SETS for line in (SHARED / f"eval/{name}.jsonl").read_bytes().splitlines()]
    return [row.get("text") or row["question"] for row in map(json.loads, lines)]


def test_a_rewording_and_a_shared_run_are_both_found():
    measured = ["小麦叶子发黄是什么原因", "拖拉机冬天早上总是打不着火怎么办"]
    close = ["小麦叶子变黄是啥原因？", "邻居借走的那台用了十几年的旧拖拉机冬天早上总是打滑，轮胎该换了吧"]
    assert paraphrases([*close, "奶牛一天喂几次"], measured) == close


@needs_shared
def test_no_shipped_example_is_close_to_a_measured_line():
    roster = load_roster()
    examples = [text for profile in roster.agents.values() for text in profile.examples]
    assert paraphrases([*examples, *roster.panel.not_for_us], measured_lines()) == []
