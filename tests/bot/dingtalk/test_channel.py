import io
import json
import zipfile

import pytest

from tests.support import bot_probes
from tests.support.dingtalk_server import BOT, MESSAGES, FakeDingTalk
from tests.support.running_bot import running_on, settled
from yuanzhuo.core.messages import Attachment
from yuanzhuo.storage.database import StorageUnavailableError

EXPIRED = {"sessionWebhookExpiredTime": 1}


async def test_a_ping_is_echoed_and_a_retired_connection_is_read_beside_its_successor(stage, dingtalk):
    async with running_on(stage) as bot:
        await stage.until(stage.connected)
        await dingtalk.sockets[0].send_str("[")
        ping = dingtalk.push("ping", {"opaque": "x"})
        dingtalk.push("disconnect", {"reason": "routine"})
        await stage.until(lambda: len(dingtalk.sockets) == 2)
        said = await stage.say("/echo 新", chat=stage.member)
        await stage.post_with("回声新")
        dingtalk.push(MESSAGES, said | {"msgId": "late", "text": {"content": "/echo 旧"}}, socket=0)
        await stage.post_with("回声旧")
        await dingtalk.sockets[0].close()
        await settled(stage, bot)
        assert (dingtalk.connections, stage.bot.health()) == (2, {"dingtalk": True})
        await dingtalk.drop()
        await stage.until(lambda: dingtalk.connections == 3)
    assert json.loads(dingtalk.acks[ping]["data"]) == {"opaque": "x"}


async def test_a_message_is_acknowledged_only_once_it_is_stored(stage, dingtalk):
    async with running_on(stage) as bot:
        store, tries = bot.intake.store, []

        async def unsteadily(*args, **options):
            tries.append(len(dingtalk.acks))
            if len(tries) < 3:
                raise StorageUnavailableError("locked")
            await store(*args, **options)

        bot.intake.store = unsteadily
        stage.say("/echo 一", chat=stage.member)
        await settled(stage, bot)
    assert (tries, stage.texts(stage.member)) == ([0, 0, 0], ["回声一"])


@pytest.mark.parametrize(
    "failure",
    [
        (400, {"code": "InvalidAuthentication"}),
        (400, {"code": "invalidParameter.token.invalid"}),
        (401, {}),
        (403, {"code": "Forbidden.AccessDenied.QpsLimitForAppkeyAndApi"}),
    ],
)
async def test_a_stale_token_and_a_rate_limit_lose_nothing(stage, dingtalk, failure):
    async with running_on(stage) as bot:
        dingtalk.failures.append(failure)
        stage.say("/echo 一", chat=stage.member, **EXPIRED)
        await settled(stage, bot)
    assert (stage.texts(stage.member), dingtalk.failures) == (["回声一"], [])


@pytest.mark.parametrize("failure", [(500, {}), (200, {"errcode": 130101})])
async def test_a_session_that_fails_or_is_limited_gives_way_to_the_robot_api(stage, dingtalk, failure):
    async with running_on(stage) as bot:
        dingtalk.failures.append(failure)
        stage.say("/echo 一", chat=stage.member)
        await settled(stage, bot)
    assert [(sent["by"], sent["text"]) for sent in dingtalk.sent] == [("user", "回声一")]


async def test_why_finds_the_question_behind_a_quoted_answer_or_a_colleagues_message(stage, dingtalk):
    async with running_on(stage) as bot:
        asked = await stage.say("抵押没解除怎么办")
        stage.say("你好", user=stage.admin)
        await settled(stage, bot)
        ours = {"msgId": "x", "senderId": BOT, "content": dingtalk.sent[0]["text"]}
        stage.say("/why", quote=ours)
        await stage.post_with("消息：抵押没解除怎么办")
        hers = {"msgId": asked["msgId"], "senderId": asked["senderId"], "content": "抵押没解除怎么办"}
        stage.say("/ignore", user=stage.admin, quote=hers)
        await stage.post_with("已忽略 Ann")


async def test_refused_markdown_goes_as_text_and_refused_text_is_owned_up_to(stage, dingtalk, model):
    model.default = "**先解押**"
    async with running_on(stage, llm=model.settings) as bot:
        for times in (1, 2):
            dingtalk.failures += [(400, {"code": "invalidParameter"})] * times
            stage.say("/ask 土地抵押没解除，会影响股权转让吗？", chat=stage.member, **EXPIRED)
            await settled(stage, bot)
    plain, notice = dingtalk.sent
    assert (plain["kind"], "先解押" in plain["text"]) == ("sampleText", True)
    assert "invalidParameter" in notice["text"]


async def test_a_spent_quota_is_told_once_and_is_no_message(stage):
    async with running_on(stage) as bot:
        for _ in range(2):
            stage.say("", errorCode=20001, text=None)
        await stage.post_with("额度已用完")
        await settled(stage, bot)
        assert (len(stage.posts), stage.bot.health()) == (1, {"dingtalk": False})
        stage.say("/echo 好了")
        await stage.post_with("回声好了")
        assert stage.bot.health() == {"dingtalk": True}


async def test_a_picture_goes_as_one_and_an_unlisted_type_in_a_zip(stage, dingtalk, monkeypatch):
    async def mine(turn, _):
        turn.say("附件", files=[Attachment("图.png", b"PNG"), Attachment("日程.ics", b"BEGIN")])

    bot_probes.add(monkeypatch, mine)
    async with running_on(stage) as bot:
        dingtalk.tokens.clear()
        stage.say("/mine")
        await settled(stage, bot)
    picture, (name, packed) = dingtalk.files_sent()
    assert (picture, dingtalk.sent[1]["kind"], name) == (("图.png", b"PNG"), "sampleImageMsg", "日程.ics.zip")
    assert zipfile.ZipFile(io.BytesIO(packed)).read("日程.ics") == b"BEGIN"


async def test_a_secret_that_cannot_reach_its_member_stays_out_of_the_group(stage, dingtalk):
    dingtalk.strangers.add("ann")
    async with running_on(stage):
        stage.say("/offer")
        await stage.post_with("请选")
        stage.say("#1")
        assert (await stage.post_with("没能私聊你")).chat == stage.group
    assert not any("42" in post.text for post in stage.posts)


async def test_with_a_base_set_no_other_host_is_called(stage, dingtalk):
    async with FakeDingTalk() as other, running_on(stage) as bot:
        other.sessions["1"], other.files, dingtalk.file_host = "ann", dingtalk.files, other.base
        stage.say("/echo 一", chat=stage.member, sessionWebhook=f"{other.base}/robot/sendBySession?session=1")
        stage.say("", chat=stage.member, msgtype="file", content=dingtalk.file("笔记.md", b"# a"))
        await settled(stage, bot)
    assert (other.sent, dingtalk.sent[0]["by"]) == ([], "user")
    assert "没能下载" in dingtalk.sent[1]["text"]


async def test_sends_keep_within_half_the_calls_that_a_second_allows(stage, dingtalk):
    async with running_on(stage) as bot:
        for number in range(12):
            stage.say("你好", chat=f"dingtalk:cid{number}")
        await settled(stage, bot)
    assert len(dingtalk.sent) == 12
    assert dingtalk.sent[-1]["at"] - dingtalk.sent[0]["at"] > 0.5
