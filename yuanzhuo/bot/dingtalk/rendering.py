"""A reply as the messages that deliver it. Pure, so that a restart can resume at any part."""

import io
import re
import zipfile

from yuanzhuo.bot.channel import ChannelError, Json, Part
from yuanzhuo.bot.common import markup, mention_only, simple_markdown
from yuanzhuo.bot.common.cleaning import safely_named
from yuanzhuo.bot.dingtalk.api import Refused, encoded
from yuanzhuo.bot.runtime.quoting import as_written
from yuanzhuo.core.language import Lang, detect, shorten
from yuanzhuo.core.messages import Attachment, Reply

_MESSAGE_BYTES = 14_000  # of 15,000, which hold the title too
_TITLE_CHARACTERS = 30


def render(reply: Reply) -> list[Part]:
    """Only a model's words go as Markdown. A text message shows everything as it is written."""
    lang = detect(reply.text) or Lang.ZH
    if reply.markdown:
        texts = simple_markdown.messages(reply.text, markdown=True, most=_MESSAGE_BYTES, size=_size)
        parts = [Part("markdown", {"content": {"title": _title(text), "text": text}}) for text in texts]
    else:
        texts = markup.pieces(markup.unmentioning(reply.text), _MESSAGE_BYTES, _size)
        parts = [Part("text", {"content": {"content": text}}) for text in texts]
    parts += [_file_part(safely_named(file), lang) for file in reply.files]
    return [Part(method, params | {"lang": lang}) for method, params in parts]


def simpler(part: Part, refusal: ChannelError) -> Part | None:
    method, params = part
    if method == "markdown":
        return Part("text", params | {"content": {"content": params["content"]["text"]}})
    if method == "image":
        return Part("file", params)
    if method == "file" and not params["file"].name.endswith(".zip"):  # few other types are listed
        return Part("file", params | {"file": _zipped(params["file"])})
    if method == "file":
        cause = refusal.code if isinstance(refusal, Refused) else refusal
        return _notice(params, mention_only.FILE_REFUSED.of(params["lang"]).format(params["name"], cause))
    if method == "text" and isinstance(refusal, Refused):
        return _notice(params, mention_only.REPLY_REFUSED.of(params["lang"]).format(refusal.code))
    return None


def _size(text: str) -> int:
    return max(len(encoded(text)), 3 * len(text))  # clients are said to cut a message at 5,000 characters


def _title(markdown: str) -> str:
    """What the list of chats shows."""
    words = re.sub(r"[\s#*`>\\]+", " ", as_written(markdown)[:200]).strip()
    return markup.unmentioning(shorten(words, _TITLE_CHARACTERS)) or "…"


def _notice(params: Json, text: str) -> Part:
    return Part("notice", params | {"content": {"content": markup.unmentioning(text)}})


def _file_part(file: Attachment, lang: Lang) -> Part:
    if not 0 < len(file.data) <= mention_only.SENT_FILE_BYTES:
        return _notice({}, mention_only.FILE_UNFIT.of(lang).format(file.name))
    return Part("image" if mention_only.is_image(file) else "file", {"file": file, "name": file.name})


def _zipped(file: Attachment) -> Attachment:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(file.name, file.data)
    return Attachment(f"{file.name}.zip", packed.getvalue())
