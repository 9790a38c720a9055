"""`yuanzhuo eval` on requests with known answers."""

import json

import pytest

from tests.support.model_server import Call, refusal
from yuanzhuo.cli.evaluate_answers import evaluate_answers, read_cases
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.errors import UserError

VAGUE = "这个园区估值怎么算？每年到手的钱是6000万上下，能收15年，要求回报7%"
INPUTS = {"cash_flow": "6000万", "years": "15", "rate": "7%"}


async def test_replies_are_counted_as_right_asked_wrong_or_failed(one_router, model, capsys):
    line = json.dumps({"say": [VAGUE], "tool": "dcf", "figures": [6000e4 * (1 - 1.07**-15) / 0.07]})
    model.will_say(Call("dcf", INPUTS), "如下。", "请问现金流是税后的吗？")
    model.will_say(Call("dcf", INPUTS | {"years": "7"}), "如下。", refusal("no", 401))
    settings = load_settings(llm=model.settings)
    await evaluate_answers(read_cases(f"{line}\n\n" * 4, "cases"), settings)
    report = capsys.readouterr().out
    for verdict in ("right", "asked", "wrong", "failed"):
        assert f"{verdict}: 1 (25.0%), 1 of them through the model" in report
    assert "wrong 3:" in report and not list(settings.data_dir.glob("*.db"))


async def test_a_figure_from_the_models_own_head_is_wrong(one_router, model, capsys):
    model.will_say("大概值6.2亿。")
    cases = read_cases(json.dumps({"say": [VAGUE], "figures": [546474840]}), "cases")
    await evaluate_answers(cases, load_settings(llm=model.settings))
    assert "wrong: 1 (100.0%)" in capsys.readouterr().out


def test_a_bad_line_is_named():
    with pytest.raises(UserError, match="cases, line 2: say"):
        read_cases('{"say": ["a"]}\n{"say": []}', "cases")
