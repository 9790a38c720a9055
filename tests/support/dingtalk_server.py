"""A loopback DingTalk, written from its protocol page and SDKs and never compared with the live service.

The error names authFailed, invalidClientIdOrSecret and invalidParameter are stand-ins.
"""

import asyncio
import json
import time

from aiohttp import web

from tests.support.loopback import Loopback

CLIENT_ID, SECRET, BOT = "ding_test", "dingtalk-secret", "$:LWCP_v1:$bot"
MESSAGES = "/v1.0/im/bot/messages/get"
_FILE_TYPES = ("xlsx", "pdf", "zip", "rar", "doc", "docx")


def _refusal(code, status=400):
    return web.json_response({"code": code}, status=status)


class FakeDingTalk(Loopback):
    """Nothing is redelivered. Saying something in a chat named as its user makes it private."""

    section = "dingtalk"

    def __init__(self):
        super().__init__()
        self.pushed, self.acks, self.tickets, self.sockets = [], {}, set(), []
        self.sessions, self.tokens = {}, set()  # clear either to expire them
        self.files, self.uploads, self.strangers = {}, {}, set()
        self.failures = []  # the status and body of the answers to the next sends
        self.file_host = ""

    def routes(self):
        return [
            web.post("/v1.0/gateway/connections/open", self._open),
            web.get("/connect", self._socket),
            web.post("/v1.0/oauth2/accessToken", self._token),
            web.post("/robot/sendBySession", self._reply),
            web.post("/v1.0/robot/groupMessages/send", self._send),
            web.post("/v1.0/robot/oToMessages/batchSend", self._send),
            web.post("/v1.0/robot/messageFiles/download", self._link),
            web.get("/files/{code}", self._file),
            web.post("/media/upload", self._upload),
        ]

    @property
    def settings(self):
        return {"client_id": CLIENT_ID, "client_secret": SECRET, "api_base": self.base}

    def say(self, chat, words, user="ann", mention=True, quote=None, **more):
        """Gives the message. A group's message without a mention never arrives."""
        if chat != user and not mention:
            return None
        now, session = int(time.time() * 1000), str(next(self.ids))
        self.sessions[session] = chat
        data = {
            "msgId": f"msg{session}",
            "createAt": now,
            "conversationId": f"cid-with-{user}" if chat == user else chat,
            "conversationType": "1" if chat == user else "2",
            "senderStaffId": user,
            "senderId": f"$:LWCP_v1:${user}",
            "senderNick": user.title(),
            "isAdmin": True,
            "chatbotUserId": BOT,
            "robotCode": CLIENT_ID,
            "msgtype": "text",
            "text": {"content": " " * (chat != user) + words},  # where the bot's name was cut out
            "sessionWebhook": f"{self.base}/robot/sendBySession?session={session}",
            "sessionWebhookExpiredTime": now + 5_400_000,
        }
        if quote:
            data["text"] |= {"isReplyMsg": True, "repliedMsg": quote}
        self.push(MESSAGES, message := data | more)
        return message

    def file(self, name, data):
        """The `content` of a message, or of a quote."""
        self.files[code := f"code{next(self.ids)}"] = data
        return {"downloadCode": code, "fileName": name}

    def push(self, topic, data, socket=-1):
        """Gives the frame's id, a key of `acks` once it is acknowledged."""
        headers = {"topic": topic, "messageId": f"f{next(self.ids)}", "contentType": "application/json"}
        frame = {"type": "CALLBACK" if topic == MESSAGES else "SYSTEM", "headers": headers}
        if self.sockets:
            self.pushed += [headers["messageId"]] * (topic != "disconnect")
            self.soon(self.sockets[socket].send_json(frame | {"data": json.dumps(data)}))
        else:
            self.lost.append(data)
        return headers["messageId"]

    async def drop(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def _open(self, request):
        body = await request.json()
        if (body.get("clientId"), body.get("clientSecret")) != (CLIENT_ID, SECRET):
            return _refusal("authFailed", 401)
        assert {"type": "CALLBACK", "topic": MESSAGES} in body["subscriptions"]
        self.tickets.add(ticket := f"k+{next(self.ids)}")
        return web.json_response({"endpoint": f"ws{self.base[4:]}/connect", "ticket": ticket})

    async def _socket(self, request):
        self.tickets.remove(request.query["ticket"])  # good for one use
        await (socket := web.WebSocketResponse()).prepare(request)
        self.sockets.append(socket)
        self.connections += 1
        try:
            async for ack in (message.json() async for message in socket):
                self.acks[ack["headers"]["messageId"]] = ack
        finally:
            self.sockets.remove(socket)
        return socket

    async def _token(self, request):
        body = await request.json()
        if (body.get("appKey"), body.get("appSecret")) != (CLIENT_ID, SECRET):
            return _refusal("invalidClientIdOrSecret")
        self.tokens.add(token := f"t{next(self.ids)}")
        return web.json_response({"accessToken": token, "expireIn": 7200})

    def _failure(self):
        status, body = self.failures.pop(0)
        return web.json_response(body, status=status)

    def _show(self, chat, by, kind, content):
        text = content.get("content") or content.get("text", "")
        sent = {
            "chat": chat,
            "by": by,
            "kind": kind,
            "text": text,
            "content": content,
            "at": time.monotonic(),
        }
        if media := content.get("mediaId") or content.get("photoURL"):
            sent["file"] = self.uploads[media]
        self.sent.append(sent)

    async def _reply(self, request):
        body = await request.json()
        if self.failures:
            return self._failure()
        if not (chat := self.sessions.get(request.query.get("session"))):
            return web.json_response({"errcode": 300001, "errmsg": "session 不存在"})  # with HTTP 200
        assert set(body) == {"msgtype", body["msgtype"]}  # so it has no `at`
        self._show(chat, "session", body["msgtype"], body[body["msgtype"]])
        return web.json_response({"errcode": 0, "errmsg": "ok"})

    async def _send(self, request):
        if request.headers.get("x-acs-dingtalk-access-token") not in self.tokens:
            return _refusal("InvalidAuthentication")
        if self.failures:
            return self._failure()
        body = await request.json()
        content = json.loads(body["msgParam"])
        wrong_type = content.get("fileType", "zip") not in _FILE_TYPES
        if len(body["msgParam"].encode()) > 15000 or wrong_type or body["robotCode"] != CLIENT_ID:
            return _refusal("invalidParameter")
        private = request.path.endswith("batchSend")
        [chat] = body["userIds"] if private else [body["openConversationId"]]
        if chat in self.strangers:
            return web.json_response({"invalidStaffIdList": [chat]})
        self._show(chat, "user" if private else "group", body["msgKey"], content)
        return web.json_response({"processQueryKey": f"q{next(self.ids)}"})

    async def _link(self, request):
        if request.headers.get("x-acs-dingtalk-access-token") not in self.tokens:
            return _refusal("InvalidAuthentication", 401)
        if (code := (await request.json())["downloadCode"]) not in self.files:
            return _refusal("invalidParameter")
        return web.json_response({"downloadUrl": f"{self.file_host or self.base}/files/{code}"})

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["code"]])

    async def _upload(self, request):
        if request.query.get("access_token") not in self.tokens:
            return web.json_response({"errcode": 40014, "errmsg": "不合法的access_token"})
        media = (await request.post())["media"]
        with media.file:
            self.uploads[media_id := f"@m{next(self.ids)}"] = media.filename, media.file.read()
        return web.json_response({"errcode": 0, "media_id": media_id})
