"""A reply as the messages that deliver it. Pure, so that a restart can resume at any part."""

from yuanzhuo.bot.channel import ChannelError, Json, Part
from yuanzhuo.bot.common import mention_only, simple_markdown
from yuanzhuo.bot.common.cleaning import safely_named
from yuanzhuo.bot.common.markup import unmentioning
from yuanzhuo.bot.wecom.connection import Refused
from yuanzhuo.core.language import Lang, Text, detect
from yuanzhuo.core.messages import Attachment, Button, Reply

LABEL_CHARACTERS = 10
_CARD_BUTTONS = 6
_MESSAGE_BYTES = 20_000  # of 20,480
_CARD_TITLE = Text("也可以直接点选", "Or press one")


def render(reply: Reply, origin: str) -> list[Part]:
    lang = detect(reply.text) or Lang.ZH
    texts = simple_markdown.messages(
        reply.text, markdown=reply.markdown, most=_MESSAGE_BYTES, size=lambda text: len(text.encode())
    )
    parts = [Part("markdown", {"text": text}) for text in texts]
    parts += [_file_part(safely_named(file), lang) for file in reply.files]
    if 0 < len(reply.buttons) <= _CARD_BUTTONS:  # last, since the numbers serve if it is refused
        parts.append(Part("template_card", _card(reply.buttons, lang)))
    return [Part(method, params | {"origin": origin, "lang": lang}) for method, params in parts]


def simpler(part: Part, refusal: ChannelError) -> Part | None:
    params = part.params
    if part.method == "image":
        return Part("file", params)
    if part.method == "file":
        cause = refusal.code if isinstance(refusal, Refused) else refusal
        return _notice(
            params, mention_only.FILE_REFUSED.of(params["lang"]).format(params["file"].name, cause)
        )
    if part.method == "markdown" and isinstance(refusal, Refused):
        return _notice(params, mention_only.REPLY_REFUSED.of(params["lang"]).format(refusal.code))
    return None


def _notice(params: Json, text: str) -> Part:
    return Part("notice", params | {"text": simple_markdown.literal(text)})


def _file_part(file: Attachment, lang: Lang) -> Part:
    if not 0 < len(file.data) <= mention_only.SENT_FILE_BYTES:
        return _notice({}, mention_only.FILE_UNFIT.of(lang).format(file.name))
    return Part("image" if mention_only.is_image(file) else "file", {"file": file})


def _card(buttons: tuple[Button, ...], lang: Lang) -> Json:
    listed = [{"text": unmentioning(button.label), "key": button.token} for button in buttons]
    title = {"title": _CARD_TITLE.of(lang)}
    return {"card": {"card_type": "button_interaction", "main_title": title, "button_list": listed}}
