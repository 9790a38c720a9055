"""A reply as the cards and files that deliver it. Pure, so that a restart can resume at any part.

A part's `messages` are pairs of a type and a content. Its `text` is what a card says, for a plainer form.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from yuanzhuo.bot.channel import ChannelError, Json, Part
from yuanzhuo.bot.common import markup
from yuanzhuo.bot.common.cleaning import safely_named
from yuanzhuo.bot.common.markup import Block, Code, Table, entity
from yuanzhuo.bot.feishu.api import FILTERED, TOO_LONG, Refused, encoded
from yuanzhuo.bot.feishu.events import Press
from yuanzhuo.core.language import Lang, Text, detect
from yuanzhuo.core.messages import Attachment, Button, Reply

# A request may have 30 KB. The rest is for the card's frame and the address.
_CARD_BYTES = 26_000
_TABLES, _ELEMENTS, _BUTTONS = 3, 40, 30
_SHORT_TEXT_BYTES = 4000
_LABEL_CHARACTERS = 100
_IMAGE_BYTES, _FILE_BYTES = 10_000_000, 30_000_000

_FILTERED = Text(
    "这条回复被飞书的内容审核或企业的数据防泄漏规则拦下了（常见原因是含有手机号或邮箱）。"
    "请换个问法，或请企业管理员调整规则。",
    "Feishu's content filter, or your company's data-loss rule, blocked this reply. Phone numbers and "
    "email addresses are the usual cause. Ask in another way, or have your administrator change the rule.",
)
_FILE_REFUSED = Text(
    "{}：飞书没有接收这个文件。文件须小于 30 MB 且不为空，应用须有 im:resource 权限。",
    "{}: Feishu did not take this file. It takes 1 byte to 30 MB, from an app with the scope im:resource.",
)


class _Element(NamedTuple):
    card: Json
    text: str
    is_table: bool = False


def render(reply: Reply, origin: str) -> list[Part]:
    groups = _packed(each for block in _blocks(reply) for each in _elements(block, reply.markdown))
    rows = [_buttons(reply.buttons[at : at + _BUTTONS]) for at in range(0, len(reply.buttons), _BUTTONS)]
    parts = [_card_part(group) for group in groups]
    if rows and groups and _size([*(each.card for each in groups[-1]), rows[0]]) <= _CARD_BYTES:
        parts[-1] = _card_part(groups[-1], rows.pop(0))
    parts += [_card_part([], row) for row in rows]
    lang = detect(reply.text) or Lang.ZH
    parts += [_file_part(file, lang) for file in reply.files]

    cause = reply.reply_to or (origin if reply.key.topic else "")
    cause = press.card if (press := Press.of(cause)) else cause
    for index, (_, params) in enumerate(parts):
        # Only a reply stays in a thread.
        params.update(reply_to=cause if reply.key.topic or not index else "", thread=reply.key.topic)
        params["lang"] = lang
    return parts


def simpler(part: Part, refusal: ChannelError) -> Part | None:
    params, code = part.params, refusal.code if isinstance(refusal, Refused) else 0

    def step(method: str, *texts: str) -> Part:
        return Part(method, params | {"messages": [_text(text) for text in texts if text]})

    if part.method == "notice":
        return None
    if code in FILTERED:
        return step("notice", _FILTERED.of(params["lang"]))
    if part.method == "image":
        return Part("file", params)
    if part.method == "file":
        return step("notice", _FILE_REFUSED.of(params["lang"]).format(params["file"].name))
    if part.method == "card" and params["text"]:
        plain = step("text", params["text"])
        plain.params["messages"] += [_card([params["buttons"]])] if params["buttons"] else []
        return plain
    if part.method == "text" and code == TOO_LONG:
        return step("pieces", *markup.pieces(params["text"], _SHORT_TEXT_BYTES))
    if part.method == "text" and params["buttons"]:
        return step("pieces", params["text"])
    return None


def _blocks(reply: Reply) -> Iterator[Block]:
    for block in markup.blocks(reply.text, markdown=reply.markdown):
        if isinstance(block, Table) and any(2 * _size(_row(row, False)) > _CARD_BYTES for row in block.rows):
            yield markup.Prose("\n".join(" | ".join(row) for row in block.rows))
        else:
            yield block


def _elements(block: Block, markdown: bool) -> Iterator[_Element]:
    if isinstance(block, Table):
        yield from _tables(block, markdown)
        return

    def element(text: str) -> Json:
        if isinstance(block, Code):
            return _markdown(markup.fenced(Code(text, block.language)))
        if markdown:
            return _markdown(markup.harmless(text, entity))
        return {"tag": "div", "text": _plain(text)}

    for piece in markup.pieces(block.text, _CARD_BYTES, lambda text: _size(element(text))):
        yield _Element(element(piece), piece)


def _tables(table: Table, markdown: bool) -> Iterator[_Element]:
    """A long table goes on under its head again."""
    head, *rows = table.rows

    def element(body: list[list[str]]) -> _Element:
        lines = [_row(head, markdown), "|" + " --- |" * len(head), *(_row(row, markdown) for row in body)]
        text = "\n".join(" | ".join(row) for row in (head, *body))
        return _Element(_markdown("\n".join(lines)), text, is_table=True)

    body: list[list[str]] = []
    taken = empty = _size(element([]).card)
    for row in rows:
        size = _size(_row(row, markdown))
        if body and taken + size > _CARD_BYTES:
            yield element(body)
            body, taken = [], empty
        body.append(row)
        taken += size
    yield element(body)


def _row(cells: list[str], markdown: bool) -> str:
    shown: Callable[[str, markup.Escape], str] = markup.harmless if markdown else markup.literal
    return "| " + " | ".join(shown(cell, entity) for cell in cells) + " |"


def _packed(elements: Iterator[_Element]) -> list[list[_Element]]:
    cards: list[list[_Element]] = []
    taken = 0
    for element in elements:
        size, last = _size(element.card), cards[-1] if cards else []
        tables = sum(each.is_table for each in (*last, element))
        if not last or taken + size > _CARD_BYTES or tables > _TABLES or len(last) >= _ELEMENTS:
            cards.append([])
            taken = 0
        cards[-1].append(element)
        taken += size
    return cards


def _size(node: object) -> int:
    """A card is JSON inside JSON."""
    return len(encoded(encoded(node).decode()))


def _markdown(text: str) -> Json:
    return {"tag": "markdown", "content": text}


def _plain(text: str) -> Json:
    return {"tag": "plain_text", "content": markup.unmentioning(text)}


def _buttons(buttons: tuple[Button, ...]) -> Json:
    def column(button: Button) -> Json:
        press = {"type": "callback", "value": {"token": button.token}}
        element = {"tag": "button", "text": _plain(button.label[:_LABEL_CHARACTERS]), "behaviors": [press]}
        return {"tag": "column", "width": "auto", "elements": [element]}

    return {"tag": "column_set", "flex_mode": "flow", "columns": list(map(column, buttons))}


def _card(elements: list[Json]) -> tuple[str, Json]:
    return "interactive", {"schema": "2.0", "body": {"elements": elements}}


def _text(text: str) -> tuple[str, Json]:
    # A text message knows a few tags and links too, and has no escapes.
    inert = re.sub(r"<(?=[/A-Za-z])|\](?=\()", "\\g<0>\u200b", markup.unmentioning(text))
    return "text", {"text": inert}


def _card_part(elements: list[_Element], buttons: Json | None = None) -> Part:
    card = _card([each.card for each in elements] + ([buttons] if buttons else []))
    text = "\n\n".join(each.text for each in elements)
    return Part("card", {"messages": [card], "text": text, "buttons": buttons})


def _file_part(file: Attachment, lang: Lang) -> Part:
    named = safely_named(file)
    if not 0 < len(file.data) <= _FILE_BYTES:
        return Part("notice", {"messages": [_text(_FILE_REFUSED.of(lang).format(named.name))]})
    is_image = file.name.lower().endswith(".png") and len(file.data) <= _IMAGE_BYTES
    return Part("image" if is_image else "file", {"file": named})
