import asyncio
import json

import pytest

from tests.support.console import BEARER, running_console
from tests.support.running_bot import settled
from yuanzhuo.bot.terminal.platform import Terminal
from yuanzhuo.console import changes
from yuanzhuo.core.messages import ChatKey, Incoming, Member
from yuanzhuo.storage import browsing
from yuanzhuo.storage.changes import Changes, commit
from yuanzhuo.storage.history import Line

pytestmark = pytest.mark.usefixtures("one_router")
MISSED = "这个地下车位怎么处理？"
LEGAL = "土地抵押没解除，会影响股权转让吗？"


async def test_each_change_is_logged_in_its_chat_and_says_nothing_there(telegram, database_url):
    async with running_console(telegram, database_url=database_url) as console:
        group = telegram.group
        telegram.say(MISSED, mention=False)
        await settled(telegram, console.bot.runtime)
        before = await console.get("/api/chats/one", chat=group)
        [missed], [member] = before["missed"], before["members"]
        for action, fields in [
            ("teach", {"number": missed["line"], "name": "legal"}),
            ("set", {"name": "gate.min_confidence", "value": "６０％"}),
            ("blacklist_add", {"value": "叨扰，借问"}),
            ("blacklist_remove", {"value": "借问"}),
            ("ignore", {"value": member["id"]}),
            ("disable", {"name": "policy"}),
            ("mute", {}),
            ("deny", {}),
        ]:
            assert (await console.change(group, action, **fields))["changed"], action
        after = await console.get("/api/chats/one", chat=group)
        assert (after["access"], after["muted"], after["missed"], after["messages"]) == (
            "denied",
            True,
            [],
            1,
        )
        assert (after["blacklist"][-1], after["members"][0]["ignored"]) == ("叨扰", True)
        assert [(s["name"], s["value"]) for s in after["settings"] if s["changed"]] == [
            ("gate.min_confidence", "0.6")
        ]
        assert [agent["id"] for agent in after["roster"] if not agent["enabled"]] == ["policy"]
        assert (len(after["decisions"]), telegram.posts) == (1, [])

        for action, fields in [("allow", {}), ("unmute", {}), ("unignore", {"value": member["id"]})]:
            assert (await console.change(group, action, **fields))["changed"], action
        telegram.say(MISSED, mention=False)
        await telegram.post_with("法务风控")
        telegram.say("/log")
        assert (await telegram.post_with("/teach legal")).text.count("控制台 Console") == 11
        assert (await console.change(group, "unteach", value=MISSED))["changed"]
        today = (await console.get("/api/overview"))["days"][-1]
        assert (today["messages"], today["answers"], today["silences"]) == (3, 2, 1)
        assert (await console.get("/api/chats"))["chats"][0]["last"]


async def test_a_bad_change_says_why_and_changes_nothing(console):
    await console.say("中午吃什么")
    refused = await console.change("web:one", "set", name="gate.min_confidence", value="7")
    assert (refused["changed"], "没有改动" in refused["said"]) == (False, True)
    await console.change("web:one", "set", 400, name="reset")
    await console.change("web:one", "deny", 400)
    await console.change("web:one", "story new", 400)
    await console.change("-5", "mute", 404)
    await console.say("早", "two")
    [other] = (await console.get("/api/chats/one", chat="web:two"))["decisions"]
    await console.change("web:one", "teach", 404, number=other["line"], name="legal")
    assert (await console.get("/api/chats/one", chat="web:one"))["log"] == []


async def test_a_chat_can_be_allowed_while_its_channel_is_not_served(console):
    assert (await console.change("feishu:oc_new", "allow"))["changed"]
    [listed] = (await console.get("/api/chats", q="ＯＣ_new"))["chats"]
    assert (listed["chat"], listed["access"]) == ("feishu:oc_new", "allowed")
    assert (await console.get("/api/chats", q="%"))["chats"] == []


async def test_a_change_waits_behind_the_turn_under_way(telegram, model, monkeypatch):
    free = asyncio.Event()

    async def slow(_):
        await free.wait()
        return "会影响。"

    async with running_console(telegram, llm=model.settings) as console:
        await console.change(telegram.group, "allow")
        monkeypatch.setattr(changes, "WAIT_SECONDS", 0.1)
        model.default = slow
        telegram.say(LEGAL)
        await telegram.until(lambda: model.requests)
        assert (await console.change(telegram.group, "mute", 202))["queued"]
        assert not (await console.get("/api/chats/one", chat=telegram.group))["muted"]
        free.set()
        await settled(telegram, console.bot.runtime)
        chat = await console.get("/api/chats/one", chat=telegram.group)
        assert chat["muted"]
        assert (await console.get("/api/overview"))["days"][-1]["tokens"] == chat["tokens"] > 0


