"""Showing an answer while it is written, once it is known not to be reasoning."""

import re
from collections.abc import Awaitable, Callable

from yuanzhuo.llm.cleaning import visible_text
from yuanzhuo.llm.reasoning import without_reasoning

_STEP_CHARACTERS = 16
# The tail may be half a tag or half a silence marker.
_UNFINISHED = re.compile(r"(<[/a-z]*|N[O_REPLY]*)\Z")


class Drafts:
    """Some chat templates open the reasoning tag for the model, and the text then looks like an answer
    until the tag closes. So text is held back unless this model `begins_plainly`, or its reasoning is over.
    """

    def __init__(self, show: Callable[[str], Awaitable[None]], *, begins_plainly: bool) -> None:
        self._show = show
        self._safe = begins_plainly
        self._looked_at = 0
        self._shown = ""

    async def advance(self, raw: str, *, reasoned_apart: bool) -> None:
        if len(raw) - self._looked_at < max(_STEP_CHARACTERS, self._looked_at // 50):
            return
        self._looked_at = len(raw)
        if not self._safe:
            split = without_reasoning(raw)
            self._safe = reasoned_apart or split.opened or split.unopened
        if self._safe and (draft := _UNFINISHED.sub("", visible_text(raw))) not in ("", self._shown):
            self._shown = draft
            await self._show(draft)

    async def finish(self, text: str) -> None:
        if not self._shown and len(text) >= _STEP_CHARACTERS:
            await self._show(text)
