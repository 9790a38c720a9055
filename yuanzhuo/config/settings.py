"""The host's settings: from flags, the environment, `.env` and `yuanzhuo.toml`, in that order."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

import platformdirs
from dotenv.parser import parse_stream
from pydantic import AfterValidator, BaseModel, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from yuanzhuo.config.delivery import DeliverySettings
from yuanzhuo.config.endpoints import ModelSettings, TelegramSettings
from yuanzhuo.config.funds import FundsSettings
from yuanzhuo.config.hosting import MonitorSettings, WebhookSettings, WorkerSettings
from yuanzhuo.config.mcp import McpServer
from yuanzhuo.config.platforms import DingTalkSettings, FeishuSettings, WeComSettings
from yuanzhuo.config.tuning import Tuning
from yuanzhuo.config.web import WebSettings
from yuanzhuo.core.errors import UserError

PREFIX = "YUANZHUO_"
ENV_FILE = Path(".env")
TOML_FILE = Path("yuanzhuo.toml")
# As database drivers read an address; urlsplit stumbles over a password with #, / or [ in it.
_PASSWORD = re.compile(r"://[^:/]*:([^@]*)@|[?&]password=([^&]*)")

_SHORTEST_KEY = 8

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


class Settings(BaseSettings, Tuning):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_nested_delimiter="__",
        env_ignore_empty=True,
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        # `.env` is often shared with other programs; load_settings catches our own misspelt names.
        extra="ignore",
        hide_input_in_errors=True,
    )

    data_dir: Folder = Field(default_factory=lambda: platformdirs.user_data_path("yuanzhuo"))
    cache_dir: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("yuanzhuo"))
    panel_dir: Folder | None = None
    database_url: SecretStr | None = None
    telegram: TelegramSettings = Field(default_factory=TelegramSettings)
    feishu: FeishuSettings = Field(default_factory=FeishuSettings)
    wecom: WeComSettings = Field(default_factory=WeComSettings)
    dingtalk: DingTalkSettings = Field(default_factory=DingTalkSettings)
    delivery: DeliverySettings = Field(default_factory=DeliverySettings)
    web: WebSettings = Field(default_factory=WebSettings)
    webhook: WebhookSettings = Field(default_factory=WebhookSettings)
    monitor: MonitorSettings = Field(default_factory=MonitorSettings)
    funds: FundsSettings = Field(default_factory=FundsSettings)
    worker: WorkerSettings = Field(default_factory=WorkerSettings)
    llm: ModelSettings = Field(default_factory=ModelSettings)
    gemini: ModelSettings = Field(default_factory=ModelSettings)
    mcp_servers: dict[str, McpServer] = Field(default_factory=dict)

    @field_validator("database_url")
    @classmethod
    def _postgres_only(cls, url: SecretStr | None) -> SecretStr | None:
        if not url:
            return None
        text = url.get_secret_value().strip()
        if not text.startswith(("postgresql://", "postgres://")):
            raise ValueError("should start with postgresql://; leave it unset to use SQLite")
        # The rest of the password would be taken for the host, looked up, and quoted in the error.
        if re.match(r"\w+://[^:/]*:[^@]*@[^=]*@", text):
            raise ValueError("has an @ in its password: write that as %40")
        return SecretStr(text)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, dotenv_settings, InitSettingsSource(settings_cls, _toml())

    @property
    def panel_folder(self) -> Path:
        return self.panel_dir or Path(__file__).parent / "data" / "reits"

    def secrets(self) -> list[str]:
        """Every string that must stay out of logs and chats, longest first."""
        whole = list(_secrets_in(self))
        passwords = ["".join(found) for secret in whole for found in _PASSWORD.findall(secret)]
        return sorted(filter(None, {*whole, *passwords, *map(unquote, passwords)}), key=len, reverse=True)


def _secrets_in(value: object) -> Iterator[str]:
    if isinstance(value, SecretStr):
        yield value.get_secret_value()
    elif isinstance(value, BaseModel):
        for _, inner in value:
            yield from _secrets_in(inner)
    elif isinstance(value, dict):
        # Headers and variables also hold plain words such as "1" and "Bearer", which are no secret.
        words = (word for inner in value.values() for text in _secrets_in(inner) for word in text.split())
        yield from (word for word in words if len(word) >= _SHORTEST_KEY)


def _toml() -> dict[str, Any]:
    return tomllib.loads(TOML_FILE.read_text("utf-8-sig")) if TOML_FILE.is_file() else {}


def env_file_values() -> dict[str, str]:
    """Our own lines of `.env`. One that cannot be read is refused, since skipping it would hide a setting."""
    if not ENV_FILE.is_file():
        return {}
    try:
        with ENV_FILE.open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except UnicodeDecodeError:
        raise UserError(f"Save {ENV_FILE} as UTF-8.") from None
    except OSError as error:
        raise UserError(f"Cannot read {ENV_FILE.absolute()}: {error.strerror}.") from None
    values = {}
    for line in lines:
        if ours := re.match(rf"\s*(?:export\s+|set\s+)?({PREFIX}\w*)", line.original.string, re.I | re.A):
            if line.key != ours[1]:
                raise UserError(f"In {ENV_FILE}, write {ours[1]}=value, with a plain = and any quote closed.")
            values[ours[1].upper()] = line.value or ""
    return values


def variable_names() -> list[str]:
    """Every setting, as an environment variable."""
    names = []
    for name, field in Settings.model_fields.items():
        section = getattr(field.annotation, "model_fields", None)
        names += [f"{name}__{inner}" for inner in section] if section else [name]
    return [PREFIX + name.upper() for name in names]


def _refuse_misspellings() -> None:
    known = variable_names()
    in_toml = [PREFIX + name for name in _toml() if name not in Settings.model_fields]
    for name in map(str.upper, (*os.environ, *env_file_values(), *in_toml)):
        if not name.startswith(PREFIX) or name in known:
            continue
        tails = {full.removeprefix(PREFIX): full for full in known}
        tail = name.removeprefix(PREFIX)
        close = difflib.get_close_matches(tail, tails, n=1, cutoff=0.85)
        if close and not name.startswith(f"{tails[close[0]]}__"):
            raise UserError(f"{name} is not a setting: write {tails[close[0]]}.")
        if name in map(str.upper, in_toml):
            raise UserError(f"{TOML_FILE} has no setting {tail.lower()}: see docs/settings.md.")


def load_settings(**flags: Any) -> Settings:
    """Raises a UserError of one line that names the setting and the cure, never its value."""
    try:
        _refuse_misspellings()
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = PREFIX + "__".join(map(str, problem["loc"])).upper()
        reason = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
        if problem["type"] == "extra_forbidden":
            reason = "is not a setting: see docs/settings.md"
        joint = "__" if reason.split()[0].isupper() else " "
        raise UserError(f"{name}{joint}{reason}.") from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{TOML_FILE} is not valid TOML: {error}.") from None
    except UnicodeDecodeError:
        raise UserError(f"Save {TOML_FILE} as UTF-8.") from None
    except (SettingsError, OSError) as error:
        raise UserError(f"The settings cannot be read: {error}. See docs/settings.md.") from None
