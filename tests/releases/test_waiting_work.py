"""Each sample in `waiting/` was stored by its release's own code, as if the bot had been killed.

It holds a question, chatter, a due timer and a migration in the inbox, and a pop-up and a reply of two
parts, one of them sent, in the outbox.
"""

from pathlib import Path

import pytest

from tests.support import bot_probes
from tests.support.bot_api import GROUP, BotApi
from tests.support.running_bot import running_bot, settled
from yuanzhuo.app import open_storage
from yuanzhuo.config.settings import load_settings
from yuanzhuo.storage import chats
from yuanzhuo.storage.backlogs import backlogs
from yuanzhuo.storage.backup import restore_backup

SAMPLES = sorted(Path(__file__).with_name("waiting").glob("*.zip"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
async def test_what_a_release_left_waiting_is_done_once(sample, database_url, one_router, monkeypatch):
    bot_probes.install(monkeypatch)
    settings = load_settings(database_url=database_url)
    settings.data_dir.mkdir(exist_ok=True)
    async with open_storage(settings) as database, BotApi() as server:
        await restore_backup(sample, database, settings.data_dir)
        server.say(GROUP, "/echo 这是同一条更新的重发")
        async with running_bot(server, database_url=database_url) as bot:
            await server.until(lambda: len(server.sent) >= 3)
            await settled(server, bot)
        rest, answer, timer = server.sent
        assert (rest.text, rest.buttons) == ("乙" * 3000, {"好": "t"})
        assert ("法务风控" in answer.text, timer.text) == (True, "时间到")
        assert [call["text"] for call in server.called("answerCallbackQuery")] == ["只给你看"]
        assert (await chats.load(database, str(GROUP))).former == "-5"
        assert [queue.waiting for queue in (await backlogs(database)).values()] == [0, 0]
