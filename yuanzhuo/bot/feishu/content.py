"""What a message holds, whatever its type: its words and its files."""

import json
import re
from collections.abc import Iterator, Mapping
from html import unescape
from typing import NamedTuple

from yuanzhuo.bot.channel import Json
from yuanzhuo.bot.common.cleaning import clean
from yuanzhuo.core.messages import Upload

EVERYONE = "@_all"
_PLACEHOLDER = re.compile(r"@_(?:user_[0-9]+|all)")
_PARAGRAPHS = re.compile(r"(?:<p>.*</p>)", re.DOTALL)


class Content(NamedTuple):
    text: str = ""
    files: tuple[Upload, ...] = ()


def read(message_id: str, kind: str, raw: str, names: Mapping[str, str]) -> Content:
    """`names` are what stands in place of each mention's key."""
    if kind not in ("text", "post", "interactive", "image", "file", "folder", "audio", "media"):
        return Content()
    body = json.loads(raw)
    if kind == "text":
        text = body["text"]
        if _PARAGRAPHS.fullmatch(text):  # as an edited message comes back
            text = text[3:-4].replace("</p><p>", "\n")
        return Content(_named(text, names))
    if kind == "post":
        return _post(message_id, body, names)
    if kind == "interactive":
        return Content(_named("\n".join(_card_words(body)), names))
    return Content("", (_upload(message_id, kind, body),))


def _named(text: str, names: Mapping[str, str]) -> str:
    def name(found: re.Match[str]) -> str:
        return "@所有人" if found[0] == EVERYONE else names.get(found[0], found[0])

    if "@_" in text:
        for key, shown in names.items():
            if not shown:  # the bot's own goes with its space
                text = re.sub(rf"{re.escape(key)}(?![0-9]) ?", "", text)
        text = _PLACEHOLDER.sub(name, text)
    return clean(text)


def _post(message_id: str, post: Json, names: Mapping[str, str]) -> Content:
    if "content" not in post:  # wrapped in its language
        post = next(iter(post.values()))
    rows = [[element for element in row if isinstance(element, dict)] for row in post["content"]]
    lines = [post.get("title") or "", *("".join(_inline(each, names) for each in row) for row in rows)]
    kinds = {"img": "image", "media": "media", "file": "file"}
    files = (_upload(message_id, kinds[e["tag"]], e) for row in rows for e in row if e.get("tag") in kinds)
    return Content(_named("\n".join(lines), names), tuple(files))


def _inline(element: Json, names: Mapping[str, str]) -> str:
    text: str = element.get("text") or ""
    match element.get("tag"):
        case "at":
            key = element.get("user_id", "")
            if key in ("all", EVERYONE):
                return EVERYONE
            return names.get(key, f"@{element.get('user_name') or key}")
        case "a":
            address = element.get("href") or ""
            return text if address in text else f"{text} ({address})".lstrip()
        case "code_block":
            return f"\n```{(element.get('language') or '').lower()}\n{text.rstrip()}\n```\n"
    # A figure that its writer struck out must not read as one that stands.
    return f"~~{text}~~" if "lineThrough" in (element.get("style") or ()) else text


def _card_words(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for each in node:
            yield from _card_words(each)
    elif isinstance(node, dict) and node.get("tag") != "button":
        for name, value in node.items():
            if name in ("content", "text", "title") and isinstance(value, str):
                yield unescape(value) if node.get("tag") == "markdown" else value
            elif name != "config":
                yield from _card_words(value)


def _upload(message_id: str, kind: str, body: Json) -> Upload:
    if kind == "image":
        return Upload("photo.jpg", f"{message_id} {body['image_key']} image", kind="picture")
    ref, name = f"{message_id} {body['file_key']} file", (body.get("file_name") or "").replace("\0", " ")
    seconds = body["duration"] / 1000 if body.get("duration") else None
    if kind == "audio":
        return Upload("voice.ogg", ref, kind="voice", seconds=seconds)
    if kind == "media":
        return Upload(name or "video.mp4", ref, kind="video", seconds=seconds)
    # A folder cannot be fetched. With no ending, it is refused like any unknown kind of file.
    return Upload(name.replace(".", "_") if kind == "folder" else name or "file", ref)
