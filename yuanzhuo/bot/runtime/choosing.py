"""Numbered choices, which stand in for buttons: giving out the numbers, and reading what is typed."""

import re

from pydantic import BaseModel

from yuanzhuo.core.language import Text, normalise
from yuanzhuo.core.messages import Reply

LONGEST_CHOICE = 120
# Numbers run on from one reply to the next, so that a late answer never presses a newer button.
_HIGHEST, _KEPT = 999, 300
_NUMBER = re.compile(
    r"(?:(?P<verb>我?选择?|choose|pick|option)\s*)?(?P<mark>[#\[【])?\s*(?P<number>[0-9]{1,3})(?![0-9])"
    r"\s*[\]】.。、)]?\s*(?P<label>.*)"
)
_FIGURE = re.compile(r"(?<![0-9:.,-])[0-9][0-9,]*(?:\.[0-9]+)?(?![0-9:-])")
_ALIKE = 3  # a number within this factor of a figure in the reply may be meant as one

SPENT = Text(
    "这个选项已经用过或已失效，没有执行。", "That choice has been used or has lapsed, so nothing was done."
)


class Choices(BaseModel):
    tokens: dict[int, str] = {}
    latest: list[int] = []  # the numbers of the last reply that had any
    labels: dict[int, str] = {}  # of that reply
    doubtful: list[int] = []  # those of its numbers that, typed bare, may be meant as a figure
    item: str = ""  # that reply's key, so that sending it again gives the same numbers
    origin: str = ""

    def following(self, reply: Reply, item: str, origin: str) -> "Choices":
        buttons, last = reply.buttons, self.latest[-1] if self.latest else 0
        numbered = dict(enumerate(buttons, last + 1 if last + len(buttons) <= _HIGHEST else 1))
        tokens = [*self.tokens.items(), *((number, button.token) for number, button in numbered.items())]
        return Choices(
            tokens=dict(tokens[-_KEPT:]),
            latest=list(numbered),
            labels={number: button.label for number, button in numbered.items()},
            doubtful=[number for number in numbered if _may_be_a_figure(number, reply)],
            item=item,
            origin=origin,
        )


def chosen(typed: str, choices: Choices, *, fresh: bool) -> int | Text | None:
    """The number that is chosen, what to say if that is unclear, or None for words that choose nothing.

    `fresh` says that the latest choices are the very last thing that we said. Only then does a bare
    number or a label choose, since either may be meant for itself.
    """
    words = normalise(typed).strip()
    named = [number for number, label in choices.labels.items() if _bare(label) == _bare(words)]
    if fresh and len(named) == 1 and not (words.isdecimal() and int(words) in choices.latest):
        return named[0]
    if not (found := _NUMBER.fullmatch(words)):
        return None
    number = int(found["number"])
    if label := _bare(found["label"]):
        return number if label == _bare(choices.labels.get(number, "")) else None
    if found["mark"]:
        return number if number in choices.tokens else _unknown(number, choices)
    if not fresh:
        return None
    if number not in choices.latest:  # perhaps counted from the top of the list
        return _unknown(number, choices, bare=True) if 0 < number <= len(choices.latest) else None
    return _doubt(number, choices) if not found["verb"] and number in choices.doubtful else number


def _bare(words: str) -> str:
    return "".join(normalise(words).split()).rstrip("。.!")


def _may_be_a_figure(number: int, reply: Reply) -> bool:
    """Nearly every text has a small figure, so a single digit is compared with the labels alone."""
    shown = [*(button.label for button in reply.buttons), reply.text if number > 9 else ""]
    figures = (float(each.replace(",", "")) for each in _FIGURE.findall("\n".join(shown)))
    return any(figure / _ALIKE <= number <= figure * _ALIKE for figure in figures)


def _doubt(number: int, choices: Choices) -> Text:
    label = choices.labels[number]
    return Text(
        f"“{number}”是选项 [{number}] {label}，还是一个数字？要选它，请回复 #{number}；是数字，请再发一次。",
        f'Is "{number}" the choice [{number}] {label}, or a figure? '
        f"Reply #{number} to choose it, or send the figure again.",
    )


def _unknown(number: int, choices: Choices, *, bare: bool = False) -> Text:
    if not choices.latest:
        return Text(
            f"这个会话里没有选项 #{number}。编号只在列出它的会话里有效。",
            f"This chat has no choice #{number}. A number works only in the chat that listed it.",
        )
    span = "–".join(f"#{each}" for each in sorted({choices.latest[0], choices.latest[-1]}))
    return Text(
        f"现在可选的是 {span}，其中没有 #{number}。" + "如果说的是数字，请再发一次。" * bare,
        f"The choices are now {span}, and #{number} is not among them."
        + " If you meant a figure, send it again." * bare,
    )
