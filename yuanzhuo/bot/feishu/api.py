"""Feishu's HTTP API: the token, and each refusal as the error that names its recovery."""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import aiohttp

from yuanzhuo.bot.channel import ChannelError, Forbidden, Json, Rejected, RetryAfter, Unreachable
from yuanzhuo.bot.common.network import FILE_BYTES, FILE_SECONDS, Answer, Network
from yuanzhuo.bot.common.tokens import Tokens
from yuanzhuo.config.platforms import FeishuSettings
from yuanzhuo.core.messages import Attachment

PREFIX = "feishu:"

RECALLED = frozenset({230011, 231003})
TOO_LONG = 230025
FILTERED = frozenset({230022, 230028})
_STALE_TOKEN = frozenset({99991661, 99991663, 99991664, 99991668})
_TOO_FAST = frozenset({99991400, 230020})
_QUOTA_SPENT = 99991403
# Removed from the group, hidden from the member, muted, blocked, and the group dissolved.
_SHUT_OUT = frozenset({230002, 230013, 230035, 230053, 232009, 232011})
# The system is busy, and this uuid is still being sent.
_PASSING = frozenset({1, 1000040343, 230049})
_WRONG_CREDENTIALS = frozenset({10003, 10005, 10014, 10015, 20002, 514, 1000040344, 1000040345})


class Refused(Rejected):
    def __init__(self, code: int, words: str) -> None:
        super().__init__(f"Feishu answered {code}: {words}")
        self.code = code


class QuotaSpent(ChannelError):
    def __init__(self) -> None:
        super().__init__(f"this month's quota of Feishu's API is spent ({_QUOTA_SPENT})")


class WrongCredentials(Unreachable):
    """To a sender it is an outage, so that replies wait until the host has mended the settings."""


def bare(stored: str) -> str:
    return stored.removeprefix(PREFIX)


def path(*segments: str) -> str:
    """Of a call to the messenger's API. An id never adds a segment."""
    return "/im/v1/" + "/".join(quote(bare(segment), safe="") for segment in segments)


class Api:
    def __init__(self, settings: FeishuSettings, seconds: float) -> None:
        assert settings.app_id and settings.app_secret
        self.app_id = settings.app_id
        self.network = Network(seconds, settings.proxy)
        self._secret = settings.app_secret
        self._base = settings.api_base
        self._tokens = Tokens(self._new_token)

    async def call(self, method: str, route: str, body: Json | None = None, **query: str | int) -> Json:
        """The answer's `data`. Raises ChannelError."""
        sent = {"data": encoded(body), "headers": {"Content-Type": "application/json; charset=utf-8"}}
        found = _checked(await self._authorised(method, route, lambda: sent if body else {}, params=query))
        data = found.get("data", found)
        return data if isinstance(data, dict) else {}

    async def upload(self, route: str, part: str, file: Attachment, **fields: str) -> Json:
        def form() -> Json:  # one is used up by sending it
            data = aiohttp.FormData(fields, quote_fields=False)
            data.add_field(part, file.data, filename=file.name, content_type="application/octet-stream")
            return {"data": data}

        return _checked(await self._authorised("POST", route, form, seconds=FILE_SECONDS)).get("data") or {}

    async def fetch(self, route: str, **query: str) -> bytes:
        answer = await self._authorised(
            "GET", route, dict, params=query, most=FILE_BYTES, seconds=FILE_SECONDS
        )
        if answer.status != 200:
            raise _error(answer, answer.json())
        return answer.body

    async def endpoint(self) -> Json:
        """The address of one long connection, and how to keep it."""
        found = await self._log_in("/callback/ws/endpoint", "AppID", "AppSecret")
        if not isinstance(data := found.get("data"), dict) or not data.get("URL"):
            raise Unreachable("Feishu named no address for the long connection")
        return data

    async def _new_token(self) -> tuple[str, float]:
        found = await self._log_in("/open-apis/auth/v3/tenant_access_token/internal", "app_id", "app_secret")
        if not found.get("tenant_access_token"):
            raise Unreachable("Feishu gave no token")
        return found["tenant_access_token"], float(found.get("expire") or 7200)

    async def _log_in(self, route: str, name: str, secret: str) -> Json:
        body = {name: self.app_id, secret: self._secret.get_secret_value()}
        answer = await self.network.request("POST", self._base + route, json=body)
        try:
            return _checked(answer)
        except Refused as refusal:
            wrong = refusal.code in _WRONG_CREDENTIALS
            raise (WrongCredentials if wrong else Unreachable)(str(refusal)) from None

    async def _authorised(self, method: str, route: str, body: Callable[[], Json], **options: Any) -> Answer:
        for _ in range(2):
            token, sent = await self._tokens.get(), body()
            headers = sent.get("headers", {}) | {"Authorization": f"Bearer {token}"}
            answer = await self.network.request(
                method, f"{self._base}/open-apis{route}", **(sent | options | {"headers": headers})
            )
            # Only the body tells a stale token from other refusals. A member's file may look like one.
            is_file = answer.status == 200 and "most" in options
            if answer.status != 401 and (is_file or answer.json().get("code") not in _STALE_TOKEN):
                return answer
            self._tokens.refused(token)
        raise Unreachable("Feishu refused a fresh token")


def encoded(body: object) -> bytes:
    """In UTF-8, because Feishu's limits count bytes."""
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _checked(answer: Answer) -> Json:
    found = answer.json()
    if answer.status != 200 or found.get("code") != 0:
        raise _error(answer, found)
    return found


def _error(answer: Answer, found: Json) -> ChannelError:
    code, words = found.get("code"), str(found.get("msg", ""))[:300]
    if code == _QUOTA_SPENT:
        return QuotaSpent()
    if code in _TOO_FAST or answer.status == 429:
        reset = answer.headers.get("x-ogw-ratelimit-reset", "")
        return RetryAfter(max(int(reset), 1) if reset.isdecimal() else 1)
    if code in _SHUT_OUT:
        return Forbidden(f"Feishu answered {code}: {words}")
    if code in _PASSING or answer.status >= 500 or (not code and answer.status not in (404, 405, 413)):
        return Unreachable(f"Feishu answered {code or answer.status}: {words}")
    return Refused(code or (TOO_LONG if answer.status == 413 else answer.status), words)
