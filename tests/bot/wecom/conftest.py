import pytest

from tests.bot.stages.wecom import Stage


@pytest.fixture
async def stage(one_router, probe_commands):
    async with Stage() as opened:
        yield opened


@pytest.fixture
def wecom(stage):
    return stage.server
