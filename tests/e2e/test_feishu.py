"""The real process against a loopback Feishu."""

import asyncio
import subprocess
import sys
from pathlib import Path

from tests.support.bot_api import BotApi
from tests.support.feishu_process import FeishuProcess
from tests.support.feishu_server import SECRET, FakeFeishu, buttons, shown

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


def test_feishu_is_not_imported_unless_it_is_set():
    program = "import sys, yuanzhuo.bot.configured, yuanzhuo.cli.checks; print(*sys.modules)"
    root = str(Path(__file__).parents[2])
    loaded = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True, text=True).stdout
    assert ("yuanzhuo.bot.configured" in loaded, "yuanzhuo.bot.feishu" in loaded) == (True, False)
