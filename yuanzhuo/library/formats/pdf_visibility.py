"""Where a PDF page's text layer differs from what the page shows.

The drawing commands say which text is in doubt. Only then is the page rendered, to see if that text left ink.
"""

import ctypes
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from yuanzhuo.library import typography
from yuanzhuo.library.formats.pdf_survey import Box, Survey, address, has_its_font, set_drawn
from yuanzhuo.library.omissions import Note, Notes

DROPPED = "\0"
_LEAST_CONTRAST = 16  # of 255
_RENDERED_PIXELS = 1400


class Visibility:
    def __init__(self, page: Any, survey: Survey) -> None:
        self._page, self._survey = page, survey

    @cached_property
    def _rendering(self) -> Any:
        return self._render()

    @cached_property
    def _ink_of_covered(self) -> Any:
        """What covered text adds to the page. New words on a white patch leave ink where the old ones lay."""
        from PIL import ImageChops

        whole = self._rendering
        set_drawn(self._survey.covered, False)
        without = self._render()
        set_drawn(self._survey.covered, True)
        return ImageChops.difference(whole, without)

    def _render(self) -> Any:
        scale = _RENDERED_PIXELS / max(self._page.get_size())
        return self._page.render(
            scale=scale, rotation=-self._page.get_rotation() % 360, draw_annots=False, may_draw_forms=False
        ).to_pil()

    def _is_visible(self, char: "_Character", letter: str) -> bool:
        box, survey = char.box, self._survey
        frame, picture = self._survey.frame, self._rendering
        scale = picture.width / (frame.right - frame.left)
        left, right = (round((x - frame.left) * scale) for x in (box.left, box.right))
        top, bottom = (round((frame.top - y) * scale) for y in (box.top, box.bottom))
        # With room around it, or the box of an l would hold only ink, and that of a dash might miss it.
        room = 2 if bottom - top < 4 else 0
        spot = (left - 1, top - room, right + 1, bottom + room)
        ranges = picture.crop(spot).getextrema()
        if char.owner in survey.covered:
            # Without room, or the edge of a neighbour that the patch does not reach would count.
            inner = (left + 1, spot[1], right - 1, spot[3]) if right - left > 4 else spot
            if any(high > _LEAST_CONTRAST for _, high in self._ink_of_covered.crop(inner).getextrema()):
                return True
        elif any(high - low > _LEAST_CONTRAST for low, high in ranges):
            return True
        if (
            letter.isascii()
            or has_its_font(char.owner)
            or any(area.holds_middle_of(box) for area in survey.opaque)
        ):
            return False
        # This machine may lack the font, and then no Chinese leaves ink.
        colour = survey.doubtful.get(char.owner, (0, 0, 0))
        return colour is not None and any(
            abs(low - own) > _LEAST_CONTRAST for (low, _), own in zip(ranges, colour, strict=False)
        )

    def shown(
        self, text_page: Any, text: str, struck: list[Box], blacked: list[Box], notes: Notes
    ) -> list[str] | None:
        """For each character of `text`, what stands there for a reader. None if all is as it seems.

        `struck` and `blacked` are the areas that annotations strike or black out.
        """
        survey = self._survey
        has_symbols = any("\uf000" <= char <= "\uf0ff" for char in set(text))
        if not (
            survey.unseen
            or survey.doubtful
            or survey.covers
            or survey.rules
            or survey.raised
            or struck
            or blacked
            or has_symbols
        ):
            return None
        characters = list(_characters(text_page, text))
        struck = struck + [rule for rule in survey.rules if _is_strike(rule, characters)]
        shown, reasons = list(text), []
        for at, char in enumerate(characters):
            if text[at].isspace():
                continue
            why = None
            if char.owner in survey.unseen or any(area.holds_middle_of(char.line_box) for area in blacked):
                why = Note.HIDDEN_TEXT
            elif any(_strikes(area, char) for area in struck):
                why = Note.STRUCK
            elif char.owner in survey.doubtful or (
                char.owner in survey.covered and any(area.holds_middle_of(char.box) for area in survey.covers)
            ):
                why = None if self._is_visible(char, text[at]) else Note.HIDDEN_TEXT
            reasons.append(why)
            if why:
                shown[at] = DROPPED
            elif "\uf000" <= text[at] <= "\uf0ff":
                shown[at] = typography.in_font(text[at], _font(text_page, char.number))
        notes.update(why for why, _ in groupby(reasons) if why)
        self._raise(shown, characters)
        return shown

    def _raise(self, shown: list[str], characters: list["_Character"]) -> None:
        places = range(len(shown))
        for raised, group in groupby(
            places, lambda at: characters[at].owner in self._survey.raised and not shown[at].isspace()
        ):
            run = list(group)
            if raised and (mark := "".join(shown[at] for at in run).replace(DROPPED, "")):
                start, end = run[0], run[-1] + 1
                # PDFium takes the step up, and the step down, for a new line.
                while start and shown[start - 1] in "\r\n":
                    start -= 1
                after = next((at for at in places[end : end + 3] if shown[at] not in "\r\n"), end)
                if after < len(shown) and characters[after].box.left >= characters[end - 1].box.left:
                    end = after
                shown[start:end] = [DROPPED] * (end - start)
                shown[run[0]] = typography.raised(mark)


class _Character(NamedTuple):
    number: int
    owner: int
    box: Box  # of its ink
    line_box: Box  # as high as the line


def _characters(text_page: Any, text: str) -> Iterator[_Character]:
    handle, aligned, loose = text_page.raw, len(text) == text_page.count_chars(), pdfium.FS_RECTF()
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    for offset in range(len(text)):
        index = offset if aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(handle, offset)
        pdfium.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
        pdfium.FPDFText_GetLooseCharBox(handle, index, loose)
        ink = Box(left.value, bottom.value, right.value, top.value)
        owner = address(pdfium.FPDFText_GetTextObject(handle, index))
        yield _Character(index, owner, ink, Box(loose.left, loose.bottom, loose.right, loose.top))


def _strikes(area: Box, char: _Character) -> bool:
    box, y = char.line_box, (area.bottom + area.top) / 2
    height = box.top - box.bottom
    return (
        area.left <= (box.left + box.right) / 2 <= area.right
        and box.bottom + height * 0.3 < y < box.top - height * 0.3
    )


def _is_strike(rule: Box, characters: list[_Character]) -> bool:
    """It is as long as the words under it. A border or a chart's grid line runs on past them."""
    under = [char.line_box for char in characters if _strikes(rule, char)]
    return sum(box.right - box.left for box in under) > (rule.right - rule.left - 2) * 0.8


def _font(text_page: Any, index: int) -> str:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(text_page.raw, index, name, len(name), None)
    return name.value.decode(errors="replace")
