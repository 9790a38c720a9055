import asyncio
import os
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from tests.support import bot_probes
from tests.support.running_bot import running_on, settled
from yuanzhuo.bot.channel import Envelope
from yuanzhuo.bot.runtime import pacing
from yuanzhuo.bot.wecom import connection, files
from yuanzhuo.bot.wecom.channel import WeCom
from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.messages import Attachment, Button, ChatKey, Reply
from yuanzhuo.storage.database import StorageUnavailableError

NOTE = "青鸟 笔记.md", "# 青鸟\n\n青鸟项目的围墙是紫色的。".encode()
QUESTION = "/ask 土地抵押没解除，会影响股权转让吗？"


def watched(stage):
    """The messages as the runtime gets them."""
    seen, decode = [], stage.bot.decode
    stage.bot.decode = lambda payload: seen.append(decode(payload)) or seen[-1]
    return seen


async def test_a_file_behind_a_slow_turn_is_fetched_before_its_link_expires(stage, wecom, model):
    gate = asyncio.Event()

    async def slowly(_):
        await gate.wait()
        return "好"

    model.default = slowly
    async with running_on(stage, llm=model.settings):
        stage.say(QUESTION)
        stage.say("/library add", file=NOTE, user=stage.admin)
        stage.say("/library search 青鸟项目的围墙")
        await stage.acknowledged()
        wecom.links.clear()
        gate.set()
        assert "青鸟 笔记" in (await stage.post_with("紫色")).text


async def test_a_file_that_cannot_be_had_is_named_as_such(stage, wecom, monkeypatch):
    monkeypatch.setattr(files, "FILE_BYTES", 1000)
    expired, wrong_key, plain = (wecom.media(*NOTE) for _ in range(3))
    del wecom.links[next(iter(wecom.links))]
    wrong_key["file"]["aeskey"] = "short"
    plain["file"]["url"] = plain["file"]["url"].replace("http:", "ftp:")
    async with running_on(stage) as bot:
        for media in (
            expired,
            wrong_key,
            plain,
            wecom.media("大.md", b"x" * 2000),
            {"msgtype": "chatrecord"},
        ):
            stage.say("", chat=stage.member, **media)
        await settled(stage, bot)
    told = stage.texts(stage.member)
    assert ["没能下载" in text for text in told] == [True, True, True, False, False]
    assert ("文件太大" in told[3], "没有把这条消息的内容交给我" in told[4]) == (True, True)


async def test_voice_and_pictures_are_read(stage, wecom):
    words = {"msgtype": "text", "text": {"content": "@圆桌 看图"}}
    async with running_on(stage) as bot:
        seen = watched(stage)
        stage.say("", msgtype="voice", voice={"content": "/echo 语音"})
        stage.say("", msgtype="mixed", mixed={"msg_item": [words, wecom.media("a.png", b"PNG", "image")]})
        await stage.post_with("回声语音")
        await settled(stage, bot)
        _, picture = {message.message_id: message for message in seen}.values()
        assert (picture.text, picture.file.kind) == ("看图", "picture")
        assert await stage.bot.download(picture.file) == b"PNG"


async def test_a_quote_is_known_by_its_words_after_a_restart(stage, monkeypatch):
    quotes = []

    async def mine(turn, _):
        quotes.append((turn.incoming.quote, await turn.memory.subject()))

    bot_probes.add(monkeypatch, mine)
    async with running_on(stage) as bot:
        stage.say("抵押没解除怎么办")
        for member in (stage.member, stage.admin):
            stage.say("你好", user=member)
        await settled(stage, bot)
    shown = stage.posts[0].text.replace("\\", "").replace("  \n", "\n")
    async with running_on(stage) as bot:
        for words in (shown, "@圆桌 抵押没解除怎么办", "@圆桌 你好", "同事的话"):
            stage.say("/mine", quote={"msgtype": "text", "text": {"content": words}})
        await settled(stage, bot)
    (ours, answered), (question, asked), *unknown = quotes
    assert (ours.from_panel, ours.text[:6], answered.text) == (True, "【法务风控】", "抵押没解除怎么办")
    assert (question.text, question.sender.id, asked) == ("抵押没解除怎么办", stage.member, answered)
    assert [(quote.sender, quote.from_panel, line) for quote, line in unknown] == [(None, False, None)] * 2


