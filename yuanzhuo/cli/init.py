"""`yuanzhuo init`."""

import sys
from collections.abc import Callable
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

import typer

from yuanzhuo.config.presets import PRESETS, Preset
from yuanzhuo.core.errors import UserError

commands = typer.Typer()

# What makes one field of the model's settings valid on its own.
_SOME_MODEL = {"base_url": "http://127.0.0.1", "model": "any"}
_PRESET_NAMES = ", ".join(PRESETS)


class Platform(NamedTuple):
    section: str
    other_names: tuple[str, ...]
    credentials: dict[str, str]  # by field, the questions; the last one is secret
    owner: str
    api_base: str = ""


_FEISHU_APP = {"APP_ID": "The app's App ID, from the developer console", "APP_SECRET": "Its App Secret"}
_PLATFORMS = {
    "telegram": Platform(
        "TELEGRAM", ("电报",), {"TOKEN": "Bot token, from @BotFather's /newbot"}, "Your numeric Telegram id"
    ),
    "feishu": Platform("FEISHU", ("飞书",), _FEISHU_APP, "Your open_id", "https://open.feishu.cn"),
    "lark": Platform("FEISHU", (), _FEISHU_APP, "Your open_id", "https://open.larksuite.com"),
    "wecom": Platform(
        "WECOM",
        ("企业微信", "企微"),
        {"BOT_ID": "The smart robot's Bot ID", "SECRET": "Its Secret"},
        "Your WeCom userid",
    ),
    "dingtalk": Platform(
        "DINGTALK",
        ("钉钉",),
        {"CLIENT_ID": "The app's Client ID", "CLIENT_SECRET": "Its Client Secret"},
        "Your DingTalk id",
    ),
}
_PLATFORM_NAMES = ", ".join(_PLATFORMS)


class Interview:
    """Settings by their names without the prefix: those that `.env` has, and the new answers."""

    def __init__(self, kept: dict[str, str]) -> None:
        self.kept = kept
        self.answers: dict[str, str] = {}

    def ask(
        self,
        name: str,
        question: str,
        *,
        secret: bool = False,
        check: Callable[[str, str], None] | None = None,
    ) -> bool:
        """Whether the setting has a value afterwards."""
        hint = " [Enter keeps it]" if self.kept.get(name) else ""
        while answer := _typed(question + hint, secret):
            try:
                (check or _check)(name, answer)
            except UserError as error:
                _ask_again(str(error))
            else:
                self.answers[name] = answer
                break
        return bool(answer or hint)

    def forget(self, *names: str) -> None:
        for name in names:
            if self.kept.pop(name, None):
                self.answers[name] = ""


def _typed(question: str, secret: bool) -> str:
    try:
        typed = typer.prompt(question, "", show_default=False, hide_input=secret and sys.stdin.isatty())
    except typer.Abort:
        if sys.stdin.isatty():
            raise
        return ""  # piped answers have run out
    return str(typed).strip()


def _ask_again(problem: str) -> None:
    if not sys.stdin.isatty():
        raise UserError(f"{problem}. Nothing was written.") from None
    print(f"  {problem}.")


def _check(name: str, answer: str) -> None:
    from pydantic import ValidationError

    from yuanzhuo.config.roster import first_problem
    from yuanzhuo.config.settings import Settings

    section, _, field = name.lower().partition("__")
    shape = Settings.model_fields[section].annotation
    assert shape
    rest = _SOME_MODEL if section == "llm" else dict.fromkeys(getattr(shape, "credentials", ()), "any")
    try:
        shape.model_validate(rest | {field: answer})
    except ValidationError as error:
        raise UserError(first_problem(error)) from None


def _platform(typed: str) -> Platform | None:
    from yuanzhuo.core.language import normalise

    name = normalise(typed).strip().lower()
    return next((each for key, each in _PLATFORMS.items() if name in (key, *each.other_names)), None)


def _ask_for_platform(interview: Interview) -> Platform:
    """Piped answers may start with a Telegram token, or with nothing, in place of a platform's name."""
    telegram = _PLATFORMS["telegram"]
    while True:
        typed = _typed(f"Which platform ({_PLATFORM_NAMES})", secret=False)
        if platform := _platform(typed):
            return _ask_for_credentials(interview, platform)
        if not typed and sys.stdin.isatty():
            known = (p for p in _PLATFORMS.values() if any(interview.kept.get(n) for n in _names(p)))
            return _ask_for_credentials(interview, next(known, telegram)._replace(api_base=""))
        try:
            if typed:
                _check("TELEGRAM__TOKEN", typed)
                interview.answers["TELEGRAM__TOKEN"] = typed
            return telegram
        except UserError as error:
            _ask_again(f"Give one of {_PLATFORM_NAMES}. For Telegram, {error}")


