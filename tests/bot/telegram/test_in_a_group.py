"""The whole bot against the loopback server: who is answered, and where."""

import asyncio
import time

import pytest

from tests.support import bot_api
from tests.support.bot_api import BOT, GROUP, MENTION, OWNER
from tests.support.running_bot import running_bot, settled
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Button
from yuanzhuo.handlers import features
from yuanzhuo.handlers.pipeline.admit import Visit
from yuanzhuo.handlers.turn.feature import Command, Feature
from yuanzhuo.storage import inbox
from yuanzhuo.storage.database import StorageUnavailableError

pytestmark = pytest.mark.usefixtures("one_router")

QUESTION = "产业园REITs的估值一般用什么折现率？"
OTHER, CHANNEL, OLD = GROUP - 1, GROUP - 2, -5


@pytest.fixture
def probes(monkeypatch):
    """Commands that show what a handler gets from Telegram."""

    async def rights(turn, _):
        turn.say(f"admin={await turn.rights.is_admin()} owner={turn.rights.is_owner()}")

    async def read(turn, _):
        turn.say((await turn.files.last(".txt")).data.decode())

    async def later(turn, seconds):
        turn.topic.schedule("ring", float(seconds) if seconds else None)

    async def ring(turn):
        turn.say("响了")

    async def job(turn, _):
        await turn.replies.progress("做到一半")
        await asyncio.sleep(0.5)
        turn.say("做完", buttons=[Button("悄悄话", "whisper")])

    async def whisper(turn, _):
        turn.replies.popup("只给你看")

    commands = tuple(Command(run.__name__, Text("-", "-"), run) for run in (rights, read, later, job))
    extra = Feature(commands, actions={"whisper": whisper}, timers={"ring": ring})
    shipped = list(features.shipped_features())
    monkeypatch.setattr(features, "shipped_features", lambda: [*shipped, extra])


async def test_topics_and_groups_have_separate_memories(server, model):
    async with running_bot(server, (GROUP, OTHER), llm=model.settings):
        first = await server.ask(GROUP, f"代号青鸟的{QUESTION}", topic=11)
        second = await server.ask(GROUP, QUESTION, topic=22)
        elsewhere = await server.ask(OTHER, QUESTION, message_thread_id=3)
        await server.ask(GROUP, QUESTION, topic=11)
    assert (first.topic, second.topic, elsewhere.topic) == (11, 22, None)
    assert ["青鸟" in prompt for prompt in model.prompts] == [True, False, False, True]


async def test_edits_bots_and_automatic_forwards_cost_nothing(server, model):
    async with running_bot(server, llm=model.settings) as bot:
        asked = server.say(GROUP, f"😀 {MENTION} {QUESTION}")
        answer = await server.answer_to(asked)
        server.push(edited_message=asked | {"text": f"{MENTION} 改了：{QUESTION}"})
        server.say(GROUP, QUESTION, user={"id": 5, "is_bot": True, "first_name": "别的"}, reply_to=answer)
        server.say(GROUP, QUESTION, user=777000, sender_chat={"id": CHANNEL}, is_automatic_forward=True)
        server.push(message={"chat": {"id": GROUP}, "text": ["not", "a", "message"]})
        await settled(server, bot)
        assert (len(server.sent), len(model.requests)) == (1, 1)
        await server.ask(GROUP, f"{MENTION} 你好")


async def test_rights(server, probes):
    server.statuses[GROUP, 2] = "creator"
    async with running_bot(server, (GROUP, 9)):
        asked = [server.say(GROUP, "/rights", user=user) for user in (7, 2, OWNER)]
        asked += [server.say_anonymously(GROUP, "/rights", sender_chat=chat) for chat in (GROUP, CHANNEL)]
        asked.append(server.say(9, "/rights"))
        assert [(await server.answer_to(message)).text for message in asked] == [
            f"admin={admin} owner={owner}"
            for admin, owner in [
                (False, False),
                (True, False),
                (True, True),
                (True, False),
                (False, False),
                (True, False),
            ]
        ]
        del server.statuses[GROUP, 2]
        server.fail("getChatMember", bot_api.SERVER_ERROR)
        assert "admin=False" in (await server.ask(GROUP, "/rights", user=2)).text


