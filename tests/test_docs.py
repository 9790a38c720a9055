"""The docs' commands and examples are run, and their links and settings are checked."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from tests.support.group import OWNER
from yuanzhuo import cli
from yuanzhuo.config.settings import PREFIX, load_settings, variable_names

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8") for path in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
}
EVERYTHING = "\n".join(PAGES.values())


def blocks(kind):
    pattern = re.compile(rf"^```{kind}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return {path: found for path, text in PAGES.items() if (found := pattern.findall(text))}


def each_page_with(kind):
    """A page's blocks run in order, so a later one may build on an earlier."""
    found = blocks(kind)
    return pytest.mark.parametrize(
        "script", [*map("".join, found.values())], ids=[path.name for path in found]
    )


@each_page_with("console")
def test_commands_succeed(script):
    commands = re.findall(r"^\$ ((?:.*\\\n)*.*)", script, re.MULTILINE)
    assert commands
    program = f'set -eo pipefail; yuanzhuo() {{ "{sys.executable}" -m yuanzhuo "$@"; }}'
    Path("examples").symlink_to(ROOT / "examples")
    done = subprocess.run(
        ["bash", "-c", "\n".join([program, *commands])], capture_output=True, text=True, input=""
    )
    assert done.returncode == 0, done.stderr


@each_page_with("chat")
async def test_chats_go_as_shown(script, group):
    for exchange in re.split(r"^> ", script, flags=re.MULTILINE)[1:]:
        message, *expected = exchange.splitlines()
        said = await group.send(message, user=OWNER, private=True)
        assert said.replies, message
        assert "没有这个命令" not in said.text
        shown = "\n".join([said.text, *said.buttons])
        for piece in (piece.strip() for line in expected for piece in line.split("…")):
            assert piece in shown, message


def test_the_readmes_transcript_is_real():
    for [transcript] in blocks("transcript").values():
        typed = "\n".join(re.findall(r"^> (.*)", transcript, re.MULTILINE))
        command = [sys.executable, "-m", "yuanzhuo", "chat"]
        shown = subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout
        for piece in re.split(r"^> .*|…|\n", transcript, flags=re.MULTILINE):
            assert piece.strip() in shown
    assert len(blocks("transcript")) == 2


def test_the_toml_example_is_read():
    [example] = blocks("toml")[ROOT / "docs" / "settings.md"]
    Path("yuanzhuo.toml").write_text(example)
    assert load_settings().gate.min_confidence == 0.6
    [servers] = blocks("toml")[ROOT / "docs" / "mcp.md"]
    Path("yuanzhuo.toml").write_text(servers)
    assert load_settings().mcp_servers["archive"].tools == {"legal": ("find_contract",)}


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:)([\w./-]+)(?:#[^)]*)?\)", text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


def test_every_setting_is_documented_and_every_documented_one_exists():
    names = variable_names()
    for name in names:
        assert name.removeprefix(PREFIX).rpartition("__")[2].lower() in EVERYTHING.lower(), name
    for named in re.findall(rf"{PREFIX}(?!TEST_)[A-Z_]*[A-Z]\b", EVERYTHING):
        assert named in names or named.endswith("__NAME"), named


async def test_the_chinese_guides_name_every_command(group):
    guides = "".join(PAGES[ROOT / "docs" / "zh" / name] for name in ("members.md", "admins.md"))
    assert {command.name for command in group.panel.services.catalog.menu} <= set(
        re.findall(r"/(\w+)", guides)
    )


async def test_every_command_is_documented(group):
    for command in group.panel.services.catalog.menu:
        assert f"/{command.name}" in EVERYTHING
    commands = set(typer.main.get_command(cli.build()).commands)
    assert commands == set(re.findall(r"(?:[`$|] ?|^)yuanzhuo ([a-z][a-z-]+)", EVERYTHING, re.MULTILINE))
