import asyncio
import time

import pytest

from tests.support.feishu_server import DROPPED_AFTER
from tests.support.running_bot import running_on, settled
from yuanzhuo.bot.channel import Envelope, Unreachable
from yuanzhuo.cli.platform_checks import platform_findings
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment, ChatKey, Reply
from yuanzhuo.storage import inbox
from yuanzhuo.storage.database import StorageUnavailableError

QUESTION = "土地抵押没解除，会影响股权转让吗？"


def prompts(model):
    return "\n".join(str(request) for request in model.requests)


@pytest.fixture
async def channel(stage):
    opened = stage.channel(load_settings(**stage.sections))
    yield opened
    await opened.aclose()


async def test_an_unaddressed_question_in_many_frames_is_answered_as_a_reply(stage, feishu):
    feishu.part = 50
    async with running_on(stage):
        asked = stage.say(QUESTION, mention=False)
        assert (await stage.post_with("法务风控")).raw["parent_id"] == asked


async def test_a_message_that_cannot_be_stored_is_not_acknowledged(stage, feishu, monkeypatch):
    add = inbox.add

    async def full_once(*_):
        monkeypatch.setattr(inbox, "add", add)
        raise StorageUnavailableError("the disk is full")

    async with running_on(stage) as bot:
        await stage.until(lambda: feishu.sockets)
        monkeypatch.setattr(inbox, "add", full_once)
        stage.say("/echo 再来")
        await settled(stage, bot)
    assert ([code for _, code in feishu.deliveries], stage.texts()) == ([500, 200], ["回声再来"])


async def test_nonsense_and_a_dropped_socket_stop_nothing(stage, feishu):
    async with running_on(stage):
        await stage.until(lambda: feishu.pings)
        await feishu.sockets[0].send_bytes(b"\xff\xff")
        assert await feishu.push("im.message.receive_v1", {"message": {}}) == {"code": 200}
        await feishu.drop()
        stage.say({"text": None}, mention=False)
        stage.say("/echo 还在")
        await stage.post_with("回声还在")


async def test_replies_and_timers_stay_in_their_thread(stage):
    async with running_on(stage):
        stage.say("/alarm", thread_id="omt_1")
        stage.say("/attach", thread_id="omt_1")
        await stage.until(lambda: len(stage.posts) == 3)
    assert {(post.raw["thread_id"], post.raw["reply_in_thread"]) for post in stage.posts} == {("omt_1", True)}


async def test_after_a_restart_the_way_into_a_thread_is_looked_up(stage, feishu, channel):
    feishu.read_all = False
    stage.say("早", mention=False, thread_id="omt_1")
    [part] = channel.render(Reply(ChatKey(stage.group, "omt_1"), "时间到"), "")
    await channel.send(part, Envelope(stage.group, "k" * 32))
    assert feishu.sent[0]["thread_id"] == "omt_1"


async def test_the_model_gets_names_and_quotes_but_nothing_that_was_recalled(stage, feishu, model):
    feishu.page = 1
    async with running_on(stage, llm=model.settings) as bot:
        recalled = stage.say("我的密语是芝麻", mention=False)
        quoted = stage.say("围墙是紫色的", mention=False, user="ou_zhaomin")
        await settled(stage, bot)
        feishu.recall(recalled)
        stage.say(QUESTION, parent_id=quoted)
        await stage.post_with("法务风控")
    assert ("zhaomin" in prompts(model), "紫色" in prompts(model)) == (True, True)
    assert "芝麻" not in prompts(model)


async def test_a_message_that_comes_after_its_recall_is_not_handled(stage, feishu):
    async with running_on(stage) as bot:
        await feishu.push("im.message.recalled_v1", {"message_id": "om_late", "chat_id": "oc_deal"})
        stage.say("/echo 撤回了", message_id="om_late")
        await settled(stage, bot)
    assert stage.posts == []


@pytest.mark.parametrize("absent", [set(), {"message", "members", "scopes", "chat", "thread"}])
async def test_a_reply_to_the_bot_is_addressed_even_with_no_lookups(stage, feishu, absent):
    feishu.absent = absent
    async with running_on(stage):
        stage.say("/echo 甲")
        post = await stage.post_with("回声甲")
    async with running_on(stage):
        stage.say("谢谢", mention=False, parent_id=post.raw["message_id"])
        await stage.post_with("不客气")


@pytest.mark.parametrize(
    ("read_all", "absent", "notices"), [(False, set(), 1), (True, set(), 0), (False, {"scopes"}, 1)]
)
async def test_the_missing_scope_is_named_once(stage, feishu, read_all, absent, notices):
    feishu.read_all, feishu.absent = read_all, absent
    async with running_on(stage) as bot:
        for _ in range(4):
            stage.say("/echo 喂")
        await settled(stage, bot)
    assert feishu.text("oc_deal").count("im:message.group_msg") == notices


