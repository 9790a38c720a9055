"""A Bot API server on loopback, and the people who write to it.

    async with BotApi() as api:            # start the bot with api.env()
        asked = api.say(GROUP, "@yuanzhuo_bot 你好")
        answer = await api.answer_to(asked)

A request that Telegram would refuse gets a 400 here too, and is kept in `violations`.
"""

import asyncio
import contextlib
import itertools
import re
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import aiohttp
import orjson
from aiohttp import web

from tests.support.bot_api_spec import decode_field, problems, units

TOKEN = "4242:TEST-token-for-loopback-only_0123456"
BOT = {"id": 4242, "is_bot": True, "first_name": "圆桌", "username": "yuanzhuo_bot"}
MENTION = "@yuanzhuo_bot"
GROUP, OWNER, MEMBER = -1001000000001, 1, 7
SENDS = ("sendMessage", "sendPhoto", "sendDocument")


@dataclass(frozen=True)
class Fault:
    """An error answer; or, by `kind`, a connection dropped before or after the call took effect, or hung."""

    status: int = 500
    description: str = "Internal Server Error"
    parameters: dict | None = None
    kind: str = "error"


def too_many_requests(seconds=1):
    return Fault(429, f"Too Many Requests: retry after {seconds}", {"retry_after": seconds})


def bad_request(description):
    return Fault(400, f"Bad Request: {description}")


SERVER_ERROR = Fault()
BAD_GATEWAY = Fault(502, "<html>502 Bad Gateway</html>", kind="html")
DROPPED, DROPPED_AFTER, HANG = Fault(kind="drop"), Fault(kind="drop_after"), Fault(kind="hang")
BAD_ENTITIES = bad_request("can't parse entities: Can't find end of the entity")
BLOCKED = Fault(403, "Forbidden: bot was blocked by the user")


class Refused(Exception):
    def __init__(self, fault):
        self.fault = fault


@dataclass
class Sent:
    """A message that the bot sent. `message` is how Telegram shows it, as when it is replied to."""

    method: str
    params: dict
    message: dict
    at: float = field(default_factory=time.monotonic)

    chat = property(lambda self: self.message["chat"]["id"])
    text = property(lambda self: self.message.get("text") or self.message.get("caption", ""))
    topic = property(lambda self: self.params.get("message_thread_id"))
    entities = property(lambda self: self.params.get("entities", []))
    reply_to = property(lambda self: self.params.get("reply_parameters", {}).get("message_id"))
    file = property(lambda self: self.params.get("photo") or self.params.get("document"))  # (name, bytes)

    @property
    def buttons(self):
        rows = self.params.get("reply_markup", {}).get("inline_keyboard", [])
        return {button["text"]: button["callback_data"] for row in rows for button in row}


def person(user):
    return user if isinstance(user, dict) else {"id": user, "is_bot": False, "first_name": f"成员{user}"}


def marked(text):
    """The entities that Telegram finds by itself."""
    return [
        {
            "type": "mention" if found[0][0] == "@" else "bot_command",
            "offset": units(text[: found.start()]),
            "length": len(found[0]),
        }
        for found in re.finditer(r"(?<![\w/])(?:/[A-Za-z0-9_]+(?:@[A-Za-z0-9_]+)?|@[A-Za-z0-9_]{3,})", text)
    ]


