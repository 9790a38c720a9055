"""Markdown, web pages and plain text."""

import re
from collections.abc import Iterator
from itertools import groupby, repeat

from yuanzhuo.library import limits, typography
from yuanzhuo.library.blocks import Block, Content, table_blocks
from yuanzhuo.library.omissions import Note, Notes
from yuanzhuo.library.plaintext import decode

_FRONT_MATTER = re.compile(r"\A---\n\w+:.{0,4000}?\n---\n", re.DOTALL)
_CODE_SPAN = re.compile(r"`[^`\n]{1,500}`")
_STRUCK = re.compile(r"(?<![~\\])~~(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?!\n)){0,2000}?(?<=\S)~~")
_PICTURE = re.compile(r"!\[[^\[\]\n]{0,300}\]\([^()\n]*\)")
_LINK = re.compile(r"\[([^\[\]\n]{1,300})\]\([^()\s]{0,2000}(?: \"[^\"\n]{0,300}\")?\)")
_LINK_DEFINITION = re.compile(
    r"^\[(?://|comment)\]: (?:#|<>).*|^\[[^\]^\n]{1,100}\]: +<?https?://.*", re.MULTILINE
)
_FOOTNOTE = re.compile(r"\[\^(\w{1,20})\]:?")
_TASK = re.compile(r"^([ \t]{0,20}[-*+] )\[([ xX])\]", re.MULTILINE)
_ELEMENTS = (
    "s|del|strike|su[pb]|span|font|div|p|br|table|t[rdh]|t(?:head|body|foot)|col|colgroup|caption|"
    "b|i|u|em|strong|a|img|input|script|style|center|details|summary|mark|ins|h[1-6]|[ou]l|li|html|body"
)
_HTML = re.compile(
    rf"<(?:{_ELEMENTS})(?:\s[^<>]{{0,2000}})?/?>|<!--|&(?:#\d+|[a-z]{{2,6}}\d?);", re.IGNORECASE
)
_NOT_A_TAG = re.compile(rf"<(?!/?(?:{_ELEMENTS})(?:\s[^<>]{{0,2000}})?/?>|!--)", re.IGNORECASE)
_SHIELD = {ord(mark): 0xF0000 + ord(mark) for mark in "<&~["}
_UNSHIELD = {stand_in: mark for mark, stand_in in _SHIELD.items()}
_HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[\u3400-\u9fff]))(.+)")
_RULE = re.compile(r"[-=*_|:\s]{3,}")
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,300})\*\*")


def read_text(name: str, data: bytes) -> Content:
    lines = [line for line in map(str.strip, _text(name, data).split("\n")) if line]
    first = lines[0] if lines else ""
    titular = len(lines) > 1 and len(first) <= 60 and not re.search(r"^第|[。，；：,;:|\t]|\.$", first)
    return Content([Block(line) for line in lines], first if titular else "")


def read(name: str, data: bytes) -> Content:
    notes = Notes()
    return _titled(blocks_of(_FRONT_MATTER.sub("", _text(name, data).lstrip()), notes), notes)


def read_html(name: str, data: bytes) -> Content:
    from yuanzhuo.library.formats import html

    notes = Notes()
    return _titled(html.blocks(name, decode(data), notes), notes)


def _titled(blocks: list[Block], notes: Notes) -> Content:
    # One or two top headings at the very start are the title, unless others of their rank follow.
    opening = 0
    while opening < min(2, len(blocks)) and blocks[opening].level == 1:
        opening += 1
    title = " ".join(block.text for block in blocks[:opening])
    if opening < len(blocks) and not any(block.level == 1 for block in blocks[opening:]):
        blocks = blocks[opening:]
    return Content(blocks, title, notes=notes)


def _text(name: str, data: bytes) -> str:
    text = decode(data)
    limits.check_characters(name, len(text))
    return text


def blocks_of(text: str, notes: Notes) -> list[Block]:
    in_code = False

    def kind(line: str) -> str:
        nonlocal in_code
        if line.lstrip().startswith(("```", "~~~")):
            in_code = not in_code
            return "fence"
        return "code" if in_code else "text"

    blocks: list[Block] = []
    for group, lines in groupby(text.split("\n"), kind):
        if group == "code":
            blocks += (Block(line.rstrip(), literal=True) for line in lines if line.strip())
        elif group == "text":
            blocks += _tables_and_prose(_rendered("\n".join(lines), notes))
    return blocks


def _rendered(text: str, notes: Notes) -> str:
    """Without what a Markdown viewer hides or strikes out."""
    # Code is shown as it is typed, so its marks sit out the rest as stand-ins.
    text = _CODE_SPAN.sub(lambda code: code[0].translate(_SHIELD), text)
    for pattern, note in ((_STRUCK, Note.STRUCK), (_PICTURE, Note.PICTURE), (_LINK_DEFINITION, None)):
        text, count = pattern.subn("", text)
        notes.update({note: count} if note else {})
    text = _FOOTNOTE.sub(r"[注\1]", _LINK.sub(r"\1", text))
    text = _TASK.sub(lambda task: task[1] + typography.box(task[2] != " "), text)
    if _HTML.search(text):
        from yuanzhuo.library.formats import html

        notes[Note.COMMENT] += text.count("<!--")
        text = html.within_markdown(_NOT_A_TAG.sub("&lt;", text), notes)
    return text.translate(_UNSHIELD) if "`" in text else text


def _tables_and_prose(text: str) -> Iterator[Block]:
    for is_table, lines in groupby(text.split("\n"), lambda line: line.lstrip().startswith("|")):
        if is_table:
            rows = (_BOLD.sub(r"\1", line).strip() for line in lines if not _RULE.fullmatch(line))
            yield from table_blocks(
                [re.split(r"(?<!\\)\|", row[1:].removesuffix("|")) for row in rows], repeat(None)
            )
        else:
            yield from _prose([_BOLD.sub(r"\1", line).strip() for line in lines])


def _prose(lines: list[str]) -> Iterator[Block]:
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not line or _RULE.fullmatch(line):
            continue
        if heading := _HEADING.fullmatch(line):
            yield Block(" ".join(heading[2].rstrip("# ").split()) or line, level=len(heading[1]))
        elif len(line) <= 60 and re.fullmatch(r"={3,}|-{3,}", following) and not line.endswith(("。", ".")):
            yield Block(line, level=1 if following[0] == "=" else 2)
        else:
            yield Block(line)
