"""The token, the cookies that stand for it, and the limit on guessing it."""

import hashlib
import hmac
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from yuanzhuo.core.errors import UserError

log = logging.getLogger(__name__)

TOKEN_FILE, ENDED_FILE = "web-token", "web-signed-out"
SESSION_SECONDS = 14 * 86_400
ATTEMPTS, ATTEMPT_SECONDS = 10, 60
_ADDRESSES_KEPT = 10_000

Verdict = Literal["right", "wrong", "wait"]


def stored_token(data_dir: Path) -> str:
    """Made at the first start."""
    path = data_dir / TOKEN_FILE
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        if not (token := path.read_text("utf-8", "replace").strip()):
            path.write_text(token := secrets.token_urlsafe(32))
    except OSError as error:
        raise UserError(f"Cannot use {path} ({error.strerror}): set YUANZHUO_WEB__TOKEN.") from None
    return token


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()


def _claim(cookie: str) -> str:
    """When it expires, and a random name. Without the signature it admits nobody."""
    return cookie.rpartition(".")[0]


class Credentials:
    def __init__(self, token: str, ended: Path, clock: Callable[[], float] = time.time) -> None:
        """The file `ended` lists the sessions that were signed out, so that a restart revives none."""
        self._key = _digest(token)
        self._clock = clock
        self._failures: dict[str, dict[bytes, deque[float]]] = {}  # by address, and then by guess
        self._ended_file = ended
        self._ended = set(ended.read_text("utf-8", "replace").split() if ended.is_file() else ())
        # For a printed link, so that a token from the settings is never printed. It lasts until a restart.
        self.link_key = secrets.token_urlsafe(32)

    def check(self, offered: str, address: str) -> Verdict:
        """Only different guesses shut out the right token, so a script with a stale one locks nobody out."""
        now, guess = self._clock(), _digest(offered)
        earlier = self._failures.pop(address, {})
        failures = {key: times for key, times in earlier.items() if times[-1] > now - ATTEMPT_SECONDS}
        if len(self._failures) >= _ADDRESSES_KEPT:
            del self._failures[next(iter(self._failures))]
        self._failures[address] = failures
        if len(failures) >= ATTEMPTS:
            return "wait"
        if any(hmac.compare_digest(guess, key) for key in (self._key, _digest(self.link_key))):
            return "right"
        failures.setdefault(guess, deque(maxlen=ATTEMPTS + 1)).append(now)
        recent = sum(at > now - ATTEMPT_SECONDS for times in failures.values() for at in times)
        return "wait" if recent > ATTEMPTS else "wrong"

    def new_session(self) -> str:
        return self._signed(f"{int(self._clock()) + SESSION_SECONDS}.{secrets.token_hex(8)}")

    def is_session(self, cookie: str) -> bool:
        claim = _claim(cookie)
        genuine = hmac.compare_digest(_digest(cookie), _digest(self._signed(claim)))
        return genuine and claim not in self._ended and int(claim.partition(".")[0]) > self._clock()

    def end_session(self, cookie: str) -> None:
        if not self.is_session(cookie):
            return
        self._ended.add(claim := _claim(cookie))
        try:
            self._ended_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._ended_file.open("a", encoding="utf-8") as file:
                file.write(f"{claim}\n")
        except OSError as error:
            log.warning("This sign-out lasts only until a restart: %s", error)

    def _signed(self, claim: str) -> str:
        return f"{claim}.{hmac.new(self._key, claim.encode(errors='replace'), 'sha256').hexdigest()}"
