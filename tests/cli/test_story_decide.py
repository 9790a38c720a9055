import json

import pytest
from typer.testing import CliRunner

from yuanzhuo.cli.story import story
from yuanzhuo.core.errors import UserError

SCORES = {"novelty": 0.4, "coverage": 0.3, "continuity": 0.7, "conflict": 0.4, "cost": 0.5, "risk": 0.2}
VECTOR = {"scores": SCORES, "active": True, "needs_discussion": False}


def decide(text):
    result = CliRunner().invoke(story, [], input=text, catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


def with_score(**changes):
    return json.dumps({"scores": SCORES | changes})


def test_one_answer_for_each_line():
    vectors = [VECTOR, VECTOR | {"active": False}, VECTOR | {"active": False, "needs_discussion": True}]
    answers = decide("\n\n".join(map(json.dumps, vectors)))
    assert [answer["action"] for answer in answers] == ["continue", "silent", "discuss"]
    assert answers[0] == {
        "action": "continue",
        "reason": "continue: Continuity 0.70 ≥ 0.70, the story is active",
    }


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(VECTOR, indent=2),
        json.dumps([VECTOR]),
        "\ufeff" + json.dumps(VECTOR, indent=2).replace("\n", "\r\n"),
        json.dumps({"Scores": {name.title(): value for name, value in SCORES.items()}}),
        with_score(continuity=0.2 + 0.5 - 1e-16),
    ],
)
def test_other_spellings_of_one_vector(text):
    assert decide(text) == decide(json.dumps(VECTOR))


def test_the_hosts_thresholds_apply(monkeypatch):
    monkeypatch.setenv("YUANZHUO_STORY__CONTINUITY", "0.8")
    assert decide(json.dumps(VECTOR))[0]["action"] == "silent"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no input"),
        ("hello", "line 1: not valid JSON"),
        (json.dumps(VECTOR) + "\n[1]", "line 2: expected an object"),
        ('{"scores": {', "not closed"),
        ('{"scores": {"novelty": 1}}', "scores.coverage: Field required"),
        ('{"scores": 3}', "scores: Input should be an object"),
        (with_score(risk=70), "scores.risk: .* less than or equal to 1"),
        (with_score(risk=True), "scores.risk: .* number"),
        (with_score(risk=float("nan")), "scores.risk"),
        (json.dumps(VECTOR | {"needs_discusion": True}), "needs_discusion"),
        pytest.param("[" * 15_000, "nested|not closed", id="deep"),
        pytest.param("[" * 50_000, "20,000 characters", id="long"),
        (b"\xff\xfe{\x00", "UTF-8"),
    ],
)
def test_bad_input_names_the_line_and_the_cause(text, message):
    with pytest.raises(UserError, match=message):
        decide(text)
