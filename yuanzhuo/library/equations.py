"""An Office equation on one line: H=(E×0.27%)/365."""

import re
from typing import Any

from yuanzhuo.library.package import attribute, local, switched_on

_SIMPLE = re.compile(r"[\w.%]+|\([^()]*\)")


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def linear(node: Any) -> str:
    kind = local(node)
    if kind == "t":
        return node.text or ""
    if kind.endswith("Pr") or (kind == "r" and any(map(switched_on, node.iter("{*}strike", "{*}vanish")))):
        return ""
    children = [(local(child), linear(child)) for child in node]
    parts, each = dict(children), [text for name, text in children if name in ("e", "mr")]

    def option(name: str, default: str) -> str:
        return attribute(node.find(f"{{*}}{kind}Pr/{{*}}{name}"), "val", default)

    def script(mark: str, name: str) -> str:
        return mark + _grouped(parts[name]) if parts.get(name) else ""

    base, scripts = parts.get("e", ""), script("_", "sub") + script("^", "sup")
    if kind == "f":
        fraction = f"{_grouped(parts.get('num', ''))}/{_grouped(parts.get('den', ''))}"
        return f"({fraction})" if _touches_a_factor(node) else fraction
    if kind in ("sSup", "sSub", "sSubSup", "sPre"):
        return _grouped(base) + scripts + " " * _followed_by_a_factor(node)
    if kind == "nary":
        return f"{option('chr', '∫')}{scripts} {_grouped(base)}"
    if kind == "rad":
        return f"{_grouped(base)}^(1/{_grouped(parts['deg'])})" if parts.get("deg") else f"√({base})"
    if kind == "d":
        return option("begChr", "(") + option("sepChr", "|").join(each) + option("endChr", ")")
    if kind == "func":
        return f"{parts.get('fName', '')} {_grouped(base)}"
    if kind in ("limLow", "limUpp"):
        return base + script("_" if kind == "limLow" else "^", "lim")
    if kind in ("eqArr", "m", "mr"):
        return (", " if kind == "mr" else "; ").join(each)
    if kind in ("acc", "bar"):
        return base + option("chr", "\u0302" if kind == "acc" else "\u0305")
    return "".join(text for _, text in children)


def _followed_by_a_factor(node: Any) -> bool:
    after = node.getnext()
    return after is not None and bool(re.match(r"[\w(]", "".join(after.itertext())))


def _touches_a_factor(node: Any) -> bool:
    """Then a fraction needs brackets: 1/2 x could be either of two things."""
    before = node.getprevious()
    return _followed_by_a_factor(node) or (
        before is not None and bool(re.search(r"[\w)÷/]$", "".join(before.itertext())))
    )