async def test_a_chat_gets_thirty_messages_a_minute_and_a_thousand_an_hour(stage, wecom, monkeypatch):
    clock, times = SimpleNamespace(now=0), []

    async def skip(seconds):
        clock.now += round(seconds * 1000)

    async def mine(turn, _):
        for number in range(65):
            turn.say(str(number))

    monkeypatch.setattr(pacing, "_now", lambda: clock.now)
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=skip, Lock=asyncio.Lock))
    bot_probes.add(monkeypatch, mine)
    show = wecom._show
    wecom._show = lambda *frame: times.append(clock.now) or show(*frame)
    async with running_on(stage) as bot:
        stage.say("/mine", chat=stage.member)
        await settled(stage, bot)
    assert stage.texts(stage.member) == [str(number) for number in range(65)]
    assert [at // 60_000 for at in times] == [0] * 30 + [1] * 30 + [2] * 5

    pacer, began = pacing.Pacer(stage.bot), clock.now
    for _ in range(1001):
        before = clock.now
        async with pacer.slot(stage.group):
            pass
    assert before - began < 35 * 60_000 < 3_600_000 <= clock.now - began


async def test_frames_that_are_of_no_use_stop_nothing(stage, wecom):
    async with running_on(stage) as bot:
        await stage.until(stage.connected)
        for frame in ("[", "[]", '{"cmd": "aibot_msg_callback", "body": {}}', '{"headers": {"req_id": "x"}}'):
            await wecom.socket.send_str(frame)
        wecom.event({"eventtype": "enter_chat"}, **{"from": {"userid": "ann"}})
        stage.say("/echo 还在\ud83d", chat=stage.member)
        await settled(stage, bot)
    assert ([post.text for post in stage.posts], wecom.connections) == (["回声还在?"], 1)


async def test_a_choice_is_made_by_either_form_of_press_or_by_number_if_its_card_is_refused(stage, wecom):
    async with running_on(stage) as bot:
        stage.say("/offer")
        await settled(stage, bot)
        stage.press(stage.posts[0], "看底价", stage.member, nested=False)
        await stage.post_with("底价是 42")
        wecom.refuses["template_card"] = 42014
        stage.say("/offer")
        await stage.post_with("[4] 成交")
        stage.say("#4")
        await stage.post_with("已成交")


async def test_a_secret_for_someone_who_never_wrote_privately_is_not_waited_for(stage):
    async with running_on(stage) as bot:
        stage.say("/offer")
        await settled(stage, bot)
        stage.press(stage.posts[0], "看底价", stage.admin)
        assert (await stage.post_with("没能私聊你")).chat == stage.group
    assert not any("42" in post.text for post in stage.posts)


async def test_the_rate_limit_is_waited_out_and_a_refused_text_is_owned_up_to(stage, wecom):
    async with running_on(stage) as bot:
        wecom.failures += [846607]
        stage.say("/echo 稍后", chat=stage.member)
        await settled(stage, bot)
        wecom.failures += [40058, 40058]
        stage.say("/echo 拒收", chat=stage.member)
        await settled(stage, bot)
    first, second = stage.texts(stage.member)
    assert (first, "40058" in second) == ("回声稍后", True)


async def test_files_go_out_in_chunks_and_a_refused_one_is_named(stage, wecom):
    sent = (
        Attachment("图.png", b"PNG"),
        Attachment("大.xlsx", os.urandom(1_200_000)),
        Attachment("空.csv", b""),
    )
    async with running_on(stage):
        for part in stage.bot.render(Reply(ChatKey(stage.member), "", files=sent), ""):
            await stage.bot.send(part, Envelope(stage.member, "key"))
        wecom.refuses["aibot_upload_media_init"] = 40006
        stage.say("/attach")
        await stage.post_with("表.xlsx：平台没有接收这个文件（40006）")
    assert wecom.files_sent() == [(file.name, file.data) for file in sent[:2]]
    assert [each["body"]["msgtype"] for each in wecom.sent[:2]] == ["image", "file"]
    assert "空.csv" in wecom.sent[2]["text"]


async def test_a_card_never_shows_a_cut_label_or_a_seventh_button(stage, monkeypatch):
    async def mine(turn, count):
        turn.say(
            "请选", buttons=[Button("出价 1,250,000,000 元", "deal"), *[Button("走", "deal")] * int(count)]
        )

    bot_probes.add(monkeypatch, mine)
    async with running_on(stage) as bot:
        stage.say("/mine 5", chat=stage.member)
        stage.say("/mine 6", chat=stage.member)
        await settled(stage, bot)
    assert [list(post.buttons) for post in stage.posts] == [["#1", "走"], []]
    assert "[1] 出价 1,250,000,000 元" in stage.posts[0].text


async def test_two_missed_pings_bring_a_new_connection(stage, wecom, monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.02)
    wecom.deaf = True
    settings = load_settings(delivery={"hang_seconds": 0.5}, **stage.sections)
    stage.channel = lambda _: WeCom(settings)
    async with running_on(stage):
        await stage.until(lambda: wecom.connections == 2)
    assert [frame["cmd"] for frame in wecom.frames[:4]] == [
        "aibot_subscribe",
        "ping",
        "ping",
        "aibot_subscribe",
    ]


async def test_a_worker_evicts_nobody_and_an_evicted_bot_stays_away(stage, wecom):
    async with running_on(stage) as bot, aclosing(WeCom(load_settings(**stage.sections))) as other:
        await stage.until(stage.connected)
        await other.connect()
        assert wecom.connections == 1
        await other.try_connection()
        with pytest.raises(Exception, match="Another program has connected"):
            await asyncio.wait_for(bot.connections.until(), 10)
        assert (stage.bot.health(), wecom.connections) == ({"wecom": False}, 2)


async def test_a_stop_lets_the_last_reply_out(stage, model):
    async def slowly(_):
        await asyncio.sleep(0.3)
        return "先解押"

    model.default = slowly
    async with running_on(stage, llm=model.settings):
        stage.say(QUESTION)
        await stage.until(lambda: model.requests)
    assert any("先解押" in text for text in stage.texts())


async def test_messages_outlast_an_outage_of_the_database_in_their_order(stage):
    async with running_on(stage) as bot:
        store, faults = bot.intake.store, [StorageUnavailableError("locked")] * 2

        async def unsteadily(*args, **options):
            if faults:
                raise faults.pop()
            await store(*args, **options)

        bot.intake.store = unsteadily
        for word in "甲乙":
            stage.say(f"/echo {word}", chat=stage.member)
        await settled(stage, bot)
    assert stage.texts(stage.member) == ["回声甲", "回声乙"]