class BotApi:
    def __init__(self, privacy_mode=False):
        self.privacy_mode = privacy_mode
        self.serves_files = True  # a self-hosted server does not
        self.pending = deque()  # updates that the bot has not acknowledged
        self.sent, self.calls, self.violations = [], [], []
        self.counts = Counter()  # calls by method
        self.answers = {}  # a press's id -> the pop-up's text
        self.statuses = {}  # (chat, user) -> "administrator", "creator", …
        self.forums, self.channels, self.migrated = set(), set(), {}
        self.files, self.commands, self.webhook = {}, {}, None
        self.chaos = None  # (method, params) -> Fault | None, asked on every call
        self.update_ids = itertools.count(1000)
        self._message_ids, self._faults, self._presses = Counter(), [], set()
        self._changed, self._arrived = asyncio.Event(), asyncio.Event()
        self._poller = self._delivery = None

    async def __aenter__(self):
        app = web.Application(client_max_size=60 << 20)
        app.router.add_route("*", "/bot{token}/{method}", self._serve)
        app.router.add_get("/file/bot{token}/documents/{id}", self._serve_file)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.base = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self._deleteWebhook({})
        await self._runner.cleanup()

    def env(self, chats=(GROUP,), paced=False):
        """Settings for a bot that talks to this server; unless `paced`, without Telegram's rate limits."""
        rates = () if paced else ("CHAT_PER_SECOND", "GROUP_PER_MINUTE", "BOT_PER_SECOND")
        return {
            "YUANZHUO_TELEGRAM__TOKEN": TOKEN,
            "YUANZHUO_TELEGRAM__API_BASE": self.base,
            "YUANZHUO_TELEGRAM__OWNERS": str(OWNER),
            "YUANZHUO_TELEGRAM__ALLOWED_CHATS": ",".join(map(str, chats)),
            **{f"YUANZHUO_DELIVERY__{rate}": "100000" for rate in rates},
        }

    # What people do.

    def push(self, **update):
        self.pending.append({"update_id": next(self.update_ids), **update})
        self._arrived.set()
        return self.pending[-1]

    def message(self, chat, text=None, user=MEMBER, topic=None, reply_to=None, **fields):
        """A message that is not sent yet. A positive `chat` is that user's private chat."""
        self._message_ids[chat] += 1
        message = {"message_id": self._message_ids[chat], "date": int(time.time()), "chat": self._chat(chat)}
        if chat in self.channels:
            message["sender_chat"] = message["chat"]
        else:
            message["from"] = person(chat if chat > 0 else user)
        if text is not None:
            message["text"] = text
            if entities := marked(text):
                message["entities"] = entities
        if topic is not None:
            self.forums.add(chat)
            created = {"message_id": topic, "date": 1, "chat": self._chat(chat), "from": person(OWNER)}
            created["forum_topic_created"] = {"name": f"话题{topic}", "icon_color": 0}
            message |= {"message_thread_id": topic, "is_topic_message": True, "reply_to_message": created}
        if reply_to is not None:
            message["reply_to_message"] = getattr(reply_to, "message", reply_to)
        return message | fields

    def say(self, chat, text=None, **details):
        message = self.message(chat, text, **details)
        self.push(**{"channel_post" if chat in self.channels else "message": message})
        return message

    def say_anonymously(self, chat, text, sender_chat=None, **details):
        """As an anonymous admin, or on behalf of the channel `sender_chat`."""
        stand_in = {"id": 136817688 if sender_chat else 1087968824, "is_bot": True, "first_name": "Group"}
        return self.say(chat, text, user=stand_in, sender_chat=self._chat(sender_chat or chat), **details)

    def upload(self, chat, name, data, caption=None, **details):
        file_id = f"file{len(self.files)}"
        self.files[file_id] = data
        document = {"file_id": file_id, "file_unique_id": file_id, "file_name": name, "file_size": len(data)}
        if caption:
            details |= {"caption": caption, "caption_entities": marked(caption)}
        return self.say(chat, document=document, **details)

    def press(self, sent, label=None, user=MEMBER, data=None):
        """Presses the first button whose label holds `label`, or forges `data`. Gives the press's id."""
        data = data or next(token for text, token in sent.buttons.items() if (label or "") in text)
        query = {"id": str(900000 + len(self._presses)), "from": person(user), "chat_instance": "1"}
        self._presses.add(query["id"])
        self.push(callback_query=query | {"message": sent.message, "data": data})
        return query["id"]

    def add_bot(self, chat, user=MEMBER):
        change = {"old_chat_member": {"status": "left", "user": BOT}}
        change["new_chat_member"] = {"status": self.statuses.get((chat, BOT["id"]), "member"), "user": BOT}
        self.push(
            my_chat_member=change | {"chat": self._chat(chat), "from": person(user), "date": int(time.time())}
        )

    def migrate(self, old, new, announce=True):
        self.migrated[old] = new
        self.statuses |= {
            (new, user): status for (chat, user), status in self.statuses.items() if chat == old
        }
        if announce:
            self.say(old, migrate_to_chat_id=new)
            self.say(new, migrate_from_chat_id=old)

    def fail(self, method, fault, times=1, after=0, chat=None):
        """The next calls of `method` (to `chat`), once `after` have passed, meet `fault`."""
        self._faults.append((method, chat, deque([None] * after + [fault] * times)))

    # What tests look at.

    def sent_to(self, chat):
        return [sent for sent in self.sent if sent.chat == chat]

    def answers_to(self, message):
        return [
            sent for sent in self.sent_to(message["chat"]["id"]) if sent.reply_to == message["message_id"]
        ]

    def called(self, method):
        return [params for name, params in self.calls if name == method]

    async def until(self, condition, timeout=60):
        """Waits for `condition()` to give something true, and returns that."""
        deadline = time.monotonic() + timeout
        while not (result := condition()):
            if time.monotonic() > deadline:
                last = [(sent.chat, sent.text[:60]) for sent in self.sent[-5:]]
                raise AssertionError(f"waited {timeout} s; last sent {last}; violations {self.violations}")
            self._changed.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), 0.05)
        return result

    async def answer_to(self, message, timeout=60):
        return (await self.until(lambda: self.answers_to(message), timeout))[0]

    async def ask(self, chat, text, **details):
        return await self.answer_to(self.say(chat, text, **details))

    async def acknowledged(self, timeout=60):
        await self.until(lambda: not self.pending, timeout)

    def rate_breaches(self):
        """Each send that came too soon for 1 a second in a chat, 20 a minute in a group or 30 a second."""
        rules = [("bot", self.sent, 30, 1)]
        for chat in {sent.chat for sent in self.sent}:
            rules += [(chat, self.sent_to(chat), 1, 1)] + [(chat, self.sent_to(chat), 20, 60)] * (chat < 0)
        return [
            (scope, f"{limit} in {seconds} s", later.at - earlier.at)
            for scope, sends, limit, seconds in rules
            for earlier, later in zip(sends, sends[limit:], strict=False)
            if later.at - earlier.at < seconds
        ]

    # The server.

    def _chat(self, chat):
        if chat > 0:
            return {"id": chat, "type": "private", "first_name": f"成员{chat}"}
        kind = "channel" if chat in self.channels else "supergroup" if chat < -(10**12) else "group"
        return {"id": chat, "type": kind, "title": f"群{-chat}"}

    async def _serve(self, request):
        method, params = request.match_info["method"], await _read_params(request)
        self.calls.append((method, params))
        self.counts[method] += 1
        try:
            if request.match_info["token"] != TOKEN:
                raise Refused(Fault(401, "Unauthorized"))
            if found := problems(method, params):
                self.violations += [f"{method}: {problem}" for problem in found]
                raise Refused(bad_request(found[0]))
            fault = self._fault_for(method, params)
            if fault is DROPPED_AFTER and method != "getUpdates":
                await self._perform(method, params)
            if fault:
                raise Refused(fault)
            return _json({"ok": True, "result": await self._perform(method, params)})
        except Refused as refusal:
            return await _refuse(request, refusal.fault)
        finally:
            self._changed.set()

    def _fault_for(self, method, params):
        for name, chat, script in self._faults:
            if script and name == method and chat in (None, params.get("chat_id")):
                return script.popleft()
        return self.chaos and self.chaos(method, params)

    async def _perform(self, method, params):
        if new := self.migrated.get(params.get("chat_id")):
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Refused(Fault(400, description, {"migrate_to_chat_id": new}))
        if method == "getUpdates":
            return await self._get_updates(params)
        if method in SENDS:
            return self._send(method, params)
        return getattr(self, f"_{method}", lambda _: True)(params)

    async def _get_updates(self, params):
        if self.webhook:
            raise Refused(Fault(409, "Conflict: can't use getUpdates method while webhook is active"))
        self._poller = me = object()
        self._arrived.set()  # an earlier poller learns that it has been replaced
        # An offset far above the queue is ignored, as Telegram does once its ids have restarted.
        offset = params.get("offset", 0)
        if self.pending and offset <= self.pending[-1]["update_id"] + 10:
            while self.pending and self.pending[0]["update_id"] < offset:
                self.pending.popleft()
        self._changed.set()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(params.get("timeout", 0)):
                while not self.pending and self._poller is me:
                    self._arrived.clear()
                    await self._arrived.wait()
        if self._poller is not me:
            raise Refused(Fault(409, "Conflict: terminated by other getUpdates request"))
        return list(itertools.islice(self.pending, params.get("limit", 100)))

    def _send(self, method, params):
        chat, topic = params["chat_id"], params.get("message_thread_id")
        if topic is not None and chat not in self.forums:
            raise Refused(bad_request("message thread not found"))
        target = params.get("reply_parameters", {})
        if target.get("message_id", 0) > self._message_ids[chat] and not target.get(
            "allow_sending_without_reply"
        ):
            raise Refused(bad_request("message to be replied not found"))
        shown = {name: params[name] for name in ("caption", "entities", "reply_markup") if name in params}
        message = self.message(chat, params.get("text"), topic=topic, **shown)
        message.pop("reply_to_message", None)
        if chat not in self.channels:
            message["from"] = BOT
        self.sent.append(Sent(method, params, message))
        return message

    def _getMe(self, _):
        return BOT | {"can_join_groups": True, "can_read_all_group_messages": not self.privacy_mode}

    def _getChatMember(self, params):
        user = BOT if params["user_id"] == BOT["id"] else person(params["user_id"])
        return {"status": self.statuses.get((params["chat_id"], user["id"]), "member"), "user": user}

    def _answerCallbackQuery(self, params):
        press = params["callback_query_id"]
        if press in self.answers or press not in self._presses:
            raise Refused(bad_request("query is too old and response timeout expired or query ID is invalid"))
        self.answers[press] = params.get("text", "")
        return True

    def _sendMessageDraft(self, params):
        if params["chat_id"] < 0:
            self.violations.append("sendMessageDraft: not a private chat")
            raise Refused(bad_request("TEXTDRAFT_PEER_INVALID"))
        return True

    def _setMyCommands(self, params):
        self.commands[params.get("scope", {}).get("type", "default"), params.get("language_code", "")] = {
            command["command"]: command["description"] for command in params["commands"]
        }
        return True

    def _getFile(self, params):
        file_id = params["file_id"]
        if file_id not in self.files:
            raise Refused(bad_request("invalid file_id"))
        size = len(self.files[file_id])
        if size > 20 << 20:
            raise Refused(bad_request("file is too big"))
        return {
            "file_id": file_id,
            "file_unique_id": file_id,
            "file_size": size,
            "file_path": f"documents/{file_id}",
        }

    async def _serve_file(self, request):
        if not self.serves_files:
            return web.Response(status=404)
        if fault := self._fault_for("download", {}):
            return await _refuse(request, fault)
        if request.match_info["token"] != TOKEN or request.match_info["id"] not in self.files:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["id"]])

    def _setWebhook(self, params):
        self._deleteWebhook(params)
        if params["url"]:
            self.webhook = params
            # Any address is recorded, but only loopback is ever called.
            if urlsplit(params["url"]).hostname == "127.0.0.1":
                self._delivery = asyncio.create_task(self._deliver(params))
        return True

    def _deleteWebhook(self, params):
        if self._delivery:
            self._delivery.cancel()
        if params.get("drop_pending_updates"):
            self.pending.clear()
        self.webhook = self._delivery = None
        return True

    def _getWebhookInfo(self, _):
        url = self.webhook["url"] if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, "pending_update_count": len(self.pending)}

    async def _deliver(self, webhook):
        """Posts each update until it gets a 2xx."""
        secret = webhook.get("secret_token")
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        async with aiohttp.ClientSession(headers=headers) as session:
            while True:
                while not self.pending:
                    self._arrived.clear()
                    await self._arrived.wait()
                with contextlib.suppress(aiohttp.ClientError):
                    async with session.post(webhook["url"], json=self.pending[0]) as response:
                        if response.status < 300:
                            self.pending.popleft()
                            self._changed.set()
                            continue
                await asyncio.sleep(0.1)


async def _read_params(request):
    """From a query, a form or JSON. A file becomes (name, bytes) under the field that names it."""
    if request.content_type == "application/json":
        return await request.json()
    form = {**request.query, **await request.post()}
    for name, value in form.items():
        if isinstance(value, web.FileField):
            form[name] = (value.filename, value.file.read())
    for name, value in list(form.items()):
        if name in ("photo", "document") and isinstance(value, str) and value.startswith("attach://"):
            form[name] = form.pop(value.removeprefix("attach://"))
    return {name: decode_field(name, value) for name, value in form.items()}


def _json(body, status=200):
    try:
        return web.Response(body=orjson.dumps(body), status=status, content_type="application/json")
    except TypeError:  # half an emoji, which Telegram does send
        return web.json_response(body, status=status)


async def _refuse(request, fault):
    if fault.kind == "hang":
        await asyncio.Event().wait()
    if fault.kind.startswith("drop"):
        request.transport.abort()
    if fault.kind == "html":
        return web.Response(text=fault.description, status=fault.status, content_type="text/html")
    body = {"ok": False, "error_code": fault.status, "description": fault.description}
    return _json(body | ({"parameters": fault.parameters} if fault.parameters else {}), fault.status)
