import pytest

from tests.bot.stages.feishu import Stage


@pytest.fixture
async def stage(one_router, probe_commands):
    async with Stage() as opened:
        yield opened


@pytest.fixture
def feishu(stage):
    return stage.server
