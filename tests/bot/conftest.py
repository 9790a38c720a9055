from importlib import import_module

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


@pytest.fixture
async def stage(request, one_router, probe_commands):
    """That of the platform after which the test's folder is named."""
    async with import_module(f"tests.bot.stages.{request.path.parent.name}").Stage() as opened:
        yield opened


def _server_as(name):
    return pytest.fixture(lambda stage: stage.server, name=name)


feishu, wecom, dingtalk = map(_server_as, ("feishu", "wecom", "dingtalk"))
