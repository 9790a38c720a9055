"""Formatting that changes what characters mean, put into the characters themselves."""

import colorsys
import re

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿ"
_PLAIN = "0123456789+-−()n"
_RAISED = str.maketrans(_PLAIN, SUPERSCRIPTS)
_LOWERED = str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎ₙ")
_SELF_EVIDENT = re.compile(rf"st|nd|rd|th|TM|[®™°*†‡①-⑳{SUPERSCRIPTS}]+|[\[［〔【].*")

# Symbol fonts draw a picture for each Latin letter, and files hold the letter.
_SYMBOL = dict(zip("abgdeqlmprstfwDSP", "αβγδεθλμπρστφωΔΣΠ", strict=True)) | dict(
    zip(
        "\xa3\xb3\xb1\xb4\xb8\xb9\xbb\xb0\xa5\xae\xac\xad\xaf\xd6\xe5\xb7\xd7",
        "≤≥±×÷≠≈°∞→←↑↓√∑•·",
        strict=True,
    )
)
_FONTS = {
    "symbol": {char: char for char in "0123456789 !#%&()*+,-./:;<=>?[]_{|}"} | _SYMBOL,
    "wingdings": dict(zip("\xfb\xfc\xfd\xfexopqr\xa8\xa1\xa4\xe0\xe8 ", "✗✓☒☑☒☐☐☐☐☐○◉→→ ", strict=True))
    | dict(zip("\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8a", "①②③④⑤⑥⑦⑧⑨⑩", strict=True))
    | dict.fromkeys("lnsuvw\x9f\xa7\xb2\xd8", "•"),
    "wingdings2": dict(zip("OPQRST\xa3*05\x99\x98\x97 ", "✗✓☒☑☒☒☐☐☐☐○●• ", strict=True))
    | dict(zip("jklmnopqrs", "①②③④⑤⑥⑦⑧⑨⑩", strict=True)),
    "wingdings3": {" ": " "},
    "webdings": {"a": "✓", "r": "✗", "c": "☐", " ": " "},
}
_SYMBOL_FONT = re.compile(r"(?:[a-z]{6}\+)?(symbol|wingdings[23]?|webdings)(?:mt|-regular)?")
UNKNOWN = "\ufffd"


def raised(text: str) -> str:
    """10⁴ must not read 104, nor a figure run into its footnote's mark."""
    bare = text.strip()
    if not bare or _SELF_EVIDENT.fullmatch(bare):
        return text
    if set(bare) <= set(_PLAIN + ", "):
        return text.translate(_RAISED)
    return text.replace(bare, f"^({bare})" if bare.isascii() else f"[{bare}]")


def lowered(text: str) -> str:
    bare = text.strip()
    return text.translate(_LOWERED) if set(bare) <= set(_PLAIN) else text.replace(bare, f"_{bare}")


def box(ticked: bool) -> str:
    return "☑" if ticked else "☐"


def in_font(text: str, font: str, *, private_only: bool = False) -> str:
    """What `font` draws for `text`. A symbol that we do not know becomes UNKNOWN."""
    if not (named := _SYMBOL_FONT.fullmatch(font.lower().replace(" ", ""))):
        return text

    def drawn(char: str) -> str:
        if 0xF000 <= ord(char) <= 0xF0FF or (ord(char) <= 0xFF and not private_only):
            return _FONTS[named[1]].get(chr(ord(char) & 0xFF), UNKNOWN)
        return char

    return "".join(map(drawn, text))


def tinted(colour: str | None, tint: float) -> str | None:
    """Office's lighter (above 0) or darker shade of an RRGGBB colour."""
    if not tint or not colour or not re.fullmatch(r"[0-9a-fA-F]{6}", colour):
        return colour
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour)))
    light = min(max(light + tint * (light if tint < 0 else 1 - light), 0), 1)
    return bytes(round(part * 255) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex().upper()


def alike(colour: str | None, background: str | None) -> bool:
    """Whether text in one RRGGBB colour vanishes on another. None is a colour that we cannot tell."""
    try:
        front, back = bytes.fromhex(colour or ""), bytes.fromhex(background or "")
    except ValueError:
        return False
    return len(front) == len(back) == 3 and all(abs(a - b) <= 8 for a, b in zip(front, back, strict=True))
