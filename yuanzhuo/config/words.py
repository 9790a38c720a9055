"""The shipped word lists, which hold for a panel in any field."""

import re
from functools import cache
from math import exp

from yuanzhuo.config.roster import DATA, parse_yaml
from yuanzhuo.config.section import Section

GENERAL = DATA / "words" / "general.txt"
STEPS = 3  # in which that file divides a factor of e


class CueWords(Section):
    zh: tuple[str, ...]
    en: tuple[str, ...]


class CueFile(Section):
    question: CueWords
    task: CueWords
    doubt: CueWords
    knowledge: CueWords
    errand: CueWords
    everyday: CueWords
    personal: CueWords
    progress: CueWords
    person: CueWords
    pronoun: CueWords
    refers_back: CueWords
    follow_up: CueWords
    elliptic: CueWords
    about_answer: CueWords


class Phrases(Section):
    inherit: frozenset[str]
    courtesies: tuple[str, ...]
    particles: tuple[str, ...]
    question_frames: CueWords
    chatter_frames: CueWords
    stop_words: frozenset[str]


@cache
def cue_words() -> CueFile:
    return parse_yaml((DATA / "words" / "cues.yaml").read_bytes(), CueFile, "cues.yaml")


@cache
def phrases() -> Phrases:
    return parse_yaml((DATA / "words" / "phrases.yaml").read_bytes(), Phrases, "phrases.yaml")


def general_frequencies(longest: int = 2) -> dict[str, float]:
    """Of Chinese characters and their pairs in general talk. It is large, so callers do not keep it."""
    frequencies: dict[str, float] = {}
    for line in GENERAL.read_text("utf-8").splitlines():
        if not line.startswith("#") and (size := int(line[0])) <= longest:
            _, rarity, run = line.split()
            frequencies |= dict.fromkeys(re.findall("." * size, run), exp(-int(rarity) / STEPS))
    return frequencies


@cache
def common_english() -> frozenset[str]:
    lines = (DATA / "words" / "english.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
