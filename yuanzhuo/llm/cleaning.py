"""What is taken out of a model's text before anyone sees or stores it."""

import re
from collections.abc import Iterable

from yuanzhuo.llm.reasoning import without_reasoning

# A marker stands apart, at an end of the text or of a sentence. Inside a sentence it is being talked about.
_NO_REPLY = re.compile(
    r"(?:^|(?<=[。！？.!?]))[ \t]{0,4}[\[(<【*`\"']{0,3}NO\\?_REPLY[\])>】*`\"'.。]{0,4}[ \t]{0,4}$"
    r"|\A\s*[\[(<【]NO\\?_REPLY[\])>】]",
    re.IGNORECASE | re.MULTILINE,
)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_ROLES = ("user", "human", "assistant", "system", "用户", "助手")


def storable(text: str) -> str:
    """Without NUL and lone surrogates, which no database or wire format takes."""
    return _UNSTORABLE.sub("", text)


def visible_text(raw: str) -> str:
    """Without reasoning, whether its tags are whole, unopened or unclosed, and without silence markers."""
    return _NO_REPLY.sub("", without_reasoning(storable(raw)).answer).strip()


def _speaker_label(names: Iterable[str], *, colon: bool) -> str:
    name = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True) if name) or "(?!)"
    bracketed = rf"[【\[](?:{name})[】\]](?!\()\*{{0,2}}[:：]?"
    plain = rf"|(?:{name})(?:\s?(?:专家|agent))?\*{{0,2}}\s?[:：]\*{{0,2}}" if colon else ""
    return rf"(?:#{{1,6}} )?\*{{0,2}}(?:{bracketed}{plain})"


def own_words(text: str, own: Iterable[str], others: Iterable[str], *, quoting: bool = False) -> str:
    """Drop the speaker's own label, and all from where the model goes on as somebody else.

    A summary is `quoting`: there `Name:` reports what that agent said, and only 【Name】 impersonates.
    """
    others = (*others, *_ROLES)
    text = re.sub(rf"\A\s*{_speaker_label(own, colon=True)}", "", text, flags=re.IGNORECASE)
    takeover = re.search(
        rf"^[ \t]{{0,3}}{_speaker_label(others, colon=not quoting)}"
        rf"|(?<=[。！？.!?])[ ]?{_speaker_label(others, colon=False)}",
        text,
        re.IGNORECASE | re.MULTILINE,
    )
    return (text[: takeover.start()] if takeover else text).strip()
