import pytest

from tests.bot.stages.telegram import Stage
from tests.support.console import running_console


@pytest.fixture
async def console(one_router):
    async with running_console() as opened:
        yield opened


@pytest.fixture
async def telegram():
    async with Stage() as stage:
        yield stage
