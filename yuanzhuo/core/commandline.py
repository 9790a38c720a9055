"""Reading a slash command as people type it."""

import re
import unicodedata
from typing import NamedTuple

_WIDE_WORD = r"A-Za-z0-9_Ａ-Ｚａ-ｚ０-９＿"
# The name stops at the first character that no command can hold, so `/ask你好` is /ask.
# A path or a file name is no command.
_COMMAND = re.compile(
    rf"\s*[/／]([{_WIDE_WORD}][{_WIDE_WORD}－-]*+)(?:[@＠]([{_WIDE_WORD}]++))?(?![/\\]|\.[A-Za-z])"
)


class CommandLine(NamedTuple):
    name: str  # lower-case, with `-` read as `_`
    bot: str  # the @name after it, lower-case, or empty
    args: str


def parse_command(text: str) -> CommandLine | None:
    match = _COMMAND.match(text)
    if not match:
        return None
    name, bot = (unicodedata.normalize("NFKC", part or "").lower() for part in match.groups())
    return CommandLine(name.replace("-", "_"), bot, text[match.end() :].lstrip(":：,，").strip())


def split_word(args: str) -> tuple[str, str]:
    """A sub-command, half-width and lower-case, and the rest as it was typed."""
    match = re.match(rf"\s*([{_WIDE_WORD}.-]+|\S*)(.*)", args, re.DOTALL)
    assert match  # both groups may be empty
    return unicodedata.normalize("NFKC", match[1]).lower(), match[2].strip()
