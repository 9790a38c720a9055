"""Judging a reply to one of a set of requests whose answers are known."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from yuanzhuo.core import figures

Outcome = Literal["right", "asked", "wrong"]

# By these words a line is known to be about a rule.
_RULES = {
    "size": r"评估值|appraised", "track_record": r"运营 ?3 ?年|3 years in operation",
    "earnings": r"净利润|net profit",
    "yield": r"分派率|assets yield", "irr": r"IRR", "title": r"权属|Title", "transferable": r"转让|Transfer",
    "unencumbered": r"抵押|encumbrance", "permits": r"手续|permits", "clean_record": r"违法|violation",
    "sponsor": r"关联方认购|affiliates take", "offline": r"网下|Offline", "payout": r"每年分配|paid out",
    "investors": r"投资人|对象|investors|buyers",
}  # fmt: skip
_RESULT = re.compile(
    r"(?:估值|IRR|分派率|NAV|净资产|金额|[Vv]alue|[Yy]ield|assets|amount)[^\n\d]{0,8}[：:] ?-?\d"
    r"|原始权益人占|sponsor takes"
)


def _shows(text: str, wanted: float) -> bool:
    text = text.replace(" 百万元", " million")
    for figure in figures.find_figures(text):
        places = len(re.search(r"\.\d+|$", text[figure.start : figure.end])[0][1:])  # type: ignore[index]
        step = 10.0**-places * (0.01 if figure.is_rate else figure.scale)
        if abs(float(figure.value) - wanted) <= min(step * 0.51, abs(wanted) * 0.005):
            return True
    return False


def judge(case: Mapping[str, Any], reply: str) -> Outcome:
    """Right if it shows every figure and verdict, wrong if it gives another, and else it has asked.

    Only a calculator's first paragraph is searched for figures, since its grid holds near misses.
    """
    is_calculated = bool(re.search(r"^(?:输入：|Inputs: )", reply, re.MULTILINE))
    headline = reply.split("\n\n")[0] if is_calculated else reply
    outcomes: set[Outcome] = set()
    if wanted := case["figures"]:
        is_given = is_calculated or _RESULT.search(reply)
        outcomes.add(
            "right" if all(_shows(headline, each) for each in wanted) else "wrong" if is_given else "asked"
        )
    elif not case["checks"]:
        outcomes.add("wrong" if is_calculated or _RESULT.search(reply) else "asked")
    for rule, passes in case["checks"].items():
        lines = [line for line in reply.splitlines() if re.search(_RULES[rule], re.split("：|: ", line)[0])]
        marks = {line[0] for line in lines}
        if ("✅" in marks and not passes) or ("❌" in marks and passes):
            outcomes.add("wrong")
        else:
            outcomes.add("right" if "✅" in marks or (not passes and marks & {"❌", "❓"}) else "asked")
    if re.search("没读懂|I did not understand", reply):
        outcomes.add("asked")
    return "wrong" if "wrong" in outcomes else "asked" if "asked" in outcomes else "right"
