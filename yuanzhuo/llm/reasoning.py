"""Telling reasoning that a server left in the text from an answer that only talks about such tags."""

import re
from typing import NamedTuple

_NAME = r"think|thinking|thought|reasoning"
_QUOTED = rf"[`\"'“‘「]</?(?:{_NAME})>[`\"'”’」]"
_CODE = r"^```[^\n]*\n(?s:.*?)^```|`[^`\n]{1,200}`"
_NAMED = rf"(?<=[^\n])</?(?:{_NAME})> ?(?:标签|之间|tags?\b)|(?<=\w )</(?:{_NAME})>(?= \w)"
_EMPTY_PAIR = rf"(?<=[^\n])<(?:{_NAME})> ?(?:和|与|、|and|…+|\.\.\.) ?</(?:{_NAME})>"
_TAG = rf"<(?P<closing>/?)(?P<name>{_NAME})\s*>"
# The earlier alternatives use up the tags that are merely mentioned.
_TOKENS = re.compile(f"{_QUOTED}|{_CODE}|{_NAMED}|{_EMPTY_PAIR}|{_TAG}", re.IGNORECASE | re.MULTILINE)
_END = re.compile(rf"{_QUOTED}|(?P<end></(?:{_NAME})\s*>)", re.IGNORECASE)
# The same tags as Kimi, Seed, Magistral and others spell them.
_OPENS = r"◁think▷|<(?:seed|mm):think>|\[THINK\]|<\|begin_of_thought\|>"
_RESPELT = re.compile(
    rf"(?P<opens>\A\s*(?:{_OPENS}))|◁/think▷|</(?:seed|mm):think>|\[/THINK\]|<\|end_of_thought\|>"
)
_SENTENCE_ENDS = "\n。！？.!?"


class Split(NamedTuple):
    answer: str
    opened: bool  # the model opened its reasoning itself
    unopened: bool  # the chat template did, so the text began as reasoning with nothing to show it


def without_reasoning(text: str) -> Split:
    if re.match(rf"\s*(?:{_OPENS})", text):
        text = _RESPELT.sub(lambda tag: "<think>" if tag["opens"] else "</think>", text, count=2)
    kept: list[str] = []
    opened = unopened = False
    mentioned: set[str] = set()
    start = position = 0
    while tag := _TOKENS.search(text, position):
        position = tag.end()
        name = (tag["name"] or "").lower()
        ends_thinking = tag[0] == "</think>" and text[tag.start() - 1] == "\n"
        if not name or (name in mentioned and not ends_thinking):
            continue
        if tag["closing"]:
            kept, start, unopened = [], position, True
            continue
        before = text[start : tag.start()]
        end = next((found.end() for found in _END.finditer(text, position) if found["end"]), None)
        leads = not kept and not before.strip()
        begins_sentence = before.rstrip(" ")[-1:] in _SENTENCE_ENDS
        is_word = text.startswith(" ", position)
        # Later on, <reasoning> and <thought> are as likely to be the XML that somebody asked for.
        if not leads and not (name.startswith("think") and (begins_sentence or (end and not is_word))):
            mentioned.add(name)
            continue
        kept += [before] if before.strip() else []
        start = position = end or len(text)
        opened = True
    return Split("".join(kept) + text[start:], opened, unopened)
