"""What to send instead when Telegram refuses a part. Each step takes something away, so they end."""

from yuanzhuo.bot.telegram.rendering import Part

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