def _names(platform: Platform) -> dict[str, str]:
    return {f"{platform.section}__{field}": question for field, question in platform.credentials.items()}


def _ask_for_credentials(interview: Interview, platform: Platform) -> Platform:
    names = _names(platform)
    *_, secret = names
    given = {name: interview.ask(name, question, secret=name == secret) for name, question in names.items()}
    for name in names if any(given.values()) else ():
        while not given[name]:
            _ask_again(f"{' and '.join(platform.credentials)} go together")
            given[name] = interview.ask(name, names[name], secret=name == secret)
    if platform.api_base and any(given.values()):
        base = f"{platform.section}__API_BASE"
        before = interview.kept.get(base, "").rstrip("/")
        if not before or before in (each.api_base for each in _PLATFORMS.values()):  # a host's own one stays
            interview.answers[base] = platform.api_base
    return platform


def _preset(name: str) -> Preset | None:
    from yuanzhuo.core.language import normalise

    return PRESETS.get(normalise(name).strip().lower())


def _check_provider(name: str, answer: str) -> None:
    if "://" in answer:
        _check(name, answer)
    elif not _preset(answer):
        raise UserError(f"Give one of {_PRESET_NAMES}, or an address starting with http:// or https://")


def _ask_for_model(interview: Interview, preset: Preset | None) -> None:
    before = interview.kept.get("LLM__BASE_URL", "").rstrip("/")
    if not preset:
        question = f"The model's provider ({_PRESET_NAMES}), or any OpenAI-compatible address"
        if not interview.ask("LLM__BASE_URL", question, check=_check_provider):
            return
        preset = _preset(interview.answers.get("LLM__BASE_URL", ""))
    if preset:
        if before not in (preset.base_url, f"{preset.base_url}/v1"):
            # Above all, one provider's key must not be sent to another.
            interview.forget("LLM__API_KEY", "LLM__MODEL", "LLM__EXTRA_BODY", "LLM__TEMPERATURE")
        interview.answers |= preset.variables()
    elif interview.answers.get("LLM__BASE_URL", before).rstrip("/") != before:
        interview.forget("LLM__QUICK_BODY")
        if before and urlsplit(interview.answers["LLM__BASE_URL"]).hostname != urlsplit(before).hostname:
            interview.forget("LLM__API_KEY")
    example = f", such as {preset.example}" if preset else ""
    while not interview.ask("LLM__MODEL", f"The model's name{example}"):
        _ask_again("An address needs a model's name")
    # Always asked, so that piped answers keep their places.
    interview.ask(
        "LLM__API_KEY",
        "Its API key" + (" (it needs none)" if preset and not preset.needs_key else ""),
        secret=True,
    )
    if preset and preset.advice:
        print(preset.advice)


@commands.command()
def init(
    preset: Annotated[str | None, typer.Option(help=f"The model's provider: {_PRESET_NAMES}.")] = None,
    platform: Annotated[str | None, typer.Option(help=f"Where the bot chats: {_PLATFORM_NAMES}.")] = None,
) -> None:
    """Ask for a platform's credentials and the model, and write them to .env."""
    from dotenv import set_key

    from yuanzhuo.config.settings import ENV_FILE, PREFIX, env_file_values

    if preset and not _preset(preset):
        raise UserError(f"--preset takes one of {_PRESET_NAMES}.")
    chosen = _platform(platform or "")
    if platform and not chosen:
        raise UserError(f"--platform takes one of {_PLATFORM_NAMES}.")
    if ENV_FILE.is_dir():  # a common name for a virtual environment
        raise UserError(f"{ENV_FILE.absolute()} is a folder: rename it, or run this in another folder.")
    interview = Interview({name.removeprefix(PREFIX): value for name, value in env_file_values().items()})

    print("Enter skips a question.")
    chosen = _ask_for_credentials(interview, chosen) if chosen else _ask_for_platform(interview)
    _ask_for_model(interview, _preset(preset or ""))
    interview.ask(
        f"{chosen.section}__OWNERS", f"{chosen.owner} (the bot tells you it when you first write to it)"
    )

    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        for name, answer in interview.answers.items():
            set_key(ENV_FILE.resolve(), PREFIX + name, answer)  # it would replace a link
    except OSError as error:
        raise UserError(f"Cannot write {ENV_FILE.absolute()}: {error.strerror}.") from None
    print(f"\nWrote {ENV_FILE.absolute()}. From this folder: yuanzhuo doctor, then yuanzhuo run.")
