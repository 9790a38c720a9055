import re
import stat
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.console import BEARER, TOKEN, running_console
from yuanzhuo.console.credentials import SESSION_SECONDS, Credentials
from yuanzhuo.console.server import build

pytestmark = pytest.mark.usefixtures("one_router")


def routes(console):
    """Every route that the application has, so that a new one is tested by being there."""
    for route in build(console.bot, Credentials(TOKEN, Path("ended")), None).router.routes():
        yield route.method, re.sub(r"\{\w+\}", "180101", route.resource.canonical)


async def cookie_of(console, headers=None):
    response = await console.request("GET", console.link.removeprefix(console.base), headers=headers)
    assert (response.status, response.headers["Location"]) == (303, "/")
    [morsel] = response.cookies.values()
    assert (morsel["httponly"], morsel["samesite"]) == (True, "Strict")
    return {"Cookie": f"{morsel.key}={morsel.value}"}


async def test_every_route_but_the_sign_in_page_needs_the_token(console):
    name = (await cookie_of(console))["Cookie"].partition("=")[0]
    guarded = [(method, path) for method, path in routes(console) if path != "/login"]
    assert len(guarded) > 50
    for method, path in [*guarded, ("GET", "/nothing"), ("GET", f"/api/overview?token={TOKEN}")]:
        for headers in ({}, {"Cookie": f"{name}=9999999999.00.00"}, {"Cookie": f"{name}={TOKEN}"}):
            response = await console.request(method, path, headers=headers)
            assert response.status == (303 if path == "/" else 401), (method, path)
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        wrong = await console.request(method, path, headers={"Authorization": "Bearer stale"})
        assert wrong.status in (401, 429), (method, path)
    assert (await console.request("GET", "/login", headers={})).status == 200
    assert (await console.request("GET", "/api/overview")).status == 200


async def test_every_route_refuses_another_host_and_another_site(console):
    for method, path in routes(console):
        for foreign in (
            {"Host": "console.example"},
            {"Host": "localhost.example"},
            {"Origin": "http://console.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        ):
            assert (await console.request(method, path, headers=BEARER | foreign)).status == 403, (
                path,
                foreign,
            )


async def test_a_named_host_is_served():
    async with running_console(web={"hosts": "Panel.example"}) as console:
        behind_proxy = BEARER | {"Host": "panel.example", "Origin": "https://panel.example"}
        assert (await console.request("GET", "/api/overview", headers=behind_proxy)).status == 200


async def test_the_cookie_changes_things_only_from_our_own_pages_and_ends_with_signing_out(console):
    cookie = await cookie_of(console)
    own = cookie | {"Origin": console.base}
    assert (await console.request("POST", "/api/chat", headers=cookie, json={"text": "嗯"})).status == 403
    assert (await console.request("POST", "/api/chat", headers=own, json={"text": "嗯"})).status == 200
    await console.request("POST", "/logout", headers=own)
    assert (await console.request("GET", "/api/overview", headers=cookie)).status == 401


async def test_a_restart_keeps_a_session_and_a_sign_out():
    host = {"Host": "localhost"}  # so that the cookie's name does not follow the port
    async with running_console() as console:
        kept, ended = [await cookie_of(console, host) | host for _ in range(2)]
        await console.request("POST", "/logout", headers=ended | {"Origin": "http://localhost"})
    async with running_console() as console:
        answers = [await console.request("GET", "/api/welcome", headers=each) for each in (kept, ended)]
    assert [each.status for each in answers] == [200, 401]


async def test_guessing_is_limited_but_a_signed_in_browser_goes_on(console):
    cookie = await cookie_of(console)
    guesses = [
        await console.request("POST", "/login", headers={}, data={"token": f"猜{n}"}) for n in range(12)
    ]
    assert [each.status for each in guesses] == [401] * 10 + [429] * 2
    assert (await console.request("GET", "/api/overview")).status == 429
    assert (await console.request("GET", "/api/overview", headers=cookie)).status == 200


def test_the_limit_and_a_session_run_out_and_a_new_token_ends_sessions():
    now = [0]
    credentials = Credentials("right", Path("ended"), lambda: now[0])
    session = credentials.new_session()
    for guess in range(10):
        credentials.check(str(guess), "a")
    assert [credentials.check("right", address) for address in "ab"] == ["wait", "right"]
    now[0] = 61
    assert (credentials.check("right", "a"), credentials.is_session(session)) == ("right", True)
    assert not Credentials("other", Path("ended"), lambda: now[0]).is_session(session)
    now[0] = SESSION_SECONDS
    assert not credentials.is_session(session)


async def test_a_token_is_made_once_and_kept_from_other_users(tmp_path):
    links = []
    for _ in range(2):
        async with running_console(web={"token": None}) as console:
            links.append(urlsplit(console.link).query)
            assert (await console.request("GET", "/", headers={"Authorization": "Bearer "})).status == 401
    stored = tmp_path / "data" / "web-token"
    assert links == [f"token={stored.read_text()}"] * 2
    assert (len(stored.read_text()), stat.S_IMODE(stored.stat().st_mode)) == (43, 0o600)


async def test_no_route_returns_a_secret_or_fails_on_an_empty_request(telegram, model):
    from tests.support.model_server import refusal

    model.default = refusal("the key sk-test-secret is wrong", 401)
    async with running_console(telegram, llm=model.settings) as console:
        secrets = console.bot.services.settings.secrets()
        assert {TOKEN, "sk-test-secret"} < set(secrets)
        seen = [console.link]
        for method, path in routes(console):
            for sent in (b"{}", b"[", b"\xff"):
                response = await console.request(method, path, data=sent if method == "POST" else None)
                assert response.status in (200, 400, 404), (path, sent)  # the token alone is enough
                seen.append(response.data.decode())
    assert any('"FAIL"' in text for text in seen)
    assert not [secret for secret in secrets for text in seen if secret in text]


async def test_no_address_names_a_file(console):
    for path in ("/static/..%2fguard.py", "/static/%2e%2e/sign_in.html", "/api/agents/..%2f..%2fweb-token"):
        assert (await console.request("GET", path)).status == 404
    wanted = {"chat": "web:one", "id": "../web-token", "number": 0, "name": "../web-token"}
    assert (await console.request("GET", "/api/files", params=wanted)).status == 404
