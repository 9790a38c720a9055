"""How the process is hosted: its webhook, its monitoring port, and its share of the work."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, field_validator

from yuanzhuo.config.endpoints import Address
from yuanzhuo.config.section import Section
from yuanzhuo.core.language import normalise


def host_and_port(listen: str) -> tuple[str, int]:
    """A bare port is on loopback."""
    host, _, port = listen.rpartition(":")
    if not (port.isdecimal() and int(port) < 2**16):
        raise ValueError("should look like 127.0.0.1:8080")
    return host.strip("[]") or "127.0.0.1", int(port)


def _listening(value: str) -> str:
    if (value := normalise(value).strip()) != "off":
        host_and_port(value)
    return value


Listen = Annotated[str, BeforeValidator(str), AfterValidator(_listening)]


class WebhookSettings(Section):
    url: Address | None = None  # set it, and the bot stops polling
    secret: SecretStr | None = None  # derived from the token unless set
    listen: Listen = "127.0.0.1:8080"

    @field_validator("secret")
    @classmethod
    def _as_telegram_takes_it(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret.get_secret_value()):
            raise ValueError("should have 1 to 256 letters, digits, _ and -")
        return secret

    @field_validator("listen")
    @classmethod
    def _not_off(cls, listen: str) -> str:
        host_and_port(listen)
        return listen


class MonitorSettings(Section):
    listen: Listen = "127.0.0.1:9464"
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"


class WorkerSettings(Section):
    concurrency: int = Field(50, ge=1)  # chats in hand at once
    stalled_seconds: float = Field(30, ge=1)  # how long a worker may miss its heartbeats
