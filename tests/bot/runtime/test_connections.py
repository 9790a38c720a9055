import subprocess
import sys

import pytest

from tests.bot.stages import plain, telegram
from tests.support.running_bot import running_on
from yuanzhuo.bot.channel import Offline, Unreachable
from yuanzhuo.core.errors import UserError

pytestmark = pytest.mark.usefixtures("one_router", "probe_commands")


async def test_one_channels_outage_stops_no_other_and_it_joins_later():
    other = plain.Stage()
    other.refusal = Offline("no network")
    async with telegram.Stage() as stage, running_on(stage, other):
        for each in (stage, other):
            each.say("/echo 一")
        await stage.post_with("回声一")
        assert other.posts == []
        other.refusal = None
        await other.post_with("回声一")
        other.pending.append(Unreachable("the socket dropped"))
        other.say("/echo 二")
        await other.post_with("回声二")


async def test_a_wrong_key_stops_only_its_own_channel(caplog):
    async with telegram.Stage() as stage:
        stage.sections["telegram"]["token"] = "1:wrong"
        async with running_on(stage, other := plain.Stage()):
            other.say("/echo 一")
            await other.post_with("回声一")
            await other.until(lambda: "YUANZHUO_TELEGRAM__TOKEN" in caplog.text)
        with pytest.raises(UserError, match="YUANZHUO_TELEGRAM__TOKEN"):
            async with running_on(stage):
                pass


def test_the_runtime_imports_no_platform():
    code = "import sys, yuanzhuo.bot.runtime.processes, yuanzhuo.bot.configured; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert [name for name in loaded.split() if "telegram" in name or "aiogram" in name] == []
