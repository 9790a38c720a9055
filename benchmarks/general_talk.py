"""Counts how common Chinese characters and their pairs are, into config/data/words/general.txt.

Half of the meetings and half of the small talk are counted. The routing benchmark measures on the rest.
"""

import re
from collections import Counter, defaultdict
from importlib.resources import files
from math import log
from typing import Any

import orjson

from tests.support.shared import SHARED
from yuanzhuo.config.words import GENERAL, STEPS
from yuanzhuo.routing.keywords.terms import plain

_PAIR, _CHARACTER = re.compile(r"(?=([\u3400-\u9fff]{2}))"), re.compile(r"[\u3400-\u9fff]")
_LEAST = 1e-6
_HEADER = f"""\
# How common Chinese characters and their pairs are in general talk.
# `python -m benchmarks.general_talk` writes this file.
# A line holds a length, -{STEPS} times the logarithm of a frequency, and all that have both, run together.
# Counted from jieba's dictionary (Sun Junyi, MIT), VCSum's meetings (Wu et al. 2023, MIT)
# and the sample dialogues of CDial-GPT (Wang et al. 2020, MIT).
"""


def lines_of(name: str) -> list[dict[str, Any]]:
    return [orjson.loads(line) for line in (SHARED / "eval" / f"{name}.jsonl").read_bytes().splitlines()]


def meetings(*, counted: bool) -> list[dict[str, Any]]:
    lines = lines_of("real/meetings")
    chosen = sorted({line["chat"] for line in lines}, key=int)[not counted :: 2]
    return [line for line in lines if line["chat"] in chosen]


def small_talk(*, counted: bool) -> list[dict[str, Any]]:
    return lines_of("small_talk")[not counted :: 2]


def frequencies(unit: re.Pattern[str]) -> Counter[str]:
    """The mean of speech and of the dictionary, which knows more words but not how they are joined."""
    talk = meetings(counted=True) + small_talk(counted=True)
    spoken = Counter(found for line in talk for found in unit.findall(plain(line["text"])))
    written: Counter[str] = Counter()
    length = 0
    for entry in files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines():
        word, count, _ = entry.split()
        length += len(word) * int(count)
        for found in unit.findall(word):
            written[found] += int(count)
    mean: Counter[Any] = Counter()
    for counts, total in ((spoken, spoken.total()), (written, length)):
        mean.update({found: count / total / 2 for found, count in counts.items()})
    return mean


def main() -> None:
    rows = defaultdict(list)
    for found, frequency in sorted((frequencies(_CHARACTER) + frequencies(_PAIR)).items()):
        if frequency >= _LEAST:
            rows[len(found), round(-STEPS * log(frequency))].append(found)
    lines = [f"{size} {rarity} {''.join(found)}\n" for (size, rarity), found in sorted(rows.items())]
    GENERAL.write_text(_HEADER + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
