"""One action can arrive as several updates: an album, a paste that was cut, or a batch of forwards."""

from dataclasses import replace

from yuanzhuo.bot.runtime.backlog import Backlog, Entry
from yuanzhuo.core.messages import Incoming, Quote

_WAIT_SECONDS = 1.0
APART_SECONDS = 2  # by the platform's clock, which counts whole seconds
_MOST_UPDATES = 100


def may_go_on(message: Incoming) -> bool:
    return bool(message.album or message.joint is not None or message.forwarded_from)


async def gathered(message: Incoming, entry: Entry, backlog: Backlog) -> tuple[Incoming, list[Entry]]:
    """The whole action, and the later entries that belong to it. They stay in the backlog."""
    parts, taken = [message], list[Entry]()
    while may_go_on(parts[-1]) and len(parts) < _MOST_UPDATES:
        found = await backlog.next_by_same_member(taken[-1] if taken else entry, APART_SECONDS, _WAIT_SECONDS)
        if not (found and isinstance(found.event, Incoming) and _continues(parts[-1], found.event)):
            break
        parts.append(found.event)
        taken.append(found)
    return (_as_one(parts) if taken else message), taken


def commented(comment: Incoming, forward: Incoming) -> Incoming:
    """A forward follows its comment, which is about it just as a reply is about what it quotes."""
    quote = Quote(forward.message_id, forward.text, source=forward.forwarded_from)
    return replace(comment, quote=quote, file=forward.file, more_files=forward.more_files)


def _continues(last: Incoming, later: Incoming) -> bool:
    if last.forwarded_from or later.forwarded_from:
        return bool(last.forwarded_from and later.forwarded_from)
    if last.album:
        return later.album == last.album
    return bool(later.text) and not (later.file or later.command or (later.mention and last.mention))


def _as_one(parts: list[Incoming]) -> Incoming:
    sources = list(dict.fromkeys(part.forwarded_from for part in parts))
    text, joint = "", ""
    for part in parts:
        if part.text:
            text += (
                f"{part.forwarded_from}: ".join((joint, part.text)) if len(sources) > 1 else joint + part.text
            )
            joint = "\n" if part.joint is None or len(sources) > 1 else part.joint
    files = [file for part in parts for file in part.files]
    return replace(
        next((part for part in parts if part.text), parts[0]),
        text=text,
        mention=any(part.mention for part in parts),
        quote=next((part.quote for part in parts if part.quote), None),
        file=files[0] if files else None,
        more_files=tuple(files[1:]),
        forwarded_from=", ".join(sources),
        album="",
        joint=None,
    )
