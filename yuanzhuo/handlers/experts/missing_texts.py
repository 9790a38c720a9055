"""Saying so when a question names a well-known text that the library does not hold."""

import re
from functools import cache
from pathlib import Path, PurePath

from pydantic import RootModel

from yuanzhuo.config.roster import parse_yaml
from yuanzhuo.core.language import normalise
from yuanzhuo.handlers.turn.turn import Turn

LISTING = Path("library", "often_cited.yaml")


class OftenCited(RootModel[dict[str, list[str]]]):
    """A text's title, and the names that people call it by."""


@cache
def _often_cited(panel_folder: Path) -> dict[str, list[str]]:
    path = panel_folder / LISTING
    return parse_yaml(path.read_bytes(), OftenCited, str(path)).root if path.is_file() else {}


def _squeeze(text: str) -> str:
    """〔2023〕236号, [2023] 236 号 and （2023）236号 are one name. 《》 stay: they mark a whole title."""
    return re.sub(r"[^\w《》|]|_", "", re.sub(r"(?<=\d)[\W_]+(?=\d)", "|", normalise(text)))


def _names(text: str, names: list[str]) -> bool:
    """958号 is not in 1958号, nor Circular 236 in Circular 2360."""
    squeezed = _squeeze(text)
    return any(_pattern(name).search(squeezed) for name in names)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    bare = _squeeze(name)
    return re.compile(r"(?<!\d)" * bare[:1].isdigit() + re.escape(bare) + r"(?!\d)" * bare[-1:].isdigit())


async def missing_texts(turn: Turn, question: str) -> list[str]:
    listed = _often_cited(turn.settings.host.panel_folder)
    named = {title: names for title, names in listed.items() if _names(question, names)}
    if not named:
        return []
    entries = await turn.library.documents()
    held = "|".join(
        f"《{entry.title}》|《{PurePath(entry.file).stem}》" for entry in entries if not entry.shipped
    )
    return [
        turn.t(
            f"⚠ 资料库里没有{title}的原文，不能引用它的内容。把文件发到这里即可加入。",
            f"⚠ The library does not hold {title}, so it cannot be quoted. Send the file here to add it.",
        )
        for title, names in named.items()
        if not _names(held, names)
    ]
