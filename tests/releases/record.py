"""Writes this release's sample of stored data: `python -m tests.releases.record tests/releases/NAME.zip`.

A sample is written once, when its release is made, and never again.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.support.group import CHAT, OWNER, Group
from yuanzhuo.core.messages import Attachment, ChatKey, Reply
from yuanzhuo.storage import outbox
from yuanzhuo.storage.backup import write_backup

SAID = (
    "/blacklist add 请问",
    "/set min_overlap 1",
    "/ignore 99",
    "/create_skill id: tax\nname: 税务\ntriggers: [印花税]\nexamples: [印花税怎么交]",
    "青鸟项目的门牌怎么换",
    "/teach legal",
    "/calc dcf 首年现金流8000万，增长2%，30年，折现率6.5%",
    "/story new 雨夜，一封没有署名的信送到了渡口",
    "/story add 老船工拆开信，里面只有半张船票。",
    "/story comment 这一段很好",
    "/negotiate acquisition buyer",
    "我出60",
    "/plan 先查土地抵押，再测算估值",
    "/use due_diligence",
    "这个项目的资产权属是否清晰？法律风险如何？现金流稳定性如何？",
)


async def record(target):
    with tempfile.TemporaryDirectory() as folder:
        async with Group(data_dir=folder) as group:
            await group.send(file=("笔记.md", "# 青鸟项目\n\n青鸟项目的围墙是紫色的。".encode()))
            await group.send(file=("租金.csv", "年份,租金\n2026,100\n2027,110".encode()))
            await group.send("/allow -300", user=OWNER)
            for text in SAID:
                print(text, "→", (await group.send(text, admin=True)).text[:100].replace("\n", " "))
            unsent = Reply(ChatKey(CHAT), "还没发出", files=(Attachment("a.bin", b"\x00\xff"),))
            async with group.database.write() as connection:
                await outbox.enqueue(connection, [outbox.Outgoing(unsent, "1")], group.now)
            await write_backup(group.database, Path(folder), target)


if __name__ == "__main__":
    asyncio.run(record(Path(sys.argv[1]).absolute()))
