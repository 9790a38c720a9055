"""What WeCom and DingTalk have in common: only mentions arrive, and no role can be looked up."""

from abc import abstractmethod
from typing import NamedTuple

from yuanzhuo.bot.channel import Channel
from yuanzhuo.bot.common.access import access_of, stored_ids
from yuanzhuo.bot.common.network import FILE_BYTES
from yuanzhuo.config.platforms import PlatformSettings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Attachment, Incoming, Upload

TOO_LARGE = Text(
    f"文件太大：最多读取 {FILE_BYTES >> 20} MB。请拆开再发。",
    f"The file is too large: {FILE_BYTES >> 20} MB is the most. Please split it.",
)
NOT_FETCHED = Text("没能下载这个文件。请再发一次。", "The file could not be fetched. Please send it again.")
REPLY_REFUSED = Text(
    "这里有一条回复被平台拒收了（{}）。请换个问法再试。",
    "The platform refused a reply here ({}). Please ask in another way.",
)
FILE_UNFIT = Text(
    "{}：平台没有接收这个文件。文件须小于 20 MB 且不为空。",
    "{}: the platform did not take this file. It takes up to 20 MB, and no empty file.",
)
FILE_REFUSED = Text(
    "{}：平台没有接收这个文件（{}）。请部署者检查机器人的权限。",
    "{}: the platform did not take this file ({}). The host can check the robot's permissions.",
)
SENT_FILE_BYTES, SENT_IMAGE_BYTES = 20 << 20, 10 << 20
# Stands for a kind of message that the platform announces without its content, such as a forwarded record.
UNREADABLE = Upload("message.txt", "")
_NOT_PASSED_ON = Text(
    "平台没有把这条消息的内容交给我。请把文字粘贴过来，或把文件本身私聊发给我。",
    "The platform did not pass on what that message holds. Paste its text, or send me the file privately.",
)


class Content(NamedTuple):
    text: str = ""
    files: tuple[Upload, ...] = ()


class MentionOnly(Channel):
    """A private chat has the id of its member."""

    def __init__(self, settings: PlatformSettings) -> None:
        self.access = access_of(self.name, settings)
        self._admins = stored_ids(self.name, settings.admins)
        self._private: set[str] = set()

    async def is_admin(self, incoming: Incoming) -> bool:
        return incoming.private or incoming.sender.id in self._admins

    async def download(self, upload: Upload) -> bytes:
        if upload == UNREADABLE:
            raise UserError(*_NOT_PASSED_ON)
        return await self._fetched(upload)

    @abstractmethod
    async def _fetched(self, upload: Upload) -> bytes: ...

    def is_private(self, chat: str) -> bool:
        return chat in self._private

    def private_chat(self, member: str) -> str:
        self._private.add(member)
        return member


def is_image(file: Attachment) -> bool:
    return file.name.lower().endswith(".png") and len(file.data) <= SENT_IMAGE_BYTES
