"""Where Telegram and the model are, and the secrets that open them."""

import json
import re
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, field_validator, model_validator
from pydantic_settings import NoDecode

from yuanzhuo.config.section import Section
from yuanzhuo.core.language import normalise


def _address(value: str, schemes: tuple[str, ...] = ("http", "https")) -> str:
    try:
        parts = urlsplit(value.strip())  # its own errors can quote a password
        valid = parts.scheme in schemes and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ValueError(f"should be an address starting with {' or '.join(f'{s}://' for s in schemes)}")
    return value.strip().rstrip("/")


def _ids(value: Any) -> frozenset[str]:
    listed = " ".join(map(str, value)) if isinstance(value, list | tuple | set | frozenset) else str(value)
    found = re.findall(r"[^\s,;、\[\]\"']+", normalise(listed))
    if not all(re.fullmatch(r"-?[0-9]{1,20}", item) for item in found):
        raise ValueError("should be numeric ids separated by commas; the bot tells a chat's id when asked")
    return frozenset(str(int(item)) for item in found)


def _json_object(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueError('should be a JSON object, such as {"enable_thinking": false}') from None


Address = Annotated[str, AfterValidator(_address)]
JsonObject = Annotated[dict[str, Any], NoDecode, BeforeValidator(_json_object)]
Ids = Annotated[frozenset[str], NoDecode, BeforeValidator(_ids)]


class TelegramSettings(Section):
    token: SecretStr | None = None
    api_base: Address = "https://api.telegram.org"
    proxy: SecretStr | None = None
    owners: Ids = frozenset()
    allowed_chats: Ids = frozenset()

    @field_validator("token")
    @classmethod
    def _shaped_like_a_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        text = token.get_secret_value().strip()
        if not re.fullmatch(r"[0-9]+:[\w-]+", text, re.ASCII):
            raise ValueError("should look like 123456:ABC-DEF; copy it from @BotFather")
        return SecretStr(text)

    @field_validator("proxy")
    @classmethod
    def _proxy_address(cls, proxy: SecretStr | None) -> SecretStr | None:
        return proxy and SecretStr(_address(proxy.get_secret_value(), ("http", "socks5", "socks4")))


Medium = Literal["vision", "transcription"]


class ModelSettings(Section):
    base_url: Address | None = None
    api_key: SecretStr | None = None
    model: str | None = None
    embedding_model: str | None = None
    deadline_seconds: float = Field(90, gt=0)
    temperature: float | None = Field(None, ge=0, le=2)
    max_tokens: int | None = Field(None, gt=0)
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    extra_body: JsonObject = Field(default_factory=dict)
    quick_body: JsonObject = Field(default_factory=dict)
    stream: bool = True
    tools: bool = True
    vision_model: str | None = None
    vision_base_url: Address | None = None
    vision_api_key: SecretStr | None = None
    transcription_model: str | None = None
    transcription_base_url: Address | None = None
    transcription_api_key: SecretStr | None = None

    def for_medium(self, medium: Medium) -> Self | None:
        """The settings of the model that sees or hears, or None where none is set."""
        model, address, key = (getattr(self, f"{medium}_{name}") for name in ("model", "base_url", "api_key"))
        if not model:
            return None
        if address in (None, self.base_url):
            return self.model_copy(update={"model": model, "api_key": key or self.api_key})
        # Another provider gets neither this one's key nor its parameters.
        return type(self)(base_url=address, api_key=key, model=model, deadline_seconds=self.deadline_seconds)

    @field_validator("base_url", "vision_base_url", "transcription_base_url")
    @classmethod
    def _without_route(cls, url: str | None) -> str | None:
        # Providers' docs print the whole route, and the SDK appends it again.
        return url and url.removesuffix("/chat/completions").removesuffix("/audio/transcriptions")

    @field_validator("api_key", "vision_api_key", "transcription_api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("holds a character that no key has; copy it again")
        return SecretStr(text) if text else None

    @model_validator(mode="after")
    def _whole_or_absent(self) -> Self:
        named = self.model or self.embedding_model
        if (named or self.api_key) and not self.base_url:
            raise ValueError("BASE_URL is missing: set it to the provider's OpenAI-compatible address")
        if self.base_url and not named:
            raise ValueError("MODEL is missing: set it to a model's name, or unset BASE_URL")
        for medium in get_args(Medium):
            if getattr(self, f"{medium}_model"):
                if not self.model:
                    raise ValueError(f"MODEL is missing: the {medium} model works beside a chat model")
            elif getattr(self, f"{medium}_base_url") or getattr(self, f"{medium}_api_key"):
                raise ValueError(f"{medium.upper()}_MODEL is missing: set it to a model's name")
        return self
