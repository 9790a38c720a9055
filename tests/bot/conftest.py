import pytest

from tests.support import bot_probes
from tests.support.bot_api import TOKEN, BotApi
from yuanzhuo.config.endpoints import TelegramSettings


@pytest.fixture
async def server():
    async with BotApi() as api:
        yield api
    assert api.violations == []


@pytest.fixture
async def client(server):
    from yuanzhuo.bot.telegram.aiogram_api import AiogramApi

    api = AiogramApi(TelegramSettings(token=TOKEN, api_base=server.base), seconds=5)
    yield api
    await api.aclose()


@pytest.fixture
def probe_commands(monkeypatch):
    bot_probes.install(monkeypatch)