async def test_conversations_and_counts_survive_a_restart_and_forgetting_reaches_them(database_url):
    async with running_console(database_url=database_url) as console:
        await console.say("中午吃什么", "lunch")
        before = await console.say(LEGAL)
    async with running_console(database_url=database_url) as console:
        assert await console.posts() == before
        assert before[0]["judged"]["why"]["agent"] == "legal"
        await console.say("晚上吃什么", "lunch")
        listed = (await console.get("/api/conversations"))["conversations"]
        assert [each["title"] for each in listed] == ["中午吃什么", LEGAL]
        assert (await console.get("/api/overview"))["days"][-1]["silences"] == 2
        assert LEGAL not in json.dumps(await console.say("/forget"), ensure_ascii=False)
        await console.change("web:lunch", "forget")
        assert await console.posts("lunch") == []
        assert [each["id"] for each in (await console.get("/api/conversations"))["conversations"]] == ["one"]


async def test_a_conversations_upload_is_its_own_and_can_be_removed(console):
    await console.say("/library add", file=("../../笔记.md", "# 青鸟\n\n青鸟项目的围墙是紫色的。".encode()))
    assert await console.get("/api/library/search", q="青鸟项目的围墙") == []
    [hit] = await console.get("/api/library/search", q="青鸟项目的围墙", chat="web:one")
    assert hit["file"] == "笔记.md"
    await console.json("GET", f"/api/library/{hit['document']}", 400)
    assert (await console.change("web:one", "remove_document", number=hit["document"]))["changed"]
    assert await console.get("/api/library/search", q="青鸟项目的围墙", chat="web:one") == []


async def test_a_conversations_fund_figures_are_its_own(console):
    await console.say("/library add", file=("价格.csv", "代码,日期,收盘价\n180101,2024-01-31,9.5\n".encode()))
    assert (await console.get("/api/funds"))["rows"] == []
    assert [row["code"] for row in (await console.get("/api/funds", chat="web:one"))["rows"]] == ["180101"]


async def test_english_pages_get_a_commands_answer_in_english(console):
    english = BEARER | {"Accept-Language": "en-GB"}
    await console.json("POST", "/api/conversations/one/messages", data={"text": "/log"}, headers=english)
    assert "Nothing has been changed" in json.dumps(await console.posts())
    muted = await console.json(
        "POST", "/api/chats/change", json={"chat": "web:one", "action": "mute"}, headers=english
    )
    assert "muted" in muted["said"]


async def test_a_chats_lines_come_newest_first_across_its_topics(database):
    lines = [Line("bac"[n % 3], str(n), "7", "", "", None, str(n), "{}", True, n) for n in range(20)]
    for chat in ("-1", "-2"):
        await commit(database, chat, Changes(lines=lines), 0)
    found = await browsing.lines_of(database, "-1", 5)
    assert [(each.chat, each.line.text) for each in found] == [("-1", str(n)) for n in range(19, 14, -1)]


async def test_a_group_is_listed_and_found_by_its_latest_name(telegram, database_url):
    async with running_console(telegram, database_url=database_url) as console:
        for chat in (telegram.group, telegram.strange_group):
            telegram.say("中午吃什么", chat=chat, mention=False)
        await settled(telegram, console.bot.runtime)
        named = {each["title"]: each["access"] for each in (await console.get("/api/chats"))["chats"]}
        assert named == {f"群{telegram.group[1:]}": "allowed", f"群{telegram.strange_group[1:]}": "waiting"}

        renamed = Incoming(ChatKey(telegram.group), Member("7"), "晚上吃什么", title="青鸟（REITs）项目组")
        visit = await console.bot.runtime.panel.visit(telegram.group, Terminal(console.bot.runtime.panel))
        await visit.handle(renamed)
        await visit.close()
        [found] = (await console.get("/api/chats", q="（REITs）"))["chats"]
        assert (found["chat"], found["title"]) == (telegram.group, renamed.title)
        assert {row["title"] for row in (await console.get("/api/decisions"))["decisions"]} == {renamed.title}