@pytest.mark.parametrize(
    ("failure", "said"),
    [
        ((99991400, 429, {"x-ogw-ratelimit-reset": "1"}), "回声甲"),
        ((230020,), "回声甲"),
        ((230011,), "回声甲"),
        ((230025,), "回声甲"),
        (DROPPED_AFTER, "回声甲"),
        ((230022,), "拦下"),
        ((230028,), "手机号"),
        ((230002,), None),
        ((230035,), None),
    ],
)
async def test_each_refusal_has_its_recovery(stage, feishu, failure, said):
    async with running_on(stage):
        feishu.failures.append(failure)
        began = time.monotonic()
        stage.say("/echo 甲")
        stage.say("/echo 乙")
        last = await stage.post_with("回声乙")
    assert [said in text for text in stage.texts()[:-1]] == ([True] if said else [])
    assert failure[0] not in (99991400, 230020) or last.raw["at"] - began >= 1


async def test_a_spent_quota_holds_the_reply_and_the_owner_is_told(stage, feishu, caplog):
    async with running_on(stage):
        feishu.fail(99991403, 429)
        stage.say("/echo 甲")
        assert (await stage.post_with("额度")).chat == "feishu:ou_host"
    assert (stage.texts(), "quota" in caplog.text) == (["回声甲"], True)


async def test_a_burst_keeps_to_five_a_second(stage, feishu):
    async with running_on(stage):
        for number in range(8):
            stage.say(f"/echo {number}")
        await stage.post_with("回声7")
    assert feishu.rate_breaches() == 0


async def test_a_picture_goes_as_one_and_an_empty_file_is_named(stage, feishu, channel):
    files = (Attachment("图.png", b"\x89PNG"), Attachment("空.txt", b""))
    for index, part in enumerate(channel.render(Reply(ChatKey(stage.group), "", files=files), "")):
        await channel.send(part, Envelope(stage.group, str(index) * 32))
    picture, notice = stage.posts
    assert (picture.raw["msg_type"], picture.file[1], "空.txt" in notice.text) == ("image", b"\x89PNG", True)


async def test_a_late_popup_goes_privately_or_else_the_group_hears_only_that(stage, feishu, channel):
    card = feishu.say("oc_deal", "请选")
    await channel.popup(f"ev_1 ou_ann {card}", "底价是 42")
    feishu.fail(230013)
    await channel.popup(f"ev_2 ou_bo {card}", "底价是 43")
    assert stage.texts(stage.member) == ["底价是 42"]
    assert ["没能私聊" in text and "43" not in text for text in stage.texts()] == [True]


async def test_a_line_of_progress_is_edited_and_removed(stage, feishu, channel):
    first, second = (channel.render(Reply(ChatKey(stage.group), text), "")[0] for text in ("一半", "快好了"))
    line = await channel.send(first, Envelope(stage.group, "k" * 32))
    await channel.edit(stage.group, line, second)
    assert stage.texts() == ["快好了"]
    await channel.delete(stage.group, line)
    assert stage.texts() == []


async def test_a_silent_connection_is_given_up_for_a_new_one(stage, feishu):
    class Inlet:
        def report(self, well):
            async def swallowed(_):
                pass

            feishu.sockets[0].send_bytes = swallowed

    settings = load_settings(delivery={"hang_seconds": 0.5}, **stage.sections)
    impatient = stage.channel(settings)
    with pytest.raises(Unreachable, match="Timeout"):
        await asyncio.wait_for(impatient.receive(Inlet()), 20)
    assert impatient.health() == {"feishu": False}
    await impatient.aclose()


async def test_a_wrong_secret_is_named_and_not_shown(stage):
    stage.sections["feishu"]["app_secret"] = "hunter2"
    with pytest.raises(UserError, match="APP_SECRET") as raised:
        async with running_on(stage):
            pass
    assert "hunter2" not in str(raised.value)


async def test_doctor_checks_credentials_scopes_and_the_connection(stage, feishu):
    async def examined():
        found = platform_findings(load_settings(**stage.sections))
        return [f"{verdict} {subject}: {detail}" async for verdict, subject, detail in found]

    assert [line.split(":")[0] for line in await examined()] == [
        f"ok feishu {subject}" for subject in ("credentials", "scopes", "connection")
    ]
    feishu.read_all, feishu.absent = False, {"socket"}
    _, scopes, connection = await examined()
    assert ("grant im:message.group_msg" in scopes, connection[:4]) == (True, "FAIL")
    stage.sections["feishu"] |= {"owners": "oc_mine", "allowed_chats": "ou_me"}
    _, chats, owners, *_ = await examined()
    assert ("ou_me is a member" in chats, "oc_mine is nobody" in owners) == (True, True)
    stage.sections["feishu"]["app_secret"] = "wrong"
    assert (await examined())[0].startswith("FAIL feishu credentials")
