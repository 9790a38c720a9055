"""`yuanzhuo init`."""

import sys
from typing import TYPE_CHECKING, Any

import typer

from yuanzhuo.core.errors import UserError

if TYPE_CHECKING:
    from pydantic import BaseModel

commands = typer.Typer()

# What makes one field of the model's settings valid on its own.
_SOME_MODEL = {"base_url": "http://127.0.0.1", "model": "any"}


def _ask(question: str, section: "type[BaseModel]", field: str, others: dict[str, Any], secret: bool) -> str:
    from pydantic import ValidationError

    from yuanzhuo.config.roster import first_problem

    while True:
        try:
            typed = typer.prompt(question, "", show_default=False, hide_input=secret and sys.stdin.isatty())
        except typer.Abort:
            if sys.stdin.isatty():
                raise
            return ""  # piped answers have run out
        if not (answer := str(typed).strip()):
            return ""
        try:
            section.model_validate(others | {field: answer})
        except ValidationError as error:
            if not sys.stdin.isatty():
                raise UserError(f"{first_problem(error)}. Nothing was written.") from None
            print(f"  {first_problem(error)}")
        else:
            return answer


@commands.command()
def init() -> None:
    """Ask for the token and the model, and write them to .env."""
    from dotenv import set_key

    from yuanzhuo.config.endpoints import ModelSettings, TelegramSettings
    from yuanzhuo.config.settings import ENV_FILE, PREFIX, env_file_values

    if ENV_FILE.is_dir():  # a common name for a virtual environment
        raise UserError(f"{ENV_FILE.absolute()} is a folder: rename it, or run this in another folder.")
    kept = env_file_values()
    answers: dict[str, str] = {}

    def ask(name: str, question: str, *, secret: bool = False) -> bool:
        section, _, field = name.lower().partition("__")
        shape, others = (ModelSettings, _SOME_MODEL) if section == "llm" else (TelegramSettings, {})
        hint = " [Enter keeps it]" if kept.get(PREFIX + name) else ""
        if answer := _ask(question + hint, shape, field, others, secret):
            answers[PREFIX + name] = answer
        return bool(answer or hint)

    print("Enter skips a question.")
    ask("TELEGRAM__TOKEN", "Bot token, from @BotFather's /newbot", secret=True)
    if ask("LLM__BASE_URL", "The model's OpenAI-compatible address, such as http://127.0.0.1:11434/v1"):
        while not ask("LLM__MODEL", "The model's name"):
            if not sys.stdin.isatty():
                raise UserError("An address needs a model's name. Nothing was written.")
            print("  An address needs a model's name.")
        ask("LLM__API_KEY", "Its API key", secret=True)
    ask("TELEGRAM__OWNERS", "Your numeric Telegram id (the bot tells you it when you first write to it)")

    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        for name, answer in answers.items():
            set_key(ENV_FILE.resolve(), name, answer)  # it would replace a link
    except OSError as error:
        raise UserError(f"Cannot write {ENV_FILE.absolute()}: {error.strerror}.") from None
    print(f"\nWrote {ENV_FILE.absolute()}. From this folder: yuanzhuo doctor, then yuanzhuo run.")
