"""What WeCom and DingTalk owe alike."""

import html
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.bot.stages import dingtalk, wecom
from tests.support import bot_probes
from tests.support.running_bot import running_on, settled
from yuanzhuo.bot.common import simple_markdown
from yuanzhuo.cli.platform_checks import platform_findings
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.messages import Button, ChatKey, Reply
from yuanzhuo.storage.instance import sole_use_of

pytestmark = pytest.mark.usefixtures("one_router", "probe_commands")

HOSTILE = (
    "<@all> <@ann> @所有人 @all <font color=red>红</font> ![图](http://127.0.0.1/a) [点](dtmd://x) `<@all>`"
)
MARKS = [
    *"*_`~|<>[]()!#-+=\\&:. \n\t",
    "1. ",
    "7) ",
    "甲",
    "a",
    "a__b",
    "&amp;",
    "<b>",
    "(http://a)",
    "--- | ---",
]
SECRETS = {"wecom": "secret", "dingtalk": "client_secret"}
ADDRESSES = {"wecom": ("url", "ws://127.0.0.1:9"), "dingtalk": ("api_base", "http://127.0.0.1:9")}


@pytest.fixture(params=[wecom, dingtalk], ids=list(SECRETS))
async def stage(request):
    async with request.param.Stage() as opened:
        yield opened


def texts(stage, text, markdown):
    parts = stage.channel(load_settings(**stage.sections)).render(
        Reply(ChatKey(""), text, markdown=markdown), ""
    )
    return [(method, params.get("content") or {"text": params["text"]}) for method, params in parts]


@pytest.mark.parametrize("markdown", [False, True])
async def test_no_text_mentions_anybody_or_becomes_a_tag(stage, markdown):
    [(method, content)] = texts(stage, f"{HOSTILE}\n\n| a | b |\n|-|-|\n| {HOSTILE} | c |", markdown)
    assert not re.search("<@|@all|@所有人", "".join(content.values()))
    if method == "markdown":
        assert not re.search(r"<font|!\[|\]\(dtmd", content["text"])


@pytest.mark.parametrize("markdown", [False, True])
async def test_a_long_text_is_cut_to_the_platforms_bytes_and_loses_nothing(stage, markdown):
    contents = [content for _, content in texts(stage, '𠮷"*a' * 9000, markdown)]
    assert "".join(each.get("text") or each["content"] for each in contents).count("𠮷") == 9000
    if stage.name == "wecom":
        assert max(len(each["text"].encode()) for each in contents) <= 20480
    else:
        assert max(len(json.dumps(each, ensure_ascii=False).encode()) for each in contents) <= 15000


@given(st.lists(st.sampled_from(MARKS), max_size=25).map("".join))
def test_plain_text_shows_as_it_was_written(text):
    written = "\n\n".join(simple_markdown.messages(text, markdown=False, most=1000, size=len))
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(written)
    shown = html.unescape(re.sub(r"</?p>|<br />", "", page))
    assert re.sub(r"[\s\u200b]", "", shown) == re.sub(r"\s", "", text)


@pytest.mark.parametrize("fault", ["key", "outage"])
async def test_a_wrong_key_or_an_outage_stops_no_other_channel(stage, fault, caplog):
    name, value = (SECRETS[stage.name], "wrong") if fault == "key" else ADDRESSES[stage.name]
    stage.sections[stage.name][name] = value
    async with (dingtalk if stage.name == "wecom" else wecom).Stage() as other, running_on(stage, other):
        logged = f"{stage.name} has stopped" if fault == "key" else f"{stage.name} is down"
        await other.until(lambda: logged in caplog.text)
        other.say("/echo 一")
        await other.post_with("回声一")
    assert f"YUANZHUO_{stage.name.upper()}__" in caplog.text


async def test_doctor_checks_the_credentials_and_leaves_a_running_bot_alone(stage):
    async def verdicts(**changed):
        settings = load_settings(**{stage.name: stage.sections[stage.name] | changed})
        return {subject.split()[1]: verdict async for verdict, subject, _ in platform_findings(settings)}

    assert await verdicts() == {"credentials": "ok", "connection": "ok"}
    assert (await verdicts(**{SECRETS[stage.name]: "wrong"}))["credentials"] == "FAIL"
    assert await verdicts(**dict([ADDRESSES[stage.name]]), owners="") == {"network": "FAIL", "owners": "warn"}
    with sole_use_of(load_settings().data_dir):
        assert sorted((await verdicts()).values()) == ["ok", "warn"]
    assert stage.server.connections == 1


async def test_a_bare_mention_hands_over_the_file_or_the_question_that_it_quotes(stage):
    question = "土地抵押没解除，会影响股权转让吗？"
    async with running_on(stage):
        stage.say("", file=("笔记.md", "青鸟项目的围墙是紫色的。".encode()))
        await stage.post_with("笔记.md 已加入资料库")
        stage.say("", quote={"msgtype": "text", "text": {"content": question}, "content": question})
        await stage.post_with("【法务风控】")


async def test_an_offer_that_is_also_the_number_of_a_choice_is_asked_about(stage, monkeypatch):
    async def mine(turn, _):
        turn.say("请选", buttons=[Button("接受", "deal"), Button("报价 2.5", "whisper")])

    bot_probes.add(monkeypatch, mine)
    async with running_on(stage) as bot:
        for words in ("/mine", "1"):
            stage.say(words, chat=stage.member)
            await settled(stage, bot)
        assert stage.posts[-1].text.startswith("“1”是选项 [1] 接受")
        stage.say("#1", chat=stage.member)
        await stage.post_with("已成交")


async def test_a_refusal_is_no_secret_so_the_group_has_it_if_the_member_cannot(stage):
    stage.server.heard, stage.server.strangers = set(), {"ann"}
    async with running_on(stage):
        stage.say("/settings", user=stage.admin)
        await stage.post_with("[1] 静音")
        stage.say("#1")
        assert (await stage.post_with("只有本群管理员")).chat == stage.group
