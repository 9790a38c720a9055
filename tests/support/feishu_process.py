"""The real `yuanzhuo run` on a loopback Feishu."""

from types import SimpleNamespace

from tests.support.bot_process import BotProcess


class FeishuProcess(BotProcess):
    def __init__(self, feishu, folder, env, **more):
        super().__init__(SimpleNamespace(base=feishu.url), folder, env, **more)
        self.feishu = feishu

    async def start(self):
        """Ready means that the long connection is open."""
        opened = self.feishu.counts["socket"]
        await self.launch()
        await self.feishu.until(
            lambda: self.feishu.counts["socket"] > opened or self.process.returncode is not None, timeout=240
        )
        assert self.process.returncode is None, self.log
