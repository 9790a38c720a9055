"""`yuanzhuo init`."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from yuanzhuo.config.presets import PRESETS, Preset
from yuanzhuo.core.errors import UserError

commands = typer.Typer()

# What makes one field of the model's settings valid on its own.
_SOME_MODEL = {"base_url": "http://127.0.0.1", "model": "any"}
_PRESET_NAMES = ", ".join(PRESETS)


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
    try:
        shape.model_validate((_SOME_MODEL if section == "llm" else {}) | {field: answer})
    except ValidationError as error:
        raise UserError(first_problem(error)) from None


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
) -> None:
    """Ask for the token and the model, and write them to .env."""
    from dotenv import set_key

    from yuanzhuo.config.settings import ENV_FILE, PREFIX, env_file_values

    if preset and not _preset(preset):
        raise UserError(f"--preset takes one of {_PRESET_NAMES}.")
    if ENV_FILE.is_dir():  # a common name for a virtual environment
        raise UserError(f"{ENV_FILE.absolute()} is a folder: rename it, or run this in another folder.")
    interview = Interview({name.removeprefix(PREFIX): value for name, value in env_file_values().items()})

    print("Enter skips a question.")
    interview.ask("TELEGRAM__TOKEN", "Bot token, from @BotFather's /newbot", secret=True)
    _ask_for_model(interview, _preset(preset or ""))
    interview.ask(
        "TELEGRAM__OWNERS", "Your numeric Telegram id (the bot tells you it when you first write to it)"
    )

    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        for name, answer in interview.answers.items():
            set_key(ENV_FILE.resolve(), PREFIX + name, answer)  # it would replace a link
    except OSError as error:
        raise UserError(f"Cannot write {ENV_FILE.absolute()}: {error.strerror}.") from None
    print(f"\nWrote {ENV_FILE.absolute()}. From this folder: yuanzhuo doctor, then yuanzhuo run.")
