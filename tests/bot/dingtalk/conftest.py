import pytest

from tests.bot.stages.dingtalk import Stage


@pytest.fixture
async def stage(one_router, probe_commands):
    async with Stage() as opened:
        yield opened


@pytest.fixture
def dingtalk(stage):
    return stage.server