async def test_privacy_mode_is_explained_once_where_it_matters(server):
    server.privacy_mode = True
    server.statuses[OTHER, BOT["id"]] = "administrator"
    for _ in range(2):
        async with running_bot(server, (GROUP, OTHER, OLD)) as bot:
            server.add_bot(OLD)
            for chat in (GROUP, GROUP, OTHER, OWNER):
                assert (await server.ask(chat, f"/ask {QUESTION}")).text.startswith("【定价发行】")
            await settled(server, bot)
    assert sorted(sent.chat for sent in server.sent if "/setprivacy" in sent.text) == [GROUP, OLD]


@pytest.mark.parametrize("announced", [True, False])
async def test_a_supergroup_keeps_its_settings_permission_history_and_files(server, model, probes, announced):
    async with running_bot(server, (OLD,), llm=model.settings) as bot:
        await server.answer_to(server.upload(OLD, "备忘.txt", "文件内容".encode(), caption="/read"))
        await server.ask(OLD, "/blacklist add 收到啦", user=OWNER)
        model.delay = 0.3
        server.say(OLD, f"代号青鸟的{QUESTION}")
        await server.until(lambda: model.requests)
        server.migrate(OLD, GROUP, announce=announced)
        await server.until(lambda: server.sent_to(GROUP))  # the answer that was on its way
        await settled(server, bot)
        assert (await server.ask(GROUP, "/read")).text == "文件内容"
        assert "收到啦" in (await server.ask(GROUP, "/blacklist list", user=OWNER)).text
        await server.ask(GROUP, QUESTION)
    assert "青鸟" in model.prompts[-1]
    assert len(server.sent_to(GROUP)) == 4


async def test_a_channel_and_its_comments(server, probes):
    server.channels.add(CHANNEL)
    async with running_bot(server, (GROUP, CHANNEL)) as bot:
        server.say(CHANNEL, "大家周末愉快")
        answer = await server.ask(CHANNEL, QUESTION)
        await server.ask(CHANNEL, "谢谢", reply_to=answer)
        assert (await server.ask(CHANNEL, "/rights")).text == "admin=True owner=False"
        post = server.say(
            GROUP, QUESTION, user=777000, sender_chat={"id": CHANNEL}, is_automatic_forward=True
        )
        comment = await server.ask(GROUP, QUESTION, reply_to=post, message_thread_id=post["message_id"])
        offer = await server.ask(GROUP, "这个项目的土地抵押法律风险大吗，估值和分派率怎么看？", reply_to=post)
        server.press(offer)
        await settled(server, bot)
    assert (comment.topic, len(server.sent)) == (None, 6)
    assert server.sent[-1].reply_to == offer.message["message_id"]  # which keeps it among the comments


async def test_after_downtime_only_direct_requests_are_answered(server):
    hours_ago = int(time.time()) - 3 * 3600
    server.say(GROUP, QUESTION, date=hours_ago)
    direct = server.say(GROUP, f"{MENTION} {QUESTION}", date=hours_ago + 60)
    async with running_bot(server) as bot:
        await settled(server, bot)
    assert [sent.reply_to for sent in server.sent] == [direct["message_id"]]


async def test_a_slow_chat_keeps_its_order_and_holds_up_no_other(server, model):
    release = asyncio.Event()

    async def slow(_):
        await release.wait()
        return "慢"

    model.will_say(slow)
    async with running_bot(server, (GROUP, OTHER), llm=model.settings):
        asked = [server.say(GROUP, QUESTION, topic=4), server.say(GROUP, "/help")]
        await server.until(lambda: model.requests and server.called("sendChatAction"))
        await server.ask(OTHER, QUESTION)
        assert server.sent_to(GROUP) == []
        release.set()
        await server.answer_to(asked[1])
    assert [sent.reply_to for sent in server.sent_to(GROUP)] == [message["message_id"] for message in asked]
    assert server.called("sendChatAction")[0] == {
        "chat_id": GROUP,
        "message_thread_id": 4,
        "action": "typing",
    }


