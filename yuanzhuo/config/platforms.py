"""Feishu, WeCom and DingTalk: their credentials, and who is served there."""

import ipaddress
import re
import unicodedata
from typing import Annotated, Any, ClassVar, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, SecretStr, field_validator, model_validator
from pydantic_settings import NoDecode

from yuanzhuo.config.endpoints import Address, _address
from yuanzhuo.config.section import Section

ID_PATTERN = r"[\w@.+/=$:-]{1,200}"


def _ids(value: Any) -> frozenset[str]:
    listed = " ".join(map(str, value)) if isinstance(value, list | tuple | set | frozenset) else str(value)
    found = re.findall(r"[^\s,;、\[\]\"']+", unicodedata.normalize("NFKC", listed))
    if not all(re.fullmatch(ID_PATTERN, item, re.ASCII) for item in found):
        raise ValueError("should be ids separated by commas, not names; the bot tells a chat its id")
    return frozenset(found)


def _credential(value: Any) -> str:
    text = (value.get_secret_value() if isinstance(value, SecretStr) else str(value)).strip()
    if not re.fullmatch(r"[!-~]*", text):
        raise ValueError("holds a character that no key has; copy it again")
    return text


def _socket_address(value: str) -> str:
    address = _address(value, ("wss", "ws"))
    if urlsplit(address).scheme == "ws" and not _is_loopback(urlsplit(address).hostname or ""):
        raise ValueError("should start with wss://, since the secret is sent to it")
    return address


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


TextIds = Annotated[frozenset[str], NoDecode, BeforeValidator(_ids)]
Name = Annotated[str, BeforeValidator(_credential)]
Secret = Annotated[SecretStr, BeforeValidator(_credential)]


class PlatformSettings(Section):
    """Ids are the platform's own, with no prefix."""

    credentials: ClassVar[tuple[str, str]]  # the fields that name the bot, and open it

    owners: TextIds = frozenset()
    admins: TextIds = frozenset()  # of every chat, beside any that the platform names
    allowed_chats: TextIds = frozenset()
    proxy: Secret | None = None

    @property
    def is_set(self) -> bool:
        return all(getattr(self, name) for name in self.credentials)

    @field_validator("proxy")
    @classmethod
    def _proxy_address(cls, proxy: SecretStr | None) -> SecretStr | None:
        return SecretStr(_address(proxy.get_secret_value(), ("http",))) if proxy else None

    @model_validator(mode="after")
    def _whole_or_absent(self) -> Self:
        missing = [name for name in self.credentials if not getattr(self, name)]
        if len(missing) == 1:
            raise ValueError(f"{missing[0].upper()} is missing: copy it from the platform's console")
        return self


class FeishuSettings(PlatformSettings):
    credentials = ("app_id", "app_secret")

    app_id: Name | None = None
    app_secret: Secret | None = None
    api_base: Address = "https://open.feishu.cn"

    @field_validator("api_base")
    @classmethod
    def _without_route(cls, url: str) -> str:
        return url.removesuffix("/open-apis")


class WeComSettings(PlatformSettings):
    credentials = ("bot_id", "secret")

    bot_id: Name | None = None
    secret: Secret | None = None
    url: Annotated[str, AfterValidator(_socket_address)] = "wss://openws.work.weixin.qq.com"
    name: str = ""  # what follows the @ when a member mentions the robot

    @field_validator("name")
    @classmethod
    def _bare_name(cls, name: str) -> str:
        return name.strip().lstrip("@＠")


class DingTalkSettings(PlatformSettings):
    credentials = ("client_id", "client_secret")

    client_id: Name | None = None
    client_secret: Secret | None = None
    api_base: Address | None = None  # if set, no other host is called
