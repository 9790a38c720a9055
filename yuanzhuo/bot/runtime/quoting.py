"""Quotes on a platform that neither makes ours nor says whose a member's is."""

import hashlib
import re
from dataclasses import replace

from yuanzhuo.core.messages import ChatKey, Member, Quote
from yuanzhuo.storage import history, outbox
from yuanzhuo.storage.database import Database

_EXCERPT = 20


def answering(line: history.Line) -> str:
    """The line that stands above a reply in place of a quote."""
    excerpt = " ".join(line.text.split())
    words = excerpt and f"「{excerpt[:_EXCERPT]}{'…' * (len(excerpt) > _EXCERPT)}」"
    return f"↩ {line.name or line.username}{words}"


def as_written(quoted: str) -> str:
    """One of our own messages, less the line that says whom it answers."""
    return re.sub(r"^↩ .*\n+", "", quoted.replace("\u200b", ""))


def id_from_words(text: str) -> str:
    """For a message to which the platform gives no id. It is the same for Markdown and for what it shows."""
    words = re.sub(r"[\W_]+", "", text) or text
    return hashlib.blake2b(words.encode(errors="replace"), digest_size=16).hexdigest()


async def recognised(database: Database, key: ChatKey, quote: Quote) -> Quote:
    """With the id and the author that our records have for it."""
    if quote.text and await outbox.delivery(database, key.chat, ours := id_from_words(quote.text)):
        quote = replace(quote, message_id=ours, from_panel=True)
    if quote.from_panel:
        return replace(quote, text=as_written(quote.text))
    if quote.sender:
        return quote
    if quote.message_id:
        line = await history.member_message(database, key, quote.message_id)
    else:
        line = await history.only_saying(database, key, quote.text) if quote.text else None
    if line is None:
        return quote
    return replace(quote, message_id=line.message_id, sender=Member(line.member, line.name))
