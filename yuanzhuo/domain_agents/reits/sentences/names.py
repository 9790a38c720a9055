"""Telling a project's name, which changes nothing, from other words that the reader does not know."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from yuanzhuo.domain_agents.reits.sentences.vocabulary import LOADED

_MAX_CHARACTERS = 18
# A listed fund's name begins with its manager's. These are the ones that the dictionary lacks.
_MANAGERS = re.compile(
    r"中[金航信银]|国[金泰君]|博时|红土|平安|富国|建信|嘉实|鹏华|招商|浙商|易方达|广发|工银|银华|汇添富|南方"
)


@cache
def _dictionary() -> tuple[str, str, str]:
    """The short proper nouns, verbs and other words in jieba's list, which is slow to load."""
    spec = find_spec("jieba")
    assert spec and spec.origin
    proper, verbs, others = [], [], []
    with Path(spec.origin).with_name("dict.txt").open(encoding="utf-8") as lines:
        for line in lines:
            if line[3] == " " and line.endswith((" ns\n", " nt\n", " nz\n")):
                proper.append(line[:3])
            elif line[2] == " ":
                tag = line.split()[2]
                if tag in ("ns", "nt", "nz", "nr", "nrt"):
                    proper.append(line[:2])
                elif tag in ("v", "vn", "d", "a"):
                    verbs.append(line[:2])
                else:
                    others.append(line[:2])
    return " ".join(proper), " ".join(verbs), " ".join(others)


def is_name(words: str, is_marked: bool) -> bool:
    """Marked by quotes or by 项目 and the like, words that state nothing will do. Else only a proper noun."""
    if len(words) > _MAX_CHARACTERS or re.search(LOADED, words) or re.search("[a-z]{4}", words):
        return False
    proper, verbs, others = _dictionary()
    pairs = re.findall(r"(?=([\u4e00-\u9fff]{2}))", words)
    triples = re.findall(r"(?=([\u4e00-\u9fff]{3}))", words)
    is_proper = any(f" {word} " in proper for word in pairs + triples)
    states = any(pair in verbs for pair in pairs)
    if _MANAGERS.match(words):
        return "的" not in words[:-1]
    if is_marked:
        return not states or (is_proper and not words.endswith("的"))
    return is_proper and not states and not any(pair in others for pair in pairs)


def capitalised(text: str) -> set[str]:
    """English marks its names. A sentence's first word is one only beside another."""
    runs = re.findall(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)+|(?<=[a-z] )[A-Z][a-z]+", text)
    return {word for run in map(str.lower, runs) if not re.search(LOADED, run) for word in run.split()}
