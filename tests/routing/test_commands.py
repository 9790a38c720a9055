"""`yuanzhuo route` and `yuanzhuo eval`."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support.model_server import FakeModel
from tests.support.routing import shipped_router
from tests.support.shared import SHARED, needs_shared
from yuanzhuo.cli import build
from yuanzhuo.cli.route import read_labelled
from yuanzhuo.core.errors import UserError
from yuanzhuo.routing.decision import ChatRules
from yuanzhuo.routing.evaluation import measures

EXAMPLES = [
    {"text": "明天会下雨吗", "label": "天气"},
    {"text": "今天气温多少度", "label": "天气"},
    {"text": "放一首周杰伦的歌", "label": "play_music"},
    {"text": "播放轻音乐", "label": "play_music"},
    {"text": "你好", "label": "oos"},
    {"text": "turn the lights off", "label": 7},
]


def run(*args, stdin=b""):
    result = CliRunner().invoke(build(), args, input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def routed(stdin, *flags):
    return [json.loads(line) for line in run("route", *flags, stdin=stdin).stdout.splitlines()]


def write(rows, encoding="utf-8", joint="\n"):
    Path("in.jsonl").write_bytes(
        joint.join(json.dumps(row, ensure_ascii=False) for row in rows).encode(encoding)
    )
    return "in.jsonl"


def test_route_answers_each_line_before_the_next_arrives_and_stores_nothing(tmp_path):
    command = [sys.executable, "-m", "yuanzhuo", "route"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdin.write("折现率一般取多少？\n".encode())
        process.stdin.flush()
        decision = json.loads(process.stdout.readline())
        assert process.communicate() == (b"", b"")
    assert list(decision) == ["action", "agent", "layer", "candidates", "invite", "reason"]
    assert (decision["agent"], process.returncode) == ("pricing", 0)
    assert not list(tmp_path.iterdir())


def test_route_gives_one_line_for_every_line():
    stdin = "\ufeff/plan 发行\r\n\n".encode() + b"\xff\xfe\x00\n" + "/ask 这事儿靠谱不\n继续".encode()
    result = run("route", stdin=stdin)
    agents = [json.loads(line)["agent"] for line in result.stdout.splitlines()]
    assert agents == ["plan-first", None, None, "coordinator", None]
    assert "line 3 is not UTF-8" in result.stderr


def test_route_takes_a_mention_and_a_host():
    assert routed("这事儿靠谱不", "--mention", "--host", "法务风控")[0]["agent"] == "legal"
    with pytest.raises(UserError, match=r"--host lawyer9 is no agent.*legal"):
        routed("", "--host", "lawyer9")


@pytest.mark.parametrize(
    ("encoding", "joint"), [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n"), ("gbk", "\n"), ("utf-16", "\n")]
)
def test_examples_replace_the_roster(encoding, joint):
    decisions = routed(
        "后天下雨吗\n放点音乐\n你好\nlights off", "--examples", write(EXAMPLES, encoding, joint)
    )
    assert [d["candidates"][0]["agent"] for d in decisions] == ["天气", "play_music", "oos", "7"]
    assert decisions[0]["agent"] == "天气"


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('{"text": "a", "label": "x"}\n\n{"text": "b"', "line 3: this is not JSON"),
        ('{"label": "x"}', "line 1: text"),
        ('{"text": "a"}', 'line 1: an example needs a "label"'),
        ('[{"text": "a", "label": "x"}]', "line 1: this is not an object"),
        ("\n", "holds no message"),
        ("\n".join(f'{{"text": "a", "label": {n}}}' for n in range(1001)), "the limit is 1000"),
        (None, "cannot be read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_the_cause(content, problem):
    if content:
        Path("in.jsonl").write_text(content)
    with pytest.raises(UserError, match=problem):
        routed("", "--examples", "in.jsonl")


def test_eval_reports_by_layer_and_lists_the_misses():
    rows = [
        {"text": "折现率一般取多少？", "agents": ["pricing"], "collaborate": False},
        {"text": "抵押没解除怎么办？折现率取多少？", "agents": ["legal", "pricing"], "collaborate": True},
        {"text": "询价区间怎么定", "label": "法务风控"},
        {"text": "你好", "kind": "greeting"},
        {"text": "车险理赔要多久？", "label": "finance_other"},
    ]
    report = run("eval", write(rows)).stdout
    for expected in (
        "5 messages, 2 of them for nobody",
        "read as nobody: finance_other (1)",
        "right agent answers: 66.7% (2/3)",
        "speaks where nobody should: 0.0% (0/2)",
        "cross-field question: 100.0% (1/1)",
        "rule      right 100.0% (1/1)",
        "keyword   right 75.0% (3/4)",
        "the model layer is unmeasured",
        "Misses: 1\nline 3: 询价区间怎么定\n    wanted legal, got pricing",
    ):
        assert expected in report


async def test_eval_measures_the_model_on_what_the_keywords_left_failures_included(monkeypatch):
    rows = [
        {"text": "折现率一般取多少？", "label": "pricing"},
        *[{"text": "这事儿靠谱不", "label": "legal"}] * 3,
    ]
    async with FakeModel().serving() as model:
        model.will_say({"agent": "legal"}, {"agent": "policy"}, "no idea")
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        report = (await asyncio.to_thread(run, "eval", write(rows), "--mention")).stdout
    assert len(model.requests) == 3
    assert re.search(r"model +right 33.3% \(1/3\).*target 95% within 3000 ms: missed", report)
    assert "unmeasured" not in report


@needs_shared
@pytest.mark.parametrize(
    ("name", "measure", "low", "high"),
    [
        ("reits/questions", "right agent ranked first", 0.96, 1),
        ("reits/questions", "right agent answers", 0.92, 1),
        ("reits/questions", "invites on a one-field question", 0, 0.05),
        ("reits/questions", "invites a right colleague on a cross-field question", 0.7, 1),
        ("reits/chatter", "speaks where nobody should", 0, 0.02),
        ("small_talk", "speaks where nobody should", 0, 0.001),
        ("other_finance", "speaks where nobody should", 0, 0.01),
    ],
)
def test_the_shipped_panel_meets_its_targets(name, measure, low, high):
    router = shipped_router().for_chat(ChatRules())
    messages, _ = measures.resolve_labels(read_labelled(SHARED / "eval" / f"{name}.jsonl"), router.roster)
    assert low <= measures.measures(measures.evaluate(messages, router))[measure].ratio <= high