async def test_only_a_private_answer_is_streamed(server, model):
    model.default = "先说结论。" * 30
    async with running_bot(server, llm=model.settings):
        await server.ask(GROUP, QUESTION)
        answer = await server.ask(OWNER, QUESTION)
    [draft] = server.called("sendMessageDraft")
    assert draft["chat_id"] == OWNER
    assert "先说结论" in draft["text"]
    assert answer.text.startswith(draft["text"])


async def test_progress_then_a_button_pressed_twice_and_forged(server, probes):
    async with running_bot(server):
        done = await server.ask(GROUP, "/job")
        presses = [server.press(done), server.press(done), server.press(done, data="forged")]
        await server.until(lambda: len(server.answers) == 3 and server.called("deleteMessage"))
    assert [server.answers[press] for press in presses] == ["只给你看", "", ""]
    assert [sent.text for sent in server.sent] == ["做到一半", "做完"]
    assert server.called("deleteMessage")[0]["message_id"] == server.sent[0].message["message_id"]


async def test_a_file_that_cannot_be_fetched_gets_the_reason(server, probes):
    async with running_bot(server):
        large = server.upload(GROUP, "大.txt", bytes(21 << 20), caption="/read")
        assert "20 MB" in (await server.answer_to(large)).text
        server.fail("download", bot_api.SERVER_ERROR)
        assert (await server.answer_to(server.upload(GROUP, "小.txt", b"ok", caption="/read"))).text == "ok"


async def test_a_timer_fires_once_in_its_topic(server, probes):
    async with running_bot(server) as bot:
        server.say(GROUP, "/later 0", topic=3)
        await server.until(lambda: server.sent)
        await asyncio.sleep(1.2)
        await settled(server, bot)
    assert [(sent.text, sent.topic) for sent in server.sent] == [("响了", 3)]


async def test_a_message_that_crashes_the_panel_blocks_nothing(server, monkeypatch):
    judge = Visit.judge

    def fragile(visit, incoming):
        assert "毒" not in incoming.text
        return judge(visit, incoming)

    monkeypatch.setattr(Visit, "judge", fragile)
    texts = ("哈哈", f"{MENTION} 你好", "毒", f"{MENTION} 毒", "好的", "/help")
    asked = [server.say(GROUP, text, user=10 + number) for number, text in enumerate(texts)]
    async with running_bot(server) as bot:
        await settled(server, bot)
        assert bot.counters.turns_failed == 2
    assert [len(server.answers_to(message)) for message in asked] == [0, 1, 0, 1, 0, 1]
    assert "出错" in server.answers_to(asked[3])[0].text


async def test_a_storage_outage_costs_no_second_model_call(server, model, monkeypatch):
    mark_handled, outages = inbox.mark_handled, [1, 2]

    async def flaky(*args):
        if outages and outages.pop():
            raise StorageUnavailableError("database is locked")
        await mark_handled(*args)

    monkeypatch.setattr(inbox, "mark_handled", flaky)
    async with running_bot(server, llm=model.settings):
        await server.ask(GROUP, QUESTION)
    assert (len(server.sent), len(model.requests), outages) == (1, 1, [])


async def test_the_proxy_carries_telegram_and_not_the_model(server, model):
    tunnels = []

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def connect(reader, writer):
        tunnels.append(target := (await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", int(target.split(":")[1]))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer), return_exceptions=True)

    async with await asyncio.start_server(connect, "127.0.0.1", 0) as proxy:
        address = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        async with running_bot(server, telegram={"proxy": address}, llm=model.settings):
            await server.ask(GROUP, QUESTION)
    assert set(tunnels) == {server.base.removeprefix("http://")}
    assert len(model.requests) == 1
