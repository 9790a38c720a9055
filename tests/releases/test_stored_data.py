from pathlib import Path

import pytest

from tests.support.group import CHAT, Group
from yuanzhuo.app import open_storage
from yuanzhuo.handlers.turn.buttons import token_labelled
from yuanzhuo.storage.backup import restore_backup

STILL_THERE = {
    "/why": "现金流稳定性",
    "/blacklist": "请问",
    "/set gate": "min_overlap = 1 *",
    "/ignore": "99",
    "/log": "/use due_diligence",
    "/agents": "税务 (tax)",
    "/teach list": "门牌",
    "/stats": "尽职调查",
    "/usage": "累计：消息 2",
    "/library search 青鸟项目的围墙": "紫色",
    "/story read": "半张船票",
    "/story ledger": "GAP-001",
    "/negotiate status": "60",
}


@pytest.mark.parametrize("sample", sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem)
async def test_what_a_release_stored_opens_whole(sample, database_url, one_router):
    group = Group(database_url=database_url)
    group.settings.data_dir.mkdir(exist_ok=True)
    async with open_storage(group.settings) as database:
        await restore_backup(sample, database, group.settings.data_dir)
    async with group:
        [unsent, *_] = (await group.send("/help")).replies
        assert (unsent.text, unsent.files[0].data) == ("还没发出", b"\x00\xff")
        for command, expected in STILL_THERE.items():
            assert expected in (await group.send(command, admin=True)).text, command
        assert (await group.send("/export")).files
        assert "/agents" in (await group.send("/help", chat="-300")).text
        for label, agent in (("邀请法务风控", "legal"), ("执行计划", "pricing")):
            token = await token_labelled(group.database, CHAT, label)
            assert agent in (await group.send(press=token, admin=True)).agents
