import asyncio
import time

import pytest

from tests.support import bot_api
from tests.support.bot_api import GROUP
from yuanzhuo.bot.runtime.connections import Connections
from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.bot.runtime.sender import Sender
from yuanzhuo.bot.telegram.channel import Telegram
from yuanzhuo.config.delivery import DeliverySettings
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.messages import Attachment, Button, ChatKey, Reply
from yuanzhuo.storage import outbox
from yuanzhuo.storage.database import StorageUnavailableError

UNPACED = DeliverySettings(chat_per_second=1000, group_per_minute=1000, bot_per_second=1000)
THREE_PARTS = "\n\n".join(letter * 3000 for letter in "甲乙丙")


class Post:
    def __init__(self, client, database):
        self.client, self.database = client, database
        self.counters, self.migrations, self.senders = Counters(), [], []

    async def queue(self, text, chat=GROUP, topic="", kind="message", origin="1", **fields):
        async with self.database.write() as connection:
            reply = Reply(ChatKey(str(chat), topic), text, **fields)
            await outbox.enqueue(connection, [outbox.Outgoing(reply, origin, kind)], time.time())

    async def start(self, settings=UNPACED):
        async def moved(old, new):
            self.migrations.append((old, new))

        connections = Connections([Telegram(self.client, load_settings(delivery=settings.model_dump()))])
        async with connections.connecting(asyncio.Event()):
            self.senders.append(sender := Sender(connections, self.database, self.counters, moved))
        await sender.resume()
        await sender.sweep()
        return sender

    async def send_all(self, settings=UNPACED):
        await (await self.start(settings)).messages.idle()
        assert await outbox.waiting_chats(self.database) == []


@pytest.fixture
async def post(client, database):
    yield (post := Post(client, database))
    for sender in post.senders:
        await sender.messages.cancel()
        await sender.popups.cancel()


def initials(server):
    return "".join(sent.text[0] for sent in server.sent)


async def test_a_429_half_way_delays_only_that_chat_and_repeats_nothing(server, post):
    server.fail("sendMessage", bot_api.too_many_requests(1), after=1, chat=GROUP)
    await post.queue(THREE_PARTS)
    sender = await post.start()
    await server.until(lambda: len(server.called("sendMessage")) == 2)
    await post.queue("别", chat=7)
    await sender.sweep()
    await sender.messages.idle()
    assert initials(server) == "甲别乙丙"
    assert server.sent[2].at - server.sent[0].at >= 1


async def test_a_restart_half_way_delivers_the_rest_once(server, post):
    server.fail("sendMessage", bot_api.HANG, after=1)
    await post.queue(THREE_PARTS)
    sender = await post.start()
    await server.until(lambda: len(server.called("sendMessage")) == 2)
    await sender.messages.cancel()
    await post.send_all()
    assert initials(server) == "甲乙丙"


async def test_failures_on_the_way_keep_a_chats_order(server, post, caplog):
    for after, fault in enumerate((bot_api.SERVER_ERROR, bot_api.BAD_GATEWAY, bot_api.DROPPED)):
        server.fail("sendMessage", fault, after=after)
    for text in "一二三四五":
        await post.queue(text)
    await post.send_all()
    assert initials(server) == "一二三四五"
    assert post.counters.send_retries == 3
    assert bot_api.TOKEN.partition(":")[2] not in caplog.text


async def test_a_database_outage_after_a_send_does_not_send_it_again(server, post, monkeypatch):
    async def full_disk(*args, **kwargs):
        monkeypatch.undo()
        raise StorageUnavailableError("database or disk is full")

    await post.queue("一")
    monkeypatch.setattr(outbox, "part_sent", full_disk)
    await post.send_all()
    assert initials(server) == "一"


async def test_after_an_entity_error_the_text_goes_once_more_plain(server, post):
    server.fail("sendMessage", bot_api.BAD_ENTITIES)
    await post.queue("**结论：**可以", markdown=True)
    await post.send_all()
    assert [(sent.text, sent.entities) for sent in server.sent] == [("结论：可以", [])]


async def test_a_reply_outlives_its_topic_and_its_question(server, post):
    server.fail("sendMessage", bot_api.bad_request("message to be replied not found"))
    await post.queue("答", topic="99", reply_to="5")
    await post.send_all()
    assert [(sent.text, sent.topic, sent.reply_to) for sent in server.sent] == [("答", None, None)]


async def test_a_refused_picture_goes_as_a_file_and_a_refused_file_is_named(server, post):
    server.fail("sendPhoto", bot_api.bad_request("PHOTO_INVALID_DIMENSIONS"), after=1)
    server.fail("sendDocument", bot_api.Fault(413, "Request Entity Too Large"), after=1)
    files = tuple(Attachment(name, b"\x89\xff") for name in ("图.png", "长图.png", "表.xlsx"))
    await post.queue("", files=files, buttons=(Button("好", "ok", token="t"),))
    await post.send_all()
    assert [(sent.method, sent.file) for sent in server.sent[:2]] == [
        ("sendPhoto", ("图.png", b"\x89\xff")),
        ("sendDocument", ("长图.png", b"\x89\xff")),
    ]
    assert "表.xlsx" in server.sent[2].text
    assert server.sent[2].buttons == {"好": "t"}


@pytest.mark.parametrize("fault", [bot_api.BLOCKED, bot_api.bad_request("chat not found")])
async def test_what_can_never_be_sent_is_dropped_and_blocks_nothing(server, post, fault):
    server.fail("sendMessage", fault)
    await post.queue(THREE_PARTS)
    await post.queue("后")
    await post.send_all()
    assert (initials(server), post.counters.replies_dropped) == ("后", 1)


async def test_replies_follow_a_group_that_has_become_a_supergroup(server, post):
    server.migrate(-5, GROUP, announce=False)
    for text in "一二":
        await post.queue(text, chat=-5, reply_to="3")
    await post.send_all()
    assert [(sent.chat, sent.text, sent.reply_to) for sent in server.sent] == [
        (GROUP, "一", None),
        (GROUP, "二", None),
    ]
    assert post.migrations == [("-5", str(GROUP))]


async def test_telegrams_rates_hold(server, post):
    await post.queue("先")
    for chat in (GROUP, *range(1, 36)):
        await post.queue("好", chat=chat)
    await post.send_all(DeliverySettings())
    assert (len(server.sent), server.rate_breaches()) == (37, [])


async def test_a_groups_minute_survives_a_restart_and_holds_back_no_pop_up(server, post):
    settings = UNPACED.model_copy(update={"group_per_minute": 2})
    for text in "一二":
        await post.queue(text)
    await post.send_all(settings)
    await post.queue("三")
    press = server.press(server.sent[0], data="x")
    await post.queue("过期的", kind="popup", origin="gone")
    await post.queue("长" * 300, kind="popup", origin=press)
    await post.start(settings)
    await server.until(lambda: server.answers)
    await asyncio.sleep(0.1)
    assert (initials(server), server.answers) == ("一二", {press: "长" * 199 + "…"})
