"""`yuanzhuo panel new`."""

import asyncio

import pytest
from typer.testing import CliRunner

from tests.support.handbooks import BEES, LEAVE
from tests.support.model_server import Raw
from yuanzhuo.cli.panel import commands
from yuanzhuo.config.roster import load_roster
from yuanzhuo.core.errors import UserError
from yuanzhuo.routing.decision import ChatRules, Query
from yuanzhuo.routing.router import Router


@pytest.fixture
def documents(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/bees.md").write_text(BEES * 2, "utf-8")
    (tmp_path / "docs/leave.txt").write_text(LEAVE * 2, "gbk")
    return tmp_path / "docs"


def new(*arguments):
    return CliRunner().invoke(commands, ["panel", "new", *map(str, arguments)], catch_exceptions=False).output


def who(folder, text):
    return Router(load_roster(folder)).for_chat(ChatRules()).decide(Query(text)).agent


def test_with_no_model_it_makes_one_expert_and_says_so(tmp_path, documents):
    output = new(tmp_path / "farm", "蜂场助手：养蜂和休假", documents)
    assert "No model is set" in output
    assert "Warning" not in output
    assert [expert.name for expert in load_roster(tmp_path / "farm").experts] == ["蜂场助手"]
    assert who(tmp_path / "farm", "蜂王多久换一次") == "expert"


def test_with_nothing_to_learn_from_it_warns(tmp_path):
    assert "will be deaf" in new(tmp_path / "farm", "养蜂")


def test_a_mistake_writes_nothing(tmp_path, documents):
    with pytest.raises(UserError, match="exists already"):
        new(documents, "养蜂")
    with pytest.raises(UserError, match="does not exist"):
        new(tmp_path / "farm", "养蜂", tmp_path / "gone.md")
    with pytest.raises(UserError, match="description before"):
        new(tmp_path / "farm", documents)
    assert not (tmp_path / "farm").exists()


async def test_a_model_drafts_it_once_and_the_estimate_is_measured(tmp_path, documents, model, monkeypatch):
    for name, value in model.environment.items():
        monkeypatch.setenv(name, value)
    model.will_say(Raw({"error": {"message": "no"}}, 401))
    with pytest.raises(UserError, match="Nothing was written"):
        await asyncio.to_thread(new, tmp_path / "farm", "蜂场", documents)
    experts = [
        {"id": "bees", "name": "蜂农", "description": "养蜂", "documents": ["bees.md", "made-up.md"]},
        {"id": "story", "name": "人事", "description": "休假", "documents": ["leave.txt"]},
    ]
    model.will_say(
        {"subject": "蜂场", "experts": experts, "chatter": ["蜂箱搬完了", "谁去吃饭"]},
        {"examples": ["蜂王怎么换", "蜂螨怎么治", "何时摇蜜", "蜂箱朝哪放", "怎么分蜂"]},
        {"examples": ["年假几天", "病假怎么请", "婚假多长", "怎么补卡", "调休会过期吗"]},
    )
    output = await asyncio.to_thread(new, tmp_path / "farm", "蜂场", documents)
    assert "/10) of the examples" in output
    assert "(0/2) of its chatter" in output
    assert len(model.requests) == 4
    assert {p.id: p.documents for p in load_roster(tmp_path / "farm").experts} == {
        "bees": ("bees.md",),
        "story2": ("leave.txt",),
    }
    assert who(tmp_path / "farm", "陪产假有几天") == "story2"
