"""Where the console listens, and who may enter."""

from ipaddress import ip_address
from typing import Annotated, Self

from pydantic import BeforeValidator, SecretStr, model_validator
from pydantic_settings import NoDecode

from yuanzhuo.config.hosting import Listen, host_and_port
from yuanzhuo.config.section import Section
from yuanzhuo.core.language import normalise

DEFAULT_LISTEN = "127.0.0.1:8765"
_SHORTEST_EXPOSED_TOKEN = 16


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _names(value: object) -> object:
    return normalise(value).replace(",", " ").split() if isinstance(value, str) else value


class WebSettings(Section):
    listen: Listen = "off"  # `yuanzhuo web` then takes DEFAULT_LISTEN
    token: SecretStr | None = None  # made at the first start unless set
    hosts: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_names)] = ()  # names that lead here

    @property
    def is_on(self) -> bool:
        return self.listen != "off"

    @property
    def is_exposed(self) -> bool:
        return self.is_on and not is_loopback(host_and_port(self.listen)[0])

    @model_validator(mode="after")
    def _hard_to_guess(self) -> Self:
        is_short = self.token and len(self.token.get_secret_value()) < _SHORTEST_EXPOSED_TOKEN
        if is_short and (self.is_exposed or self.hosts):
            raise ValueError(f"TOKEN needs {_SHORTEST_EXPOSED_TOKEN} characters where others can reach it")
        return self
