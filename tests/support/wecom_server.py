"""A loopback WeCom smart robot, written from its SDKs and never compared with the live service."""

import base64
import os
import time
from urllib.parse import quote

from aiohttp import web
from cryptography.hazmat.primitives import ciphers

from tests.support.loopback import Loopback

BOT_ID, SECRET = "aib_test", "wecom-secret"
_SIGNATURE = "sign=a%3Db%2Fc%3Ad"


def encrypted(data, key):
    count = 32 - len(data) % 32
    encryptor = ciphers.Cipher(ciphers.algorithms.AES(key), ciphers.modes.CBC(key[:16])).encryptor()
    return encryptor.update(data + bytes([count]) * count) + encryptor.finalize()


class FakeWeCom(Loopback):
    """Nothing is acknowledged or redelivered. A chat named as its user is private."""

    section = "wecom"

    def __init__(self):
        super().__init__()
        self.socket, self.frames, self.deaf = None, [], False
        self.failures = []  # errcodes for the next sends
        self.refuses = {}  # errcodes by command or by type of message
        self.requests, self.heard, self.streams, self.task_ids = {}, set(), set(), set()
        self.links, self.uploads = {}, {}  # clear `links` to expire them

    def routes(self):
        return [web.get("/", self._socket), web.get("/files/{id}", self._file)]

    @property
    def settings(self):
        return {"bot_id": BOT_ID, "secret": SECRET, "url": "ws" + self.base[4:]}

    def say(self, chat, text, user="ann", mention=True, **more):
        """Gives the frame. A group's message without a mention never arrives."""
        if chat != user and not mention:
            return None
        body = {"msgtype": "text", "text": {"content": "@圆桌 " * (chat != user) + text}} | more
        frame = self._frame("aibot_msg_callback", self._where(chat, user) | body)
        self.heard.add(chat)
        return self.push(frame)

    def press(self, sent, label, user="ann", nested=True):
        card = sent["body"]["template_card"]
        [key] = [button["key"] for button in card["button_list"] if button["text"] == label]
        press = {"event_key": key, "task_id": card["task_id"]}
        event = {"eventtype": "template_card_event"} | ({"template_card_event": press} if nested else press)
        return self.event(event, **self._where(sent["chat"], user))

    def event(self, event, **more):
        return self.push(self._frame("aibot_event_callback", {"msgtype": "event", "event": event} | more))

    def media(self, name, data, kind="file", hex_key=False):
        """A message's `msgtype` and content, or a `quote`."""
        key, link = os.urandom(32), str(next(self.ids))
        self.links[link] = name, encrypted(data, key)
        aeskey = key.hex() if hex_key else base64.b64encode(key).decode().rstrip("=")
        return {"msgtype": kind, kind: {"url": f"{self.base}/files/{link}?{_SIGNATURE}", "aeskey": aeskey}}

    def push(self, frame):
        body = frame["body"]
        if self.socket is None:
            self.lost.append(frame)
            return frame
        if frame["cmd"] == "aibot_msg_callback":
            self.requests[frame["headers"]["req_id"]] = body.get("chatid") or body["from"]["userid"]
        self.soon(self.socket.send_json(frame))
        return frame

    async def drop(self, code=1011):
        if socket := self.socket:
            self.socket = None
            await socket.close(code=code)

    def _where(self, chat, user):
        kind = {"chattype": "single"} if chat == user else {"chattype": "group", "chatid": chat}
        return kind | {"from": {"userid": user}}

    def _frame(self, cmd, body):
        body = {"msgid": f"msg{next(self.ids)}", "aibotid": BOT_ID, **body}
        return {"cmd": cmd, "headers": {"req_id": f"req{next(self.ids)}"}, "body": body}

    async def _file(self, request):
        if not (found := self.links.get(request.match_info["id"])) or _SIGNATURE not in request.raw_path:
            raise web.HTTPForbidden
        disposition = f'attachment; filename="{quote(found[0])}"'
        return web.Response(body=found[1], headers={"Content-Disposition": disposition})

    async def _socket(self, request):
        await (socket := web.WebSocketResponse()).prepare(request)
        try:
            async for frame in (message.json() async for message in socket):
                self.frames.append(frame)
                if self.deaf and frame["cmd"] == "ping":
                    continue
                answer = await self._handle(socket, frame["cmd"], frame["headers"], frame.get("body", {}))
                outcome = {"errcode": answer} if isinstance(answer, int) else {"errcode": 0, "body": answer}
                await socket.send_json({"headers": frame["headers"], "errmsg": "words"} | outcome)
        finally:
            if self.socket is socket:
                self.socket = None
        return socket

    async def _handle(self, socket, cmd, headers, body):
        if cmd == "aibot_subscribe":
            return await self._subscribe(socket, body)
        if socket is not self.socket:
            return 846609
        if cmd == "ping":
            return 0
        if code := self.refuses.get(cmd) or self.refuses.get(body.get("msgtype")):
            return code
        if cmd.startswith("aibot_upload_media_"):
            return self._upload(cmd.rpartition("_")[2], body)
        if self.failures:
            return self.failures.pop(0)
        chat = body.get("chatid") if cmd == "aibot_send_msg" else self.requests.get(headers["req_id"])
        if not chat:
            return 846605
        return self._show(cmd, headers["req_id"], chat, body) if chat in self.heard else 846607

    async def _subscribe(self, socket, body):
        if (body.get("bot_id"), body.get("secret")) != (BOT_ID, SECRET):
            return 853000
        old, self.socket = self.socket, socket
        self.requests.clear()  # reported, not documented: a req_id dies with its connection
        self.connections += 1
        if old not in (None, socket):
            event = {"msgtype": "event", "event": {"eventtype": "disconnected_event"}}
            await old.send_json(self._frame("aibot_event_callback", event))
            self.soon(old.close())
        return 0

    def _upload(self, step, body):
        if step == "init":
            self.uploads[upload := f"u{next(self.ids)}"] = body | {"chunks": {}}
            return {"upload_id": upload}
        upload = self.uploads[body["upload_id"]]
        if step == "chunk":
            upload["chunks"][body["chunk_index"]] = chunk = base64.b64decode(body["base64_data"])
            return 40058 if len(chunk) > 512 << 10 else 0
        upload["data"] = b"".join(upload["chunks"][index] for index in range(upload["total_chunks"]))
        return {"media_id": body["upload_id"]} if len(upload["data"]) == upload["total_size"] else 40058

    def _show(self, cmd, request, chat, body):
        content = body[kind := body["msgtype"]]
        sent = {
            "chat": chat,
            "text": content.get("content", ""),
            "cmd": cmd,
            "request": request,
            "body": body,
        }
        if len(sent["text"].encode()) > 20480 or len(content.get("button_list", ())) > 6:
            return 40058  # a stand-in: the live code is not known
        if kind in ("stream", "template_card"):
            used, name = (self.streams, "id") if kind == "stream" else (self.task_ids, "task_id")
            if content[name] in used:
                return 846608 if kind == "stream" else 42014
            used.add(content[name])
        if "media_id" in content:
            upload = self.uploads[content["media_id"]]
            sent["file"] = upload["filename"], upload["data"]
        self.sent.append(sent | {"at": time.monotonic()})
        return 0
