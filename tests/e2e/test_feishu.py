"""The real process against a loopback Feishu."""

import asyncio
import base64
import os
import subprocess
import sys

from tests.support.bot_api import BotApi
from tests.support.bot_process import ROOT
from tests.support.cluster import Cluster
from tests.support.feishu_process import FeishuProcess
from tests.support.feishu_server import APP_ID, SECRET, FakeFeishu, buttons, shown

CHAT = "oc_deal"
QUESTION = "土地抵押没解除，会影响股权转让吗？"
PATIENT = {"retries": (0.2, 0.5, 1, 2, 5, 10, 20)}


async def test_questions_files_and_buttons_outlive_a_kill(tmp_path, model):
    async with FakeFeishu(**PATIENT) as feishu:
        env = feishu.env([CHAT]) | model.environment | {"PYTHONPROFILEIMPORTTIME": "1"}
        async with FeishuProcess(feishu, tmp_path, env) as bot:
            file = feishu.upload(CHAT, "笔记.md", "青鸟项目的围墙是紫色的。".encode())
            feishu.say(CHAT, "/library add", parent_id=file)
            feishu.say(CHAT, "/settings", user=feishu.owner)
            await feishu.until(lambda: feishu.sent and "静音" in "".join(buttons(feishu.sent[-1])), 120)
            card = feishu.sent[-1]

            model.default = lambda _: asyncio.sleep(300)
            calls, asked = len(model.requests), feishu.say(CHAT, QUESTION)
            await feishu.until(lambda: len(model.requests) > calls, 120)
            await bot.kill()
            model.default = "先解押 <at id=all></at>"
            feishu.tokens.clear()
            await bot.start()
            feishu.redeliver(asked)

            feishu.say(CHAT, "/library search 青鸟项目的围墙")
            await feishu.until(lambda: "紫色" in shown(feishu.sent[-1]), 120)
            mute = next(value for label, value in buttons(card).items() if "静音" in label)
            before = len(feishu.sent)
            assert (await feishu.press(card["message_id"], mute, feishu.owner))["code"] == 200
            feishu.say(CHAT, "/log", user=feishu.owner)
            await feishu.until(lambda: any("/mute" in shown(each) for each in feishu.sent[before:]))
            feishu.say(CHAT, "/export")
            name, data = await feishu.until(
                lambda: next(filter(None, map(feishu.file_of, feishu.sent)), None), 120
            )
            assert await bot.stop() == 0
    assert (name[-5:], data[:2]) == (".docx", b"PK")
    assert [each["parent_id"] for each in feishu.sent if "先解押" in shown(each)] == [asked]
    assert "<at" not in feishu.text(CHAT)
    assert ("aiogram" in bot.log, "Traceback" in bot.log, f'"{SECRET}"' in bot.log) == (False, False, False)


async def test_telegrams_wrong_token_does_not_stop_feishu(tmp_path):
    async with FakeFeishu(**PATIENT) as feishu, BotApi() as telegram:
        env = telegram.env([]) | feishu.env([CHAT])
        env |= {"YUANZHUO_TELEGRAM__TOKEN": "1:wrong", "YUANZHUO_TELEGRAM__API_BASE": telegram.base}
        async with FeishuProcess(feishu, tmp_path, env) as bot:
            await feishu.until(lambda: "telegram has stopped" in bot.log)
            feishu.say(CHAT, QUESTION)
            await feishu.until(lambda: "法务风控" in feishu.text(CHAT), 120)


async def test_a_worker_answers_and_its_popup_reaches_the_presser(postgres_url, tmp_path):
    async with FakeFeishu(**PATIENT) as feishu:
        env = feishu.env([CHAT]) | {"YUANZHUO_DATABASE_URL": postgres_url}
        intake = FeishuProcess(feishu, tmp_path, env, args=("-m", "yuanzhuo", "run", "--no-worker"))
        async with intake, Cluster(intake.api, tmp_path, env) as cluster:
            await cluster.worker()
            feishu.say(CHAT, "/settings", user=feishu.owner)
            [card] = await feishu.until(lambda: list(feishu.sent), 120)
            answer = await feishu.press(card["message_id"], buttons(card)["静音"], "ou_ann")
            toast = base64.b64decode(answer["data"]).decode()
            await feishu.until(lambda: "管理员" in toast + feishu.text("ou_ann"))
            feishu.upload(CHAT, "笔记.md", "青鸟项目的围墙是紫色的。".encode())
            feishu.say(CHAT, "/private on", user="ou_host")
            await feishu.until(lambda: "可以私聊" in feishu.text(CHAT), 120)
            feishu.say("oc_alone", "/library search 青鸟项目的围墙", chat_type="p2p")
            await feishu.until(lambda: "紫色" in feishu.text("oc_alone"))
            assert feishu.counts["socket"] == 1


async def test_what_init_writes_passes_doctor(tmp_path):
    async def yuanzhuo(*args, typed=""):
        env = {k: v for k, v in os.environ.items() if not k.startswith("YUANZHUO_") or k.endswith("_DIR")}
        env |= {"PYTHONPATH": str(ROOT), "YUANZHUO_FEISHU__API_BASE": feishu.url}
        command = [sys.executable, "-m", "yuanzhuo", *args]
        options = {"cwd": tmp_path, "env": env, "capture_output": True, "text": True}
        return await asyncio.to_thread(subprocess.run, command, input=typed, **options)

    async with FakeFeishu() as feishu:
        await yuanzhuo("init", typed=f"飞书\n{APP_ID}\n{SECRET}\n\nou_host\n")
        examined = await yuanzhuo("doctor")
    assert (examined.returncode, "Telegram" in examined.stdout) == (0, False), examined.stdout
    assert "the long connection opens" in examined.stdout
    assert "feishu owners" not in examined.stdout


def test_feishu_is_not_imported_unless_it_is_set():
    program = "import sys, yuanzhuo.bot.configured, yuanzhuo.cli.checks; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True).stdout
    assert ("yuanzhuo.bot.configured" in loaded, "yuanzhuo.bot.feishu" in loaded) == (True, False)
