"""DingTalk's HTTP API: the token, the hosts that may be called, and each refusal as its recovery."""

import json
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode, urlsplit

import aiohttp

from yuanzhuo.bot.channel import ChannelError, Forbidden, Json, Rejected, RetryAfter, Unreachable
from yuanzhuo.bot.common.network import FILE_BYTES, FILE_SECONDS, Answer, Network
from yuanzhuo.bot.common.tokens import Tokens
from yuanzhuo.config.platforms import DingTalkSettings
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.messages import Attachment

MESSAGES = "/v1.0/im/bot/messages/get"
FLOW_CONTROL_SECONDS = 10
_API, _OLDER_API = "https://api.dingtalk.com", "https://oapi.dingtalk.com"
# The numbers are those of the older API, which takes uploads.
_STALE_TOKEN = frozenset(
    {"InvalidAuthentication", "invalidParameter.token.invalid", "token.notExisted", "40014", "42001"}
)
_OVER_A_SECOND = "90018"
_TOO_FAST = frozenset(
    {"send.too.fast", "send.byToken.tooFast", "too.many.group", "too.many.people", "90005", "90006"}
)
_SHUT_OUT = frozenset(
    {"bot.stopped", "bot.forbidden.sendMessage", "send.forbidden", "group.disbanded"}
    | {"staffId.notExisted", "chatbotId.notAllow.sendOTO", "robot.oto.notExist"}
)
_FOREIGN_ENDPOINT = (
    "DingTalk named another host for its connection, and with YUANZHUO_DINGTALK__API_BASE set no other "
    "host is called. Remove that setting."
)


class Refused(Rejected):
    def __init__(self, code: str, words: str) -> None:
        super().__init__(f"DingTalk answered {code}: {words}")
        self.code = code


class WrongCredentials(Unreachable):
    """To a sender it is an outage, so that replies wait until the host has mended the settings."""


class Api:
    def __init__(self, settings: DingTalkSettings, seconds: float) -> None:
        assert settings.client_id and settings.client_secret
        self.network = Network(seconds, settings.proxy)
        self._client_id, self._secret = settings.client_id, settings.client_secret
        self._only_base = settings.api_base
        self._base = settings.api_base or _API
        self._tokens = Tokens(self.new_token)

    async def new_token(self) -> tuple[str, float]:
        found = await self._log_in("/v1.0/oauth2/accessToken", "appKey", "appSecret", {})
        if not found.get("accessToken"):
            raise Unreachable("DingTalk gave no token")
        return found["accessToken"], float(found.get("expireIn") or 7200)

    async def endpoint(self) -> str:
        """The address of one connection."""
        topics = {"subscriptions": [{"type": "CALLBACK", "topic": MESSAGES}]}
        found = await self._log_in("/v1.0/gateway/connections/open", "clientId", "clientSecret", topics)
        if not (found.get("endpoint") and found.get("ticket")):
            raise Unreachable("DingTalk named no address for the connection")
        if self._only_base and not self._at_base(found["endpoint"]):
            raise UserError(_FOREIGN_ENDPOINT)
        return f"{found['endpoint']}?{urlencode({'ticket': found['ticket']})}"

    async def robot(self, route: str, body: Json) -> Json:
        """A call of the robot's API. Raises ChannelError."""
        url, body = f"{self._base}/v1.0/robot/{route}", {"robotCode": self._client_id} | body
        return await self._authorised(
            lambda token: self._post(url, body, {"x-acs-dingtalk-access-token": token})
        )

    async def answer(self, webhook: str, body: Json) -> None:
        """Through a message's own session, which needs no token."""
        if not self._may_call(webhook, ".dingtalk.com"):
            raise Rejected("the session's address is on another host")
        _checked(await self._post(webhook, body))

    async def upload(self, kind: str, file: Attachment) -> str:
        def post(token: str) -> Awaitable[Answer]:
            form = aiohttp.FormData({"type": kind}, quote_fields=False)
            form.add_field("media", file.data, filename=file.name, content_type="application/octet-stream")
            url, query = (
                f"{self._only_base or _OLDER_API}/media/upload",
                {"access_token": token, "type": kind},
            )
            return self.network.request("POST", url, params=query, data=form, seconds=FILE_SECONDS)

        if not (media_id := (await self._authorised(post)).get("media_id")):
            raise Rejected("DingTalk named no uploaded file")
        return str(media_id)

    async def download(self, code: str) -> bytes:
        url = str((await self.robot("messageFiles/download", {"downloadCode": code})).get("downloadUrl"))
        if not self._only_base:  # its store hands out plain links, and serves them encrypted too
            url = url.replace("http://", "https://", 1) if url.startswith("http://") else url
        if not self._may_call(url):
            raise Rejected("the file's address is on another host")
        answer = await self.network.request("GET", url, signed=True, most=FILE_BYTES, seconds=FILE_SECONDS)
        if answer.status != 200:
            raise _error(answer)
        return answer.body

    def _may_call(self, url: str, domain: str = "") -> bool:
        if self._only_base:
            return self._at_base(url)
        return url.startswith("https://") and (urlsplit(url).hostname or "").endswith(domain)

    def _at_base(self, url: str) -> bool:
        return urlsplit(url).netloc.lower() == urlsplit(self._base).netloc.lower()

    async def _post(self, url: str, body: Json, headers: dict[str, str] | None = None) -> Answer:
        headers = {"Content-Type": "application/json; charset=utf-8"} | (headers or {})
        return await self.network.request("POST", url, data=encoded(body), headers=headers)

    async def _log_in(self, route: str, name: str, secret: str, more: Json) -> Json:
        body = {name: self._client_id, secret: self._secret.get_secret_value()} | more
        answer = await self._post(self._base + route, body)
        try:
            return _checked(answer)
        except Refused as refusal:
            wrong = answer.status in (400, 401)
            raise (WrongCredentials if wrong else Unreachable)(str(refusal)) from None

    async def _authorised(self, call: Callable[[str], Awaitable[Answer]]) -> Json:
        for _ in range(2):
            answer = await call(token := await self._tokens.get())
            if answer.status != 401 and _code(answer) not in _STALE_TOKEN:
                return _checked(answer)
            self._tokens.refused(token)
        raise Unreachable("DingTalk refused a fresh token")


def encoded(body: object) -> bytes:
    """In UTF-8, because DingTalk's limits count bytes."""
    return json.dumps(body, ensure_ascii=False).encode(errors="replace")


def _code(answer: Answer) -> str:
    """The older API refuses with HTTP 200 and an `errcode`."""
    found = answer.json()
    return str(found.get("errcode") or (found.get("code", "") if answer.status != 200 else ""))


def _checked(answer: Answer) -> Json:
    if answer.status != 200 or _code(answer):
        raise _error(answer)
    return answer.json()


def _error(answer: Answer) -> ChannelError:
    found, code = answer.json(), _code(answer)
    words = str(found.get("message") or found.get("errmsg") or "")[:300]
    if "QpsLimit" in code + words or code == _OVER_A_SECOND or answer.status == 429:
        return RetryAfter(1)
    if code in _TOO_FAST:
        return RetryAfter(FLOW_CONTROL_SECONDS)
    if code in _SHUT_OUT:
        return Forbidden(f"DingTalk answered {code}: {words}")
    if answer.status >= 500 or code == "-1":
        return Unreachable(f"DingTalk answered {code or answer.status}")
    return Refused(code or str(answer.status), words)
