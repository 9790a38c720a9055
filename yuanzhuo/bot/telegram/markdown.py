"""A model's Markdown as Telegram text and entities, without losing a character that was meant.

telegramify-markdown does the converting. Characters that it would misread travel through it as
private-use stand-ins, which need no escaping and so are harmless inside code as well.
"""

import re
from bisect import bisect_left
from itertools import count, islice

from telegramify_markdown import RenderConfig, convert, utf16_len

from yuanzhuo.bot.channel import Json

_MASKED = "<*_|[]"
_MISREAD = re.compile(
    r"""(?<!\\)(?:
        <                                       # List<int> and <b> are text, not HTML
      | (?<=[\w)）\]%])\*(?=[\w(（\[.-])          # 2*3*4, 租金*面积
      | __+                                     # __init__
      | (?<=[^|\n])\|\|(?!.{0,500}\|[ ]*$)      # a || b, outside a table
      | ^[ ]{0,3}\[(?=[^\]\n]{1,200}\]:)        # "[1]: a source" would vanish as a link definition
      | \](?=\((?!https?://))                   # [1](第25条) is no link, and javascript: must not be one
    )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_POWER_OR_BOLD = re.compile(
    r"(?<=[A-Za-z0-9)])\*\*(?=[A-Za-z0-9(-])|(?<![*\\])\*\*(?![\s*])(?P<bold>[^\n*]{1,1000})\*\*(?!\*)"
)
_WEB_LINK = re.compile(r"https?://[^\s/]+\.[^\s/]+(/\S*)?", re.IGNORECASE)

_CONFIG = RenderConfig.isolated()
_CONFIG.cite_expandable = False
_CONFIG.markdown_symbol.unordered_list_item = "•"
for _level in range(1, 5):
    setattr(_CONFIG.markdown_symbol, f"heading_level_{_level}", "")


def formatted(markdown: str) -> tuple[str, list[Json]]:
    present = set(markdown)
    unused = (character for character in map(chr, count(0xE000)) if character not in present)
    padding, *stand_ins = islice(unused, len(_MASKED) + 1)
    mask = str.maketrans(_MASKED, "".join(stand_ins))

    def mend_bold(found: re.Match[str]) -> str:
        # CommonMark ends no bold between a punctuation mark and a letter, as in **注意：**这里.
        return f"**{padding}{found['bold']}{padding}**" if found["bold"] else found[0].translate(mask)

    source = _MISREAD.sub(lambda found: found[0].translate(mask), markdown)
    text, entities = convert(_POWER_OR_BOLD.sub(mend_bold, source), config=_CONFIG)

    unmask = str.maketrans("".join(stand_ins), _MASKED, padding)
    pads, position = [], 0
    for piece in text.split(padding)[:-1]:
        pads.append(position + utf16_len(piece))
        position = pads[-1] + 1
    kept = []
    for entity in entities:
        start, end = (at - bisect_left(pads, at) for at in (entity.offset, entity.offset + entity.length))
        url = entity.url and entity.url.translate(unmask)
        unsafe = entity.type == "custom_emoji" or (
            entity.type == "text_link" and not _WEB_LINK.fullmatch(url or "")
        )
        if end > start and not unsafe:
            language = entity.language and entity.language.translate(unmask)
            kept.append(
                entity.copy_with(offset=start, length=end - start, url=url, language=language).to_dict()
            )
    return text.translate(unmask), sorted(kept, key=lambda entity: (entity["offset"], -entity["length"]))
