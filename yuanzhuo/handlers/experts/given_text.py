"""What a skill works on: the request inside a call by name, or the message replied to."""

import re

from yuanzhuo.handlers.turn.feature import Task
from yuanzhuo.handlers.turn.turn import Turn

_BEFORE = r"\s*(?:[@＠]|请教|请问?|麻烦|有请|让|叫|问问|(?:hey|hi|ask|let|can|could)\s(?:the\s)?)?\s*"
_AFTER = r"[\s,，:：]*(?:你|请|来|帮我|帮忙|给我|please\s|to\s)*(?:看看|看一?下|说说)?[\s,，:：]*"


def request_in(turn: Turn, task: Task) -> str:
    """The task's words, less the call that opens them."""
    names = sorted(turn.roster.agents[task.agent].names, key=len, reverse=True)
    call = re.match(rf"{_BEFORE}(?:{'|'.join(map(re.escape, names))}){_AFTER}", task.text, re.IGNORECASE)
    return task.text[call.end() if call else 0 :].strip()


def given_text(turn: Turn, args: str) -> str:
    """A command's arguments, or else the message that it replies to."""
    quote = turn.incoming.quote
    if args or not quote:
        return args
    turn.memory.borrow_from(None if quote.from_panel else quote.sender)
    return (quote.selected or quote.text).strip()
