"""What a member means by plain words such as 接着写, and the references that they type."""

import re
from typing import Literal, NamedTuple

from yuanzhuo.core.language import normalise
from yuanzhuo.core.numerals import NUMERAL, to_int
from yuanzhuo.domain_agents.story import prose

Wish = Literal[
    "new", "next", "add", "discuss", "fork", "ledger", "status", "map", "export", "pause", "end", "other"
]


class Request(NamedTuple):
    wish: Wish
    words: str = ""  # as typed: the premise, the segment, or what the writer should bear in mind


# A message this long is prose, unless it begins with a request.
PROSE_LENGTH = 60
_READ_OF_PROSE = 16
_TALE = r"故事|小说|童话|怪谈|寓言"
_OWN_SEGMENT = re.compile(
    r"\s*(?:[续續][写寫]|接[龙龍]|我来写|我來寫|我接|my turn)\s*[:：]\s*(?![让讓别別请請]|不要)(.+)",
    re.I | re.S,
)
_BARE_NEXT = re.compile(
    r"(?:请|你们?)?(?:接[着著]写|继续写|往下写|再来一段|续写|keep writing|write on)(?:吧|呀|啊|下去)?\W*"
)
_BARE_REQUEST = re.compile(
    rf"{_BARE_NEXT.pattern}|(?:开一?个新|暂停|结束|完结|导出)故事吧?\W*|(?:查看|看看?)(?:故事的?)?账本\W*"
    r"|(?:continue|pause|end|export) the story\W*|write the next (?:part|segment|chapter)\W*"
)
_NEW = (
    rf"新故事|新开|另起|重新开|故事接龙|小说接龙|一起写|(?<!续)[开写编讲来想]一?[个篇部则].*(?:{_TALE})"
    r"|\b(?:new|another|start a|write a|tell (?:me |us )?a|make up a)\b.*\b(?:story|tale|mystery|novel)\b"
)
# The first that fits wins.
_PATTERNS: tuple[tuple[Wish, str], ...] = (
    ("next", r"^\W*(?:请|帮我|你们?)?(?:接[着著]|继续|续写|往下)|^continue\b"),
    ("pause", r"^(?:先?暂停(?:这个)?故事|故事先?暂停|pause (?:the|this) story)吧?\W*$"),
    ("end", r"^(?:(?:结束|完结)(?:这个)?故事|故事(?:到此)?(?:结束|完结)|end (?:the|this) story)吧?\W*$"),
    ("next", r"^给(?:这|故事)"),
    ("new", _NEW),
    ("export", r"导出|\bexport\b"),
    ("map", r"分支图|\bmap of\b|\bstory map\b"),
    ("fork", r"[分开建].{0,3}(?:支线|分支)|分叉|另写一条线|^(?:please )?(?:fork|branch)\b"),
    (
        "ledger",
        r"(?:哪些|看看?|列出).{0,4}(?:伏笔|证据|设定|账本|禁区)|\b(?:show|list)\b.*\b(?:ledger|hooks)\b",
    ),
    ("status", r"写到哪|回顾|前情|故事大纲|\b(?:recap|story so far)\b"),
    ("discuss", r"讨论|\bdiscuss\b"),
    (
        "next",
        r"接[着著]写|续写|往下写|写下去|写出来|下一[段章]|[再加写]来?一段|写个?结局|重写|^(?:然后呢|下一步)\W*$"
        r"|\b(?:keep writing|go on|write (?:on|the|an)|next (?:chapter|part|segment)|an ending)\b",
    ),
)
_ASKING_ZH = re.compile(
    r"(?:请|帮我|给我们?|能不能|可以|我们|咱们|大家|一起|来玩|再|重新|新(?=开))*"
    r"[开写编讲来想玩]*(?:一?[个篇部则])?(?:新(?=故事))?"
)
_ASKING_EN = re.compile(
    r"(?:please |let'?s |can you )*(?:(?:start|write|tell(?: me| us)?|make up|begin|open) )?"
    r"(?:another |an? (?=new |story))?(?:new )?",
    re.IGNORECASE,
)
_ABOUT = re.compile(
    rf"^(?:{_TALE})(?:接龙)?[吧呀啊]?[\s,，:：。]*(?:我先起个头)?"
    r"|^story\b(?: about| where| in which)?[\s,:]*",
    re.IGNORECASE,
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_SEGMENT = re.compile(rf"(?:#|第)\s*(\d{{1,6}}|{NUMERAL}{{1,3}}(?=段))\s*段?|segment (\d{{1,6}})\b")
_BARE_NUMBER = re.compile(r"(\d{1,6})\s+(?![个位名人次年月天点岁张条])(?=\S)")


def _premise(text: str) -> str:
    """The request less its asking words; empty where nothing else is left."""
    lead, _, told = re.sub("：", ":", text, count=1).partition(":")
    if told.strip() and len(lead) < 30 and "《" not in lead:
        return told.strip()
    rest = _ABOUT.sub("", _ASKING_EN.sub("", _ASKING_ZH.sub("", text.strip(), 1), 1)).strip()
    return rest if len(re.sub(r"\W|together|please", "", rest)) > 2 else ""


def is_meant_for_the_room(text: str) -> bool:
    """Unaddressed words that cannot be chatter while a story is open."""
    if _OWN_SEGMENT.match(text):
        return True
    return len(text) < 30 and _BARE_REQUEST.fullmatch(normalise(text).strip()) is not None


def read_request(text: str) -> Request:
    if own := _OWN_SEGMENT.match(text):
        return Request("add", own[1].strip())
    opening = _READ_OF_PROSE * (3 if text[:_READ_OF_PROSE].isascii() else 1)
    plain = normalise(text[:opening] if prose.length(text) >= PROSE_LENGTH else text[:400]).strip()
    wish: Wish = next((wish for wish, pattern in _PATTERNS if re.search(pattern, plain)), "other")
    if wish == "new":
        return Request(wish, _premise(text if len(text) > 12 or text.isascii() else plain))
    return Request(wish, "" if _BARE_NEXT.fullmatch(plain) else text)


def segment_named_in(text: str) -> int | None:
    """`#3`, 第三段 or "the third scene", anywhere in a sentence."""
    plain = normalise(text)
    if match := _SEGMENT.search(plain):
        return to_int(match[1] or match[2])
    return next(
        (n for n, word in enumerate(_ORDINALS, 1) if re.search(rf"\b{word} (?:sc|seg|part)", plain)), None
    )


def leading_segment(args: str) -> tuple[int | None, str]:
    """A segment's number at the start of a command's arguments, and the rest as it was typed."""
    match = re.match(
        rf"\s*(?:[#＃]\s*(\d{{1,6}})|第\s*(\d{{1,6}}|{NUMERAL}{{1,3}})\s*段(?=$|[\s:：])|(\d{{1,6}})(?=$|\s))",
        args,
    )
    if not match:
        return None, args
    return to_int(match[1] or match[2] or match[3]), args[match.end() :].lstrip(" :：,，\n")


def segment_commented_on(args: str, segments: int) -> tuple[int | None, str]:
    """The segment that a comment starts by naming, and its text. A number that may be prose stays in it."""
    if args.startswith(("#", "＃")):
        return leading_segment(args)
    plain = normalise(args)
    if named := _SEGMENT.match(plain):
        if named[2] or named[0].endswith("段"):
            return segment_named_in(plain), args
    elif (bare := _BARE_NUMBER.match(plain)) and 0 < int(bare[1]) <= segments:
        return int(bare[1]), args
    return None, args
