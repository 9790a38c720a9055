"""A reply as the Bot API calls that deliver it. Pure, so that a restart can resume at any part."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from yuanzhuo.bot.channel import Json, Part
from yuanzhuo.bot.common.cleaning import safely_named
from yuanzhuo.bot.telegram.markdown import formatted
from yuanzhuo.core.messages import Attachment, Button, Reply
from yuanzhuo.core.sentences import last_break

TEXT_UNITS = 4096
POPUP_UNITS = 200
_ENTITIES = 100
_PHOTO_BYTES = 10_000_000
_ROW_WIDTH = 30  # in half-width characters, on a phone
# What to leave out when Telegram's refusal has these words.
_BLAMED = (
    ("thread not found", "message_thread_id"),
    ("topic_deleted", "message_thread_id"),
    ("replied", "reply_parameters"),
    ("reply message not found", "reply_parameters"),
    ("button", "reply_markup"),
    ("markup", "reply_markup"),
    # Telegram has many wordings for an entity or a link that it dislikes.
    ("", "entities"),
)


def render(reply: Reply) -> list[Part]:
    source = reply.text.encode(errors="replace").decode()  # half an emoji cannot be sent
    text, entities = formatted(source) if reply.markdown else (source, [])
    parts = [_text_part(*piece) for piece in split(text if text.strip() else source, entities)]
    parts += map(_file_part, reply.files)
    if reply.buttons:
        parts = parts or [_text_part("…", [])]
        parts[-1].params["reply_markup"] = {"inline_keyboard": _keyboard(reply.buttons)}
    in_group = reply.key.chat.startswith("-")
    for index, (_, params) in enumerate(parts):
        params["chat_id"] = int(reply.key.chat)
        if reply.key.topic:
            params["message_thread_id"] = int(reply.key.topic)
        # Only a reply stays among the comments of a channel's post, so in a group every part is one.
        if reply.reply_to and (in_group or index == 0):
            params["reply_parameters"] = {
                "message_id": int(reply.reply_to),
                "allow_sending_without_reply": True,
            }
    return parts


def simpler(part: Part, refusal: str) -> Part | None:
    params = dict(part.params)
    for words, field in _BLAMED:
        if words in refusal.lower() and field in params:
            del params[field]
            return Part(part.method, params)
    if "photo" in params:
        params["document"] = params.pop("photo")
        return Part("sendDocument", params)
    if "document" in params:
        name = params.pop("document").name
        return Part(
            "sendMessage", params | {"text": f"{name}：Telegram 拒收了这个文件 (Telegram refused this file)"}
        )
    return None


def clipped(text: str, units: int) -> str:
    encoded = text.encode("utf-16-le", "replace")
    if len(encoded) <= 2 * units:
        return encoded.decode("utf-16-le")
    return encoded[: 2 * units - 2].decode("utf-16-le", "ignore") + "…"


def split(text: str, entities: list[Json]) -> Iterator[tuple[str, list[Json]]]:
    """Pieces within Telegram's limits of length and entities, cut between paragraphs where possible.

    `entities` are sorted by offset. The library's splitter knows neither paragraphs nor the second limit.
    """
    units = list(accumulate((2 if character > "\uffff" else 1 for character in text), initial=0))
    start = 0
    while start < len(text):
        entities = [entity for entity in entities if entity["offset"] + entity["length"] > units[start]]
        end = bisect_right(units, units[start] + TEXT_UNITS) - 1
        if len(entities) > _ENTITIES and entities[_ENTITIES]["offset"] > units[start]:
            end = min(end, bisect_left(units, entities[_ENTITIES]["offset"]))
        if end < len(text):
            end = _last_break(text, start, end)
        body = text[start:end].rstrip()
        first, last = start + len(body) - len(body.lstrip("\n")), start + len(body)
        if body:
            yield text[first:last], _within(entities[:_ENTITIES], units[first], units[last])
        start = end


def _last_break(text: str, start: int, end: int) -> int:
    for mark in ("\n\n", "\n"):
        if (found := text.rfind(mark, (start + end) // 2, end)) != -1:
            return found + len(mark)
    return last_break(text, (start + end) // 2, end)


def _within(entities: list[Json], start: int, end: int) -> list[Json]:
    spans = (
        (each, max(each["offset"], start), min(each["offset"] + each["length"], end)) for each in entities
    )
    return [each | {"offset": low - start, "length": high - low} for each, low, high in spans if high > low]


def _text_part(text: str, entities: list[Json]) -> Part:
    # A preview would make Telegram fetch whatever address a model wrote.
    params: Json = {"text": text, "link_preview_options": {"is_disabled": True}}
    return Part("sendMessage", params | {"entities": entities} if entities else params)


def _file_part(file: Attachment) -> Part:
    named = safely_named(file)
    if file.name.lower().endswith(".png") and len(file.data) <= _PHOTO_BYTES:
        return Part("sendPhoto", {"photo": named})
    return Part("sendDocument", {"document": named})


def _keyboard(buttons: tuple[Button, ...]) -> list[list[Json]]:
    """A row's buttons are equally wide, so as many share it as leave every label whole."""
    rows: list[list[Button]] = []
    for button in buttons:
        row = [*rows[-1], button] if rows else []
        if row and len(row) * max(_width(each.label) for each in row) <= _ROW_WIDTH:
            rows[-1] = row
        else:
            rows.append([button])
    return [[{"text": each.label, "callback_data": each.token} for each in row] for row in rows]


def _width(label: str) -> int:
    return 2 + sum(1 if character.isascii() else 2 for character in label)
