"""A panel for another field is a folder of profiles, and no code."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.group import Group
from yuanzhuo.config.roster import load_roster
from yuanzhuo.core.errors import UserError
from yuanzhuo.handlers.features import features_of, shipped_features

PANEL = Path(__file__).parents[1] / "examples" / "software-team"
ROUTES = {
    "用户表的慢查询该怎么优化？": ["database"],
    "How do I find the cause of a deadlock?": ["database"],
    "部署到一半失败了，应该怎么回滚？": ["delivery"],
    "登录令牌应该怎么加密保存？": ["security"],
    "数据库的账号发你微信了": [],
    "周末去哪玩？": [],
    "划拨土地上的资产能发REITs吗？": [],
}


async def test_the_example_panel_routes_its_own_field(monkeypatch):
    monkeypatch.setenv("YUANZHUO_PANEL_DIR", str(PANEL))
    async with Group() as group:
        found = {text: (await group.send(text, user=str(10 + n))).agents for n, text in enumerate(ROUTES)}
        plan = await group.send("/plan 先加索引，再灰度部署")
    assert found == ROUTES
    assert "加索引 → 数据库" in plan.text and "灰度部署 → 发布运维" in plan.text


async def test_a_file_in_the_data_folder_adds_an_agent_to_a_panel(tmp_path):
    folder = tmp_path / "data" / "agents"
    folder.mkdir(parents=True)
    (folder / "mobile.yaml").write_text("id: mobile\nname: 移动端\ntriggers: [安卓, 闪退]\n", "utf-8")
    async with Group(panel_dir=PANEL) as group:
        assert (await group.send("安卓上启动就闪退，怎么排查？")).agents == ["mobile"]


def panel_with(tmp_path, features):
    folder = shutil.copytree(PANEL, tmp_path / "panel")
    path = folder / "panel.yaml"
    path.write_text(path.read_text("utf-8").replace("features: []", features), "utf-8")
    return folder


@pytest.mark.parametrize(
    ("features", "offered"), [("features: []", False), ("", False), ("features: [reits]", True)]
)
async def test_another_fields_help_offers_the_calculators_only_if_it_lists_them(tmp_path, features, offered):
    async with Group(panel_dir=panel_with(tmp_path, features)) as group:
        text = (await group.send("/help")).text
    assert ("/calc" in text) == offered and "/story" in text


def test_a_copy_of_the_reits_panel_that_lists_no_features_keeps_them():
    roster = load_roster()
    unlisted = replace(roster, panel=roster.panel.model_copy(update={"features": None}))
    assert features_of(unlisted) == features_of(roster) == shipped_features()


async def test_a_feature_that_does_not_exist_is_named(tmp_path):
    with pytest.raises(UserError, match=r"riets.*reits"):
        await Group(panel_dir=panel_with(tmp_path, "features: [riets]")).__aenter__()
