"""What a person sees in a Telegram message: its words, its files, and whose they are."""

from typing import Any, Literal

from yuanzhuo.bot.channel import Json
from yuanzhuo.core.messages import Upload

_MEDIA: dict[str, tuple[str, Literal["picture", "voice", "video"]]] = {
    "photo": ("photo.jpg", "picture"),
    "voice": ("voice.ogg", "voice"),
    "audio": ("audio.mp3", "voice"),
    "video": ("video.mp4", "video"),
    "video_note": ("video.mp4", "video"),
}
_MEDIA_BLOCKS = {"photo": "photo", "voice_note": "voice", "audio": "audio", "video": "video"}
_LEAVES = ("summary", "text", "expression", "alternative_text")


def clean(text: str) -> str:
    """PostgreSQL stores no NUL. The length is kept, for the entities' sake."""
    return text.replace("\0", " ")


def written(message: Json) -> str:
    """The text that the entities count in."""
    return clean(message.get("text") or message.get("caption") or _composed(message))


def entities_of(message: Json) -> list[Json]:
    return message.get("entities") or message.get("caption_entities") or []


def span(text: str, entity: Json) -> tuple[int, int]:
    """An entity counts in UTF-16 units, where an emoji is two."""
    encoded = text.encode("utf-16-le", "surrogatepass")
    start, end = entity["offset"], entity["offset"] + entity["length"]
    return len(encoded[: 2 * start].decode("utf-16-le", "replace")), len(
        encoded[: 2 * end].decode("utf-16-le", "replace")
    )


def struck(text: str, entities: list[Json]) -> list[tuple[int, int]]:
    """What is struck out is withdrawn, and a withdrawn figure must not be read as an input."""
    return [span(text, entity) for entity in entities if entity.get("type") == "strikethrough"]


def without(text: str, spans: list[tuple[int, int]]) -> str:
    limit = len(text)  # spans may overlap
    for start, end in sorted(spans, reverse=True):
        before, after = text[:start], text[min(end, limit) :]
        text, limit = before + (after.lstrip(" ") if before.endswith(" ") else after), start
    return text


def visible(message: Json) -> str:
    text = written(message)
    return without(text, struck(text, entities_of(message)))


def files_of(message: Json) -> list[Upload]:
    if (document := message.get("document")) and "animation" not in message:  # a GIF comes as both
        name = clean(document.get("file_name") or "file")
        return [Upload(name, document["file_id"], document.get("file_size"))]
    if "rich_message" in message:
        return _files_in(message["rich_message"]["blocks"])
    return [_medium(field, message[field]) for field in _MEDIA if message.get(field)][:1]


def source_of(origin: Json) -> str:
    """The author named by a `MessageOrigin`. Never empty."""
    if user := origin.get("sender_user"):
        name = f"{user.get('first_name', '')} {user.get('last_name', '')}"
    else:
        chat = origin.get("sender_chat") or origin.get("chat") or {}
        name = (
            f"{origin.get('sender_user_name') or chat.get('title', '')} {origin.get('author_signature', '')}"
        )
    return clean(name).strip() or "?"


def _medium(field: str, medium: Any) -> Upload:
    name, kind = _MEDIA[field]
    largest = medium[-1] if field == "photo" else medium
    name = clean(largest.get("file_name") or name)
    return Upload(name, largest["file_id"], largest.get("file_size"), kind, largest.get("duration"))


def _files_in(blocks: list[Json]) -> list[Upload]:
    files = []
    for block in blocks:
        files += [_medium(field, block[key]) for key, field in _MEDIA_BLOCKS.items() if key in block]
        files += _files_in(block.get("blocks") or block.get("items") or [])
    return files


def _composed(message: Json) -> str:
    """Messages that hold words but have no `text`."""
    if rich := message.get("rich_message"):
        return _blocks(rich["blocks"])
    if poll := message.get("poll"):
        return "\n".join([poll["question"], *(f"- {option['text']}" for option in poll["options"])])
    if checklist := message.get("checklist"):
        tasks = (f"[{'x' if t.get('completion_date') else ' '}] {t['text']}" for t in checklist["tasks"])
        return "\n".join([checklist["title"], *tasks])
    return ""


def _blocks(blocks: list[Json]) -> str:
    return "\n".join(filter(None, map(_block, blocks)))


def _block(block: Json) -> str:
    lines = [_inline(block), _blocks(block.get("blocks", []))]
    for item in block.get("items", ()):
        box = ("[x] " if item.get("is_checked") else "[ ] ") if item.get("has_checkbox") else ""
        lines.append(f"{item.get('label', '-')} {box}{_blocks(item['blocks'])}")
    lines += [*_rows(block.get("cells", [])), _inline(block.get("caption")), _inline(block.get("credit"))]
    return "\n".join(filter(None, lines))


def _rows(rows: list[list[Json]]) -> list[str]:
    """A merged cell leaves its other places empty, so that every figure stays under its heading."""
    lines, covered = [], dict[int, int]()  # by column: the first row that is free again
    for number, row in enumerate(rows):
        cells: list[str] = []
        for cell in row:
            while covered.get(len(cells), 0) > number:
                cells.append("")
            for column in range(min(cell.get("colspan", 1), 100)):
                covered[len(cells)] = number + cell.get("rowspan", 1)
                cells.append("" if column else _inline(cell))
        lines.append(f"| {' | '.join(cells)} |")
    return lines


def _inline(rich: Any) -> str:
    if isinstance(rich, list):
        return "".join(map(_inline, rich))
    if not isinstance(rich, dict):
        return rich or ""
    text = "".join(_inline(rich.get(leaf)) for leaf in _LEAVES)
    # Run together, 10 with a raised 2 would read as 102.
    marks = {"strikethrough": "", "superscript": f"^({text})", "subscript": f"_({text})"}
    return marks.get(rich.get("type", ""), text)
