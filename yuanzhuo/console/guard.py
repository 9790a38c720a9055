"""Who may enter. One middleware stands before every route, so that none can forget it."""

import base64
import hashlib
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from yuanzhuo.config.hosting import host_and_port
from yuanzhuo.config.web import WebSettings, is_loopback
from yuanzhuo.console.credentials import ATTEMPT_SECONDS, SESSION_SECONDS, Credentials, Verdict
from yuanzhuo.console.json_requests import answer, lang_of
from yuanzhuo.core.language import Text

SIGN_IN = "/login"
_PAGE = (Path(__file__).parent / "sign_in.html").read_text("utf-8")
_STYLE = hashlib.sha256(_PAGE.partition("<style>")[2].partition("</style>")[0].encode()).digest()
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    f"style-src 'self' 'sha256-{base64.b64encode(_STYLE).decode()}'; img-src 'self' data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "yuanzhuo",
}
_REFUSALS: dict[Verdict, tuple[int, Text]] = {
    "wrong": (401, Text("访问令牌不对。", "The access token is missing or wrong.")),
    "wait": (429, Text("尝试次数过多，请一分钟后再试。", "Too many attempts. Try again in a minute.")),
}


def _hostname(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _cookie_name(request: web.Request) -> str:
    """A browser shares cookies between ports, and two consoles must not sign each other out."""
    port = request.host.rpartition(":")[2]
    return f"yuanzhuo_{port}" if port.isascii() and port.isdecimal() else "yuanzhuo"


def _redirect(to: str) -> web.Response:
    return web.Response(status=303, headers={"Location": to})


class Guard:
    def __init__(self, settings: WebSettings, credentials: Credentials) -> None:
        self._credentials = credentials
        self._exposed = settings.is_exposed
        self._proxies = {_hostname(name.rpartition("//")[2]) for name in settings.hosts} - {""}
        self._own_name = host_and_port(settings.listen)[0]

    def install(self, app: web.Application) -> None:
        app.middlewares.append(self._admit)
        app.on_response_prepare.append(self._add_headers)
        app.add_routes(
            [
                web.get(SIGN_IN, self._sign_in),
                web.post(SIGN_IN, self._sign_in),
                web.post("/logout", self._leave),
            ]
        )

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)
        if response.status == 429:
            response.headers["Retry-After"] = str(ATTEMPT_SECONDS)

    def _knows(self, host: str) -> bool:
        """A foreign name that resolves here is how a web page would reach us. A bare address cannot be."""
        named = host in self._proxies or host == self._own_name
        return named or is_loopback(host) or (self._exposed and _is_address(host))

    def _is_foreign(self, request: web.Request) -> bool:
        if (origin := request.headers.get("Origin")) is not None:
            authority = origin.partition("://")[2]
            return authority != request.host and authority not in self._proxies
        elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        return elsewhere and request.headers.get("Sec-Fetch-Dest") != "document"

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._knows(_hostname(request.host)):
            return answer({"error": "This host name is not in YUANZHUO_WEB__HOSTS."}, 403)
        if self._is_foreign(request):
            return answer({"error": "Requests from other sites are refused."}, 403)
        if request.path == SIGN_IN:
            return await handler(request)
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        verdict: Verdict = "wrong"
        if scheme.lower() == "bearer":
            verdict = self._credentials.check(token.strip(), request.remote or "")
        elif self._credentials.is_session(request.cookies.get(_cookie_name(request), "")):
            if request.method not in ("GET", "HEAD") and "Origin" not in request.headers:
                return answer({"error": "A change that is made with the cookie needs an Origin."}, 403)
            verdict = "right"
        elif request.path == "/":
            return _redirect(SIGN_IN)
        if verdict == "right":
            return await handler(request)
        status, text = _REFUSALS[verdict]
        return answer({"error": text.of(lang_of(request))}, status)

    async def _sign_in(self, request: web.Request) -> web.Response:
        form = dict(parse_qsl((await request.read()).decode(errors="replace")))
        offered = form.get("token", request.query.get("token"))
        status, problem = 200, ""
        if offered is not None:
            if (verdict := self._credentials.check(offered.strip(), request.remote or "")) == "right":
                return self._signed_in(request)
            status, problem = _REFUSALS[verdict][0], " ".join(_REFUSALS[verdict][1])
        return web.Response(
            text=_PAGE.replace("<!--problem-->", problem), status=status, content_type="text/html"
        )

    def _signed_in(self, request: web.Request) -> web.Response:
        headers, response = request.headers, _redirect("/")
        response.set_cookie(
            _cookie_name(request),
            self._credentials.new_session(),
            max_age=SESSION_SECONDS,
            httponly=True,
            samesite="Strict",
            secure=headers.get("X-Forwarded-Proto", headers.get("Origin", "")).startswith("https") or None,
        )
        return response

    async def _leave(self, request: web.Request) -> web.Response:
        self._credentials.end_session(request.cookies.get(_cookie_name(request), ""))
        response = answer({})
        response.del_cookie(_cookie_name(request))
        return response
