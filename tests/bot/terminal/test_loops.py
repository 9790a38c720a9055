import json

from yuanzhuo.app import open_panel
from yuanzhuo.bot.terminal import loops
from yuanzhuo.bot.terminal.platform import Terminal
from yuanzhuo.config.settings import load_settings


async def test_a_due_reminder_comes_once_with_an_answer_in_its_chat(
    one_router, probe_commands, monkeypatch, capsys
):
    async def lines():
        for chat, text in (("a", "/alarm"), ("b", "/echo 一"), ("a", "/echo 二"), ("a", "/echo 三")):
            yield json.dumps({"chat": chat, "text": text})

    monkeypatch.setattr(loops, "_lines", lines)
    async with open_panel(load_settings()) as panel:
        monkeypatch.setattr(panel.services.catalog, "urgent_timers", {"alarm"})
        await loops.serve_json(Terminal(panel))
    said = [
        [reply["text"] for reply in json.loads(line)["replies"]]
        for line in capsys.readouterr().out.splitlines()
    ]
    assert said == [["时间到"], ["回声一"], ["回声二"], ["回声三"]]
