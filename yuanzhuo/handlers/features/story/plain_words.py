"""Messages without a command: requests that the router sends here, and replies to a segment."""

import re

from yuanzhuo.core.language import normalise
from yuanzhuo.core.messages import Button, Incoming
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.requests import (
    PROSE_LENGTH,
    is_meant_for_the_room,
    read_request,
    segment_named_in,
)
from yuanzhuo.handlers.features.story import contributing, ledger_commands, posts, steering, viewing
from yuanzhuo.handlers.features.story.store import StoryBook
from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn

_HEADER_CHARACTERS = 160
_ASKS_FOR_MORE = ("接着写", "续写", "继续", "从这里分", "continue")
_WITHOUT_WORDS = {
    "ledger": ledger_commands.show,
    "status": viewing.status,
    "map": viewing.picture,
    "pause": steering.pause,
    "end": steering.end,
}


def claims(incoming: Incoming, _marker: str) -> bool:
    quote = incoming.quote
    if incoming.file or incoming.forwarded_from or not incoming.text.strip():
        return False
    if quote and quote.from_panel and posts.PLACE.search(quote.text, 0, _HEADER_CHARACTERS):
        return True
    return is_meant_for_the_room(incoming.text)


async def heard(turn: Turn) -> None:
    """A reply to a segment is a comment, unless it plainly asks for the next one."""
    text = turn.incoming.text
    if is_meant_for_the_room(text) or normalise(text[:10]).startswith(_ASKS_FOR_MORE):
        await _act(turn, text)
    else:
        await _remark(turn, text, quietly=True)


async def _remark(turn: Turn, text: str, *, quietly: bool) -> None:
    """A comment; but a whole paragraph may as well be the next segment, and only its author knows."""
    book, segment = await posts.where(turn)
    if prose.length(text) < PROSE_LENGTH or book.story.status != "active":
        await contributing.comment(turn, text, quietly=quietly)
        return
    data = {"story": book.story.number, "segment": segment.number, "text": text}
    choices = {posts.ADD: turn.t("是下一段", "Next segment"), posts.COMMENT: turn.t("是评论", "Comment")}
    posts.say(
        turn,
        turn.t("这是故事的下一段，还是评论？", "Is this the story's next segment, or a comment?"),
        buttons=[
            Button(label, action, data, group="which", only_for=turn.sender.id)
            for action, label in choices.items()
        ],
    )


async def perform(turn: Turn, task: Task) -> None:
    delivery = await turn.memory.quoted_delivery()
    if delivery and delivery.tag == contributing.PREMISE_TAG:
        await contributing.new(turn, task.text)
    else:
        await _act(turn, task.text)


async def _act(turn: Turn, text: str) -> None:
    wish, words = read_request(text)
    book = await StoryBook.current(turn)
    if wish == "new":
        await contributing.new(turn, words)
    elif book is None:
        # 帮我续写这一段：… brings its own beginning.
        given = words if wish == "add" else "".join(re.split("[:：]", text, maxsplit=1)[1:])
        await contributing.new(turn, given if wish in ("add", "next") else "")
    elif wish == "add":
        await contributing.add(turn, words)
    elif wish == "next":
        await contributing.write_on(turn, words)
    elif wish == "discuss":
        await contributing.discuss(turn, words)
    elif wish == "fork":
        number = segment_named_in(text)
        await steering.fork(turn, "" if number is None else str(number))
    elif wish == "export":
        await viewing.manuscript(turn, "epub" if re.search("epub|电子书", text, re.IGNORECASE) else "")
    elif wish in _WITHOUT_WORDS:
        await _WITHOUT_WORDS[wish](turn, "")
    elif turn.incoming.addressed or (await book.ledger()).touched_by(text):
        await _remark(turn, text, quietly=not turn.incoming.addressed)
    else:
        turn.routing.explain(
            turn.t(
                "与故事的账本无关，写手保持沉默。",
                "It touches nothing in the story's Ledger, so no writer speaks.",
            )
        )
