"""Whether a figure that a model gives has a source. It finds the figure there, and cannot judge its use."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from yuanzhuo.core.language import Lang, Text
from yuanzhuo.handlers.experts.quantities import Day, Quantity, stated_in

UNVERIFIED = Text("（未核实）", " (unverified)")
ASSUMED = Text(
    "⚠ 模型假设（不是你们给的数，请确认）：", "⚠ Assumed by the model (模型假设), not given by you: "
)

# A table names its unit once, and its cells are bare.
_HEADER_UNIT = re.compile(
    r"(?<![\d一二三四五六七八九十百千])(?<!\d )(千|万|百万|亿)(?:元|份|[)）]|平)|[(（](%|％)"
)
_SCALES = {"千": 10**3, "万": 10**4, "百万": 10**6, "亿": 10**8}
_A_RATE = re.compile(r"rate|growth|yield|ratio|share|percent|occupancy|spread")
_CODE = re.compile(r"```\w.*?```|`[^`\n]*[A-Za-z]{2}[^`\n]*`", re.DOTALL)


class Evidence:
    def __init__(self, today: date) -> None:
        self._values: defaultdict[str, list[Decimal]] = defaultdict(list)  # by kind, sorted
        self._days: set[tuple[int | None, int | None, int | None]] = {(today.year, today.month, today.day)}
        self._days |= {(today.year + step, None, None) for step in (-1, 1)}  # 去年, 明年

    def add(self, text: str, *, typed: bool = False, but: Iterable[Quantity | Day] = ()) -> None:
        """`typed` is a member's message, which may well say 折现率7 for 7%."""
        headers = set(_HEADER_UNIT.findall(text))
        scales = {1, *(_SCALES[scale] for scale, _ in headers if scale)}
        percents = typed or any(percent for _, percent in headers)
        left_out = list(but)
        for each in stated_in(text):
            if any(_same(each, other) for other in left_out):
                continue
            if isinstance(each, Day):
                self._days.add(each[:3])
                continue
            self._keep(each.kind, each.value)
            self._keep("percent" if each.kind == "rate" else "bare", each.digits)
            if each.kind == "amount":
                self._keep("bare", each.value)
            elif text.startswith("折", each.end):
                self._keep("rate", abs(1 - each.value))
            elif each.kind == "bare":
                self._keep_bare(each.value, scales, percents)

    def add_answer(self, text: str) -> None:
        """An earlier answer, less the figures that were marked in it: repeating one does not verify it."""
        self.add(text, but=doubted_in(text))

    def _keep_bare(self, value: Decimal, scales: set[int], percents: bool) -> None:
        for scale in scales:
            self._keep("amount", value * scale)
        if value % 1:
            self._keep("rate", value)
        elif 1900 <= value <= 2100:
            self._days.add((int(value), None, None))
        if percents or value % 1:
            self._keep("rate", value / 100)
        if percents and not value % 1:  # years=15, days=20
            self._keep("months", value * 12)
            self._keep("days", value)

    def _keep(self, kind: str, value: Decimal) -> None:
        insort(self._values[kind], value)

    def _near(self, kind: str, value: Decimal, slack: Decimal) -> bool:
        values = self._values[kind]
        at = bisect_left(values, value - slack)
        return at < len(values) and values[at] <= value + slack

    def _has_day(self, day: Day) -> bool:
        years = {year for year, _, _ in self._days}
        return any(
            (day.year in (None, year) or (year is None and day.year in years))
            and day.month in (None, month)
            and day.day in (None, its_day)
            for year, month, its_day in self._days
        )

    def has(self, stated: Quantity | Day, *, as_percent: bool = False) -> bool:
        if isinstance(stated, Day):
            return self._has_day(stated)
        if stated.kind != "bare":
            return self._near(stated.kind, stated.value, stated.slack)
        kinds = ["bare", "rate", *(["percent"] if as_percent else [])]
        is_year = stated.value in {year for year, _, _ in self._days}
        return is_year or any(self._near(kind, stated.value, stated.slack) for kind in kinds)

    def lacking(self, name: str, value: Any) -> list[Quantity | Day]:
        """The figures of a tool's input that have no source."""
        return [
            each
            for key, text in _leaves(name, value)
            for each in stated_in(text)
            if (isinstance(each, Day) or each.telling or any(map(str.isdigit, text)) or each.end == len(text))
            and not self.has(each, as_percent=bool(_A_RATE.search(key)))
        ]

    def mark(self, answer: str, lang: Lang) -> tuple[str, int]:
        """The answer with each unsourced amount, rate, period and date marked, and how many there are."""
        prose = _CODE.sub(lambda code: " " * len(code[0]), answer).replace("\\%", " %")  # LaTeX
        ends = [
            each.end
            for each in stated_in(prose)
            if (isinstance(each, Day) or each.telling) and not self.has(each, as_percent=True)
        ]
        pieces = [answer[start:end] for start, end in zip([0, *ends], [*ends, len(answer)], strict=True)]
        flag = UNVERIFIED.of(lang)
        return flag.join(pieces).replace(flag * 2, flag), len(ends)


def doubted_in(answer: str) -> list[Quantity | Day]:
    """The figures that an answer marked as unverified or assumed."""
    return [
        each
        for line in answer.splitlines()
        if any(mark in line for mark in (*ASSUMED, *UNVERIFIED))
        for each in stated_in(line)
        if any(heading in line[: each.end] for heading in ASSUMED) or line.startswith(UNVERIFIED, each.end)
    ]


def _same(stated: Quantity | Day, doubted: Quantity | Day) -> bool:
    """A result may echo the input `15` as 15 年, and `0.07` as 7.00%."""
    if isinstance(stated, Day) or isinstance(doubted, Day):
        return stated[:3] == doubted[:3]
    return doubted.value == stated.value or (
        "bare" in (doubted.kind, stated.kind) and doubted.digits == stated.digits
    )


def _leaves(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(str(key), item)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(name, item)
    elif value is not None and not isinstance(value, bool):
        yield name, str(value)
