"""A loopback Feishu: `async with FakeFeishu() as feishu`, then use `feishu.url` as the bot's domain.

Call the helpers from the loop that entered it. Written from the official SDK and documentation, and never
compared with the live service. It refuses what breaks a documented limit; queue other refusals with `fail`.
"""

import asyncio
import itertools
import json
import random
import time
from collections import Counter

from aiohttp import web

APP_ID, SECRET, BOT = "cli_test", "secret", "ou_bot"
CONFIG = {"ReconnectCount": -1, "ReconnectInterval": 1, "ReconnectNonce": 0, "PingInterval": 1}

SCOPES = ["im:message:send_as_bot", "im:message:readonly", "im:message.p2p_msg:readonly", "im:resource",
          "im:chat:readonly", "im:message.group_at_msg:readonly"]  # fmt: skip
DROPPED, DROPPED_AFTER = "dropped", "dropped after taking effect"


def varint(n):
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + varint(n >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def fields(data):
    def number(shift=0):
        byte = next(stream)
        return (byte & 127) << shift | (number(shift + 7) if byte > 127 else 0)

    for tag in (stream := iter(data)):  # every field number is below 16, so a tag is one byte
        yield tag >> 3, bytes(itertools.islice(stream, number())) if tag & 7 == 2 else number()


def encode(method, headers, payload=b"", seq=0):
    """Frame: 1 SeqID, 2 LogID, 3 service, 4 method (all required, even when 0), 5 headers, 8 payload."""
    pairs = (field(5, field(1, k.encode()) + field(2, str(v).encode())) for k, v in headers.items())
    return b"".join([field(1, seq), field(2, 0), field(3, 7), field(4, method), *pairs, field(8, payload)])


def decode(data):
    frame, pairs = dict(fields(data)), [dict(fields(value)) for number, value in fields(data) if number == 5]
    assert frame.keys() >= {1, 2, 3, 4}, "a required protobuf field is missing"
    return frame[4], {pair[1].decode(): pair[2].decode() for pair in pairs}, frame.get(8, b"")


def answer(code=0, status=None, headers=None, **body):
    body = {"code": code, "msg": "error" if code else "success", **body}
    return web.json_response(body, status=status or (400 if code else 200), headers=headers)


def words(node, key=None):  # the visible text of a text, post or card message
    if isinstance(node, dict):
        return [word for name, value in node.items() for word in words(value, name)]
    if isinstance(node, list):
        return [word for value in node for word in words(value)]
    return [node] if key in ("text", "content", "title") else []


def nodes(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from nodes(inner)


def buttons(message):
    """By label, the value that pressing sends."""
    found = (node for node in nodes(json.loads(message["content"])) if node.get("tag") == "button")
    return {node["text"]["content"]: node["behaviors"][0]["value"] for node in found}


def shown(message):
    return "\n".join(words(json.loads(message["content"])))


def is_bad_card(content):
    card = json.loads(content)
    tables = sum(node["content"].count("\n| --- ") for node in nodes(card) if node.get("tag") == "markdown")
    return card.get("schema") != "2.0" or tables > 3 or sum("tag" in node for node in nodes(card)) > 200


class FakeFeishu:
    def __init__(self, read_all=True, deadline=3.0, retries=(0.1, 0.2, 0.4, 0.8), part=1 << 20):
        """`read_all` is the scope im:message.group_msg. The live `retries` are 15 s, 5 min, 1 h and 6 h."""
        self.read_all, self.deadline, self.retries, self.part = read_all, deadline, retries, part
        self.owner, self.admins, self.ids, self.pings = "ou_owner", [], itertools.count(1), 0
        self.sent, self.deliveries, self.sockets, self.failures = [], [], [], []
        self.messages, self.uuids, self.waiting = {}, {}, {}  # delete from `messages` to recall one
        self.tokens, self.tasks = set(), set()  # clear `tokens` to expire them
        self.members = {}  # by chat: whoever has spoken there
        self.files, self.scopes, self.counts, self.page = {}, list(SCOPES), Counter(), 100
        self.absent = set()  # routes that answer 404, by their handler's name
        self.chaos = lambda request: None  # may give a failure for any call

    def env(self, chats=()):
        names = {"APP_ID": APP_ID, "APP_SECRET": SECRET, "API_BASE": self.url, "OWNERS": "ou_host"}
        names["ALLOWED_CHATS"] = ",".join(chats)
        return {f"YUANZHUO_FEISHU__{name}": value for name, value in names.items()}

    async def until(self, condition, timeout=30):
        deadline = time.monotonic() + timeout
        while not (result := condition()):
            assert time.monotonic() < deadline, f"waited {timeout} s; last sent {self.sent[-3:]}"
            await asyncio.sleep(0.02)
        return result

    async def acknowledged(self):
        await self.until(lambda: all(task.done() for task in self.tasks))

    def rate_breaches(self):
        """More than five sends a second in one chat."""
        times = {}
        for message in self.sent:
            times.setdefault(message["chat_id"], []).append(message["at"])
        return sum(late - early < 1 for at in times.values() for early, late in zip(at, at[5:], strict=False))

    async def __aenter__(self):
        app, im = web.Application(middlewares=[self._guard], client_max_size=32 << 20), "/open-apis/im/v1"
        app.add_routes([
            web.post("/callback/ws/endpoint", self._login), web.get("/ws", self._socket),
            web.post("/open-apis/auth/v3/tenant_access_token/internal", self._login),
            web.get("/open-apis/bot/v3/info", self._info), web.get(im + "/chats/{chat}", self._chat),
            web.get(im + "/chats/{chat}/members", self._members),
            web.post(im + "/messages", self._send), web.post(im + "/messages/{id}/reply", self._send),
            web.patch(im + "/messages/{id}", self._edit), web.put(im + "/messages/{id}", self._edit),
            web.get(im + "/messages/{id}", self._message), web.delete(im + "/messages/{id}", self._delete),
            web.get(im + "/messages", self._thread),
            web.get("/open-apis/application/v6/scopes", self._scopes),
            web.post(im + "/{kind:files|images}", self._upload),
            web.get(im + "/messages/{id}/resources/{key}", self._download),
        ])  # fmt: skip
        self.runner = web.AppRunner(app, shutdown_timeout=1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        for task in list(self.tasks):
            task.cancel()
        await self.drop()
        await self.runner.cleanup()

    def say(self, chat, text, user="ou_user", mention=False, **more):
        """`more`: chat_type, parent_id, thread_id, message_id; or message_type, with a dict as `text`."""
        content = text if isinstance(text, dict) else {"text": "@_user_1 " * mention + text}
        message = {"message_id": f"om_{next(self.ids)}", "chat_id": chat, "chat_type": "group",
                   "message_type": "text", "content": json.dumps(content, ensure_ascii=False),
                   "create_time": str(int(time.time() * 1000)), **more}  # fmt: skip
        if mention:
            message["mentions"] = [{"key": "@_user_1", "id": {"open_id": BOT}, "name": "圆桌"}]
        self.messages[message["message_id"]] = message | {"sender": {"id": user, "sender_type": "user"}}
        self.members.setdefault(chat, set()).add(user)
        if mention or self.read_all or message["chat_type"] == "p2p":
            sender = {"sender_id": {"open_id": user}, "sender_type": "user", "tenant_key": "t"}
            self.push("im.message.receive_v1", {"sender": sender, "message": message})
        return message["message_id"]

    def upload(self, chat, name, data, kind="file", **more):
        self.files[key := f"{kind}_{next(self.ids)}"] = name, data
        content = {"image_key": key} if kind == "image" else {"file_key": key, "file_name": name}
        return self.say(chat, content, message_type=kind, **more)

    def redeliver(self, message_id):
        message = dict(self.messages[message_id])
        sender = {"sender_id": {"open_id": message.pop("sender")["id"]}, "sender_type": "user"}
        return self.push("im.message.receive_v1", {"sender": sender, "message": message})

    def recall(self, message_id):
        chat = self.messages.pop(message_id)["chat_id"]
        return self.push("im.message.recalled_v1", {"message_id": message_id, "chat_id": chat})

    def file_of(self, message):
        content = json.loads(message["content"])
        return self.files.get(content.get("file_key") or content.get("image_key"))

    def press(self, message_id, value, user="ou_user"):
        """A button press, which is never redelivered. Await it for the bot's acknowledgement."""
        context = {"open_message_id": message_id, "open_chat_id": self.messages[message_id]["chat_id"]}
        event = {"operator": {"open_id": user}, "action": {"tag": "button", "value": value}}
        return self.push("card.action.trigger", {**event, "context": context}, retry=False)

    def push(self, kind, event, retry=True):
        header = {"event_id": f"ev_{next(self.ids)}", "event_type": kind, "app_id": APP_ID, "tenant_key": "t"}
        self.tasks.add(task := asyncio.create_task(self._deliver(header, event, self.retries * retry)))
        task.add_done_callback(self.tasks.discard)
        return task

    def text(self, chat):
        """All that the bot has said in a chat, as it reads after edits."""
        return "\n".join(words([json.loads(m["content"]) for m in self.sent if m["chat_id"] == chat]))

    def fail(self, code, status=400, reset=None):
        """Refuse the next POST to the API, as in fail(99991400, 429, reset=1)."""
        self.failures.append((code, status, {"x-ogw-ratelimit-reset": str(reset)} if reset else None))

    async def drop(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def _deliver(self, header, event, retries):
        data = json.dumps({"schema": "2.0", "header": header, "event": event}, ensure_ascii=False).encode()
        parts = [data[at : at + self.part] for at in range(0, len(data), self.part)]
        for pause in (0, *retries):
            await asyncio.sleep(pause)
            self.waiting[key := str(next(self.ids))] = asyncio.get_running_loop().create_future()
            headers = {"type": "event", "message_id": key, "trace_id": key, "sum": len(parts)}
            try:
                socket = random.choice(self.sockets)
                for seq, part in enumerate(parts):
                    await socket.send_bytes(encode(1, {**headers, "seq": seq}, part, int(key)))
                ack = await asyncio.wait_for(self.waiting[key], self.deadline)
            except (IndexError, ConnectionError, TimeoutError):  # nobody connected, cut off, or late
                ack = {"code": None}
            self.deliveries.append((event.get("message", {}).get("message_id"), ack["code"]))
            if ack["code"] == 200:
                return ack
        return None

    async def _socket(self, request):
        await (socket := web.WebSocketResponse()).prepare(request)
        self.sockets.append(socket)
        try:
            async for method, headers, payload in (decode(m.data) async for m in socket):
                if method == 0 and headers["type"] == "ping":
                    self.pings += 1
                    await socket.send_bytes(encode(0, {"type": "pong"}, json.dumps(CONFIG).encode()))
                elif (waiter := self.waiting.get(headers["message_id"])) and not waiter.done():
                    waiter.set_result(json.loads(payload))
        finally:
            self.sockets.remove(socket)
        return socket

    @web.middleware
    async def _guard(self, request, handler):
        self.counts[name := request.match_info.handler.__name__.lstrip("_")] += 1
        if name in self.absent:
            raise web.HTTPNotFound
        if request.path.startswith("/open-apis/") and "/auth/" not in request.path:
            if request.headers.get("Authorization", "").removeprefix("Bearer ") not in self.tokens:
                return answer(99991663)
            failure = (
                self.failures.pop(0) if self.failures and request.method == "POST" else self.chaos(request)
            )
            if failure in (DROPPED, DROPPED_AFTER):
                if failure == DROPPED_AFTER:
                    await handler(request)
                if request.transport:
                    request.transport.abort()
                return web.Response()
            if failure:
                return answer(*failure)
        return await handler(request)

    async def _login(self, request):
        body = await request.json()
        if request.path.endswith("/endpoint"):
            data = {"URL": f"ws{self.url[4:]}/ws?device_id=1&service_id=7", "ClientConfig": CONFIG}
            known = (body.get("AppID"), body.get("AppSecret")) == (APP_ID, SECRET)
            return answer(data=data) if known else answer(1000040345, 200)
        if (body.get("app_id"), body.get("app_secret")) != (APP_ID, SECRET):
            return answer(10014, 200)
        self.tokens.add(token := f"t-{next(self.ids)}")
        return answer(tenant_access_token=token, expire=7200)

    async def _info(self, request):
        return answer(bot={"open_id": BOT, "app_name": "圆桌", "activate_status": 2})

    async def _chat(self, request):
        kinds = {
            m.get("chat_type") for m in self.messages.values() if m["chat_id"] == request.match_info["chat"]
        }
        if "p2p" in kinds:
            return answer(data={"chat_mode": "p2p"})
        return answer(
            data={"chat_mode": "group", "owner_id": self.owner, "user_manager_id_list": self.admins}
        )

    async def _scopes(self, request):
        granted = self.scopes + ["im:message.group_msg"] * self.read_all
        return answer(data={"scopes": [{"scope_name": name, "grant_status": 1} for name in granted]})

    async def _message(self, request):
        if not (message := self.messages.get(request.match_info["id"])):
            return answer(230011)
        item = {name: message[name] for name in ("message_id", "chat_id")}
        item["sender"] = message.get("sender", {"id": APP_ID, "sender_type": "app"})
        item["mentions"] = [each | {"id": each["id"]["open_id"]} for each in message.get("mentions", ())]
        item |= {"msg_type": message.get("msg_type") or message["message_type"]}
        return answer(data={"items": [item | {"body": {"content": message["content"]}}]})

    async def _thread(self, request):
        inside = (
            key for key, m in self.messages.items() if m.get("thread_id") == request.query["container_id"]
        )
        return answer(data={"items": [{"message_id": key} for key in inside][:1]})

    async def _delete(self, request):
        self.sent.remove(self.messages.pop(request.match_info["id"]))
        return answer(data={})

    async def _upload(self, request):
        form, kind = await request.post(), request.match_info["kind"][:-1]
        if f"{kind}_type" not in form or not (data := form[kind].file.read()):
            return answer(234001)
        self.files[key := f"{kind}_{next(self.ids)}"] = form.get("file_name"), data
        return answer(data={f"{kind}_key": key})

    async def _download(self, request):
        key, message = request.match_info["key"], self.messages.get(request.match_info["id"], {})
        if key not in message.get("content", "") or (request.query["type"] == "image") != ("image" in key):
            return answer(234003)
        return web.Response(body=self.files[key][1])

    async def _members(self, request):
        members = sorted(self.members.get(request.match_info["chat"], ()))
        start = int(request.query.get("page_token", 0))
        end = start + min(int(request.query.get("page_size", 20)), self.page)
        items = [{"member_id": member, "name": member[3:]} for member in members[start:end]]
        return answer(data={"items": items, "has_more": end < len(members), "page_token": str(end)})

    async def _send(self, request):
        body, parent = await request.json(), self.messages.get(request.match_info.get("id"), {})
        if request.match_info and not parent:
            return answer(230011)
        chat = parent.get("chat_id") or ("receive_id_type" in request.query and body.get("receive_id"))
        if not chat or not isinstance(body.get("content"), str) or len(body.get("uuid", "")) > 50:
            return answer(230001)
        if len(await request.read()) > (150 if body["msg_type"] == "text" else 30) * 1024:
            return answer(230025)
        if body["msg_type"] == "interactive" and is_bad_card(body["content"]):
            return answer(230099)
        if not (data := self.uuids.get(body.get("uuid"))):
            data = {"message_id": f"om_{next(self.ids)}", "chat_id": chat}
            data |= {"parent_id": parent.get("message_id"), "thread_id": parent.get("thread_id")}
            self.uuids[body.get("uuid") or object()] = data
            self.sent.append(
                self.messages.setdefault(
                    data["message_id"], {**body, **data, "edits": 0, "at": time.monotonic()}
                )
            )
        return answer(data=data)

    async def _edit(self, request):  # PATCH replaces a card; PUT edits a text or post, up to 20 times
        if "edits" not in (message := self.messages.get(request.match_info["id"], {})):
            return answer(230071 if message else 230011)
        if request.method != ("PATCH" if message["msg_type"] == "interactive" else "PUT"):
            return answer(230054)
        if request.method == "PUT" and message["edits"] >= 20:
            return answer(230072)
        message.update(content=(await request.json())["content"], edits=message["edits"] + 1)
        return answer(data={})
