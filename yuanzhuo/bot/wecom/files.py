"""Fetching a member's files as they arrive, because their links last for five minutes.

The bytes go into the stored message, so a slow turn, a worker and a restart all find them there.
"""

import asyncio
import base64
import logging
import re
from email.message import Message
from urllib.parse import unquote, urlsplit

from yuanzhuo.bot.channel import ChannelError, Json, Rejected, Unreachable
from yuanzhuo.bot.common.network import FILE_BYTES, FILE_SECONDS, Answer, Network, TooLarge, patiently

log = logging.getLogger(__name__)

_KEY_BYTES = _MOST_PADDING = 32


class Fetcher:
    def __init__(self, network: Network, socket_url: str) -> None:
        self._network = network
        socket = urlsplit(socket_url)
        self._plain_host = socket.hostname if socket.scheme == "ws" else None

    async def fill(self, media: list[Json]) -> None:
        """Replaces each `url` and `aeskey` with `name` and `data`, or else with `too_large` or nothing."""
        links = [(item, item.pop("url", ""), item.pop("aeskey", "")) for item in media]
        room = FILE_BYTES + _MOST_PADDING
        for item, url, key in links:
            try:
                answer = await self._get(url, room)
                room -= len(answer.body)
                item["name"] = _name(answer) or item.get("filename", "")
                item["data"] = await asyncio.to_thread(_opened, answer.body, key)
            except TooLarge:
                item["too_large"] = True
            except (ChannelError, ValueError) as error:
                log.warning("A file was not fetched from WeCom: %s", error)

    async def _get(self, url: str, most: int) -> Answer:
        link = urlsplit(url)
        if link.scheme != "https" and not (link.scheme == "http" and link.hostname == self._plain_host):
            raise Rejected("its link is not https")

        async def once() -> Answer:
            answer = await self._network.request("GET", url, signed=True, most=most, seconds=FILE_SECONDS)
            if answer.status != 200:
                raise (Unreachable if answer.status >= 500 else Rejected)(f"HTTP {answer.status}")
            return answer

        return await patiently(once)


def _name(answer: Answer) -> str:
    header = Message()
    # aiohttp keeps the bytes of a header that is not UTF-8 as half characters.
    header["Content-Disposition"] = (
        answer.headers.get("Content-Disposition", "").encode(errors="replace").decode()
    )
    return re.split(r"[/\\]", unquote(header.get_filename("")))[-1]


def _opened(data: bytes, key: str) -> str:
    return base64.b64encode(decrypted(data, key) if key else data).decode()


def decrypted(data: bytes, aeskey: str) -> bytes:
    """Raises ValueError for a wrong key, or bytes that were cut short."""
    from cryptography.hazmat.primitives import ciphers

    is_hex = len(aeskey) == 2 * _KEY_BYTES
    key = bytes.fromhex(aeskey) if is_hex else base64.urlsafe_b64decode(aeskey + "==")
    decryptor = ciphers.Cipher(ciphers.algorithms.AES256(key), ciphers.modes.CBC(key[:16])).decryptor()
    padded = decryptor.update(data) + decryptor.finalize()
    # PKCS#7, but of up to two blocks, which the library's own unpadding refuses.
    count = padded[-1] if padded else 0
    if not 0 < count <= _MOST_PADDING or not padded.endswith(bytes([count]) * count):
        raise ValueError("its key does not open it")
    return padded[:-count]
