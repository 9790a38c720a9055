"""Reading a note: its kind, what it is about, who owes it and by when. Its words are kept as they were."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.domain_agents.deal import time_words, when
from yuanzhuo.domain_agents.deal.record import Entry, Kind
from yuanzhuo.domain_agents.deal.time_words import folded

KIND_WORDS = {
    Kind.DECISION: "决定|决议|结论|decisions?|decided?",
    Kind.FACT: "事实|信息|数据|facts?",
    Kind.ISSUE: "(?:待解决|遗留|未决)?问题|待解决|风险|(?:open )?issues?",
    Kind.TASK: "待办(?:事项)?|任务|tasks?|to-?dos?",
}
_PREFIX = re.compile(
    rf"(?:{'|'.join(f'(?P<{k}>{words})' for k, words in KIND_WORDS.items())})(?: ?[:,] ?| |$)"
)
_CHANGED = (
    r"[改调换](?:整)?[为成到至用]|更[新正]为|[上下]调[到至为]|变[为成]|(?:推迟|延期)[到至]|改在"
    r"|(?:[降升增减]|提高|降低|增加|减少)[到至为]|changed? to|is now"
)
_SETTLED = (
    r"(?<![不没未])(?:决定|敲定|拍板|商定|说定|确定[用由按为]|定[为在成了]|定(?= ?\d)|就[按用定]|采用"
    r"|选定|选用|按 ?\d)"
    r"|\b(?:decided|agreed|settled on|go(?:ing)? with|set (?:at|to))\b"
)
DECIDED = re.compile(f"{_SETTLED}|{_CHANGED}")
_OPEN = re.compile(
    r"待(?:确认|定|核实|解决|补|落实)|[还尚仍][没未]|未(?:取得|办|解决|确定|落实)|存疑|有问题|不一致"
    r"|缺[少失]|是否|能否|\?$"
    r"|\b(?:missing|unresolved|unclear|pending|not yet|tbd|tbc)\b"
)
_OWED = re.compile(r"负责(?!人)|跟进|\b(?:will|must|needs? to|owes?)\b")
_DUE_AFTER = re.compile(
    r" ?(?:[下上]班)?(?:[之以]?前|[之以]?内|截止|到期|为止|(?:提?交|完成|给出|回复)(?![了过]))"
)
_DUE_BEFORE = re.compile(
    r"(?:截止(?:日期?|时间)?|最[晚迟]|不[晚迟]于|\b(?:by|due|before|deadline)(?: is| on)?)[ :是为到]*$"
)
_VAGUE_DUE = re.compile(
    r"截止|[周月年底旬节后天旦庆][之以]?[前内]|下周|下个?月|尽快|\b(?:due|deadline|next (?:week|month))\b"
)
_OWNER = re.compile(
    r"@([\w.-]{1,32})|负责人[ :是为]*([^\s,;。]{1,12})|(?:^|[由让请,;。 ])([^\s,;。由]{1,5}?)来?"
    r"(?:负责(?!人)|跟进)"
    r"|^([a-z]{1,20}) (?:will|must|needs to|to|owes)\b"
)
PERSON = (
    r"[小老阿].|.{1,2}(?:总|律师|会计师|老师|经理|工|姐|哥)|律所|评估机构|券商|[王李张刘陈杨黄赵吴周].{1,2}"
)
_PERSON = re.compile(f"我|{PERSON}")
_VALUE = re.compile(
    rf"{_CHANGED}|{_SETTLED}|[是为按取用:=]| (?:is|are|at) |(?<![\d.])\d+(?:\.\d+)?"
    r"(?![\d.]|[年号期栋季#月日])"
)
_A_DATE_IS_SET = re.compile(
    rf"(?:{_CHANGED}|(?:推迟|提前|延期?)[到至]|改在|定[为在]|(?:截止|到期)(?:日期?|时间)?[是为]?)"
)
_CORRECTION = re.compile(r"不是[\d.]+[%万亿元年]*[, ]*(?:而|应该?)?是")
_PADDING = re.compile(
    r"我们|咱们|大家|最[后终]|现在|目前|暂时?$|[就还先已经从由]+$|^(?:决定|把|将)|的|\b(?:we|the|our)\b|\W"
)


class Note(NamedTuple):
    kind: Kind
    text: str
    owner: str = ""
    due: date | None = None
    kind_was_given: bool = False
    due_unclear: bool = False  # it speaks of a deadline that was not understood


def kind_called(word: str) -> Kind | None:
    match = _PREFIX.fullmatch(folded(word).strip())
    return Kind(match.lastgroup) if match and match.lastgroup else None


def due_in(text: str, today: date, *, any_day: bool = False) -> tuple[date | None, int]:
    """The one day that is given as a deadline, and where its words start."""
    said = folded(text)
    phrases = [each for each in time_words.find(said) if each.day or each.shift]
    marked = [p for p in phrases if _DUE_AFTER.match(said, p.end) or _DUE_BEFORE.search(said, 0, p.start)]
    found = marked or [p for p in phrases if any_day and not time_words.leftover(said, p)]
    if len(found) != 1 or re.search(
        r"(?:或者?|农历|到|至|[下上]{2,})$", said[: found[0].start].removesuffix("截止到")
    ):
        return None, 0
    phrase = found[0]
    try:
        by_year = phrase.day is not None and phrase.day.form == "date"
        day = when.day_of(phrase, today, 1)
        nearest = when.day_of(phrase, today, 0)
    except UserError:
        return None, 0
    # 12月20日, said on the 29th, is overdue and not next year's.
    return (nearest if by_year and (today - nearest).days <= 60 else day), phrase.start


def read_note(text: str, today: date, sender: str, kind: Kind | None = None) -> Note:
    text = text.strip()
    if (prefix := _PREFIX.match(folded(text))) and prefix.lastgroup and prefix[0].strip() != "decided":
        kind, text = kind or Kind(prefix.lastgroup), text[prefix.end() :].strip()
    said = folded(text)
    due, due_at = due_in(text, today, any_day=kind is Kind.TASK)
    named = _OWNER.search(said)
    owner = text[slice(*named.span(named.lastindex or 0))] if named else ""
    if not owner and due and _PERSON.fullmatch(said[:due_at].strip(" ,在要需于")):
        owner = text[:due_at].strip(" ,，在要需于")
    given = kind is not None
    if kind is None:
        if _OWED.search(said) or (due and (owner or not re.search("到期|截止|deadline", said))):
            kind = Kind.TASK
        else:
            kind = Kind.ISSUE if _OPEN.search(said) else Kind.DECISION if DECIDED.search(said) else Kind.FACT
    if kind not in (Kind.TASK, Kind.ISSUE):
        owner = ""
    unclear = due is None and kind is Kind.TASK and bool(_VAGUE_DUE.search(said) or time_words.find(said))
    return Note(kind, text, sender if owner.lower() in ("我", "i") else owner, due, given, unclear)


def subject_of(text: str) -> str:
    """What a note gives a value to: the 折现率 of 折现率定为6.5%. Empty if it gives several, or none."""
    first, *others = re.split(r"[;。\n]|,(?!\d{3})", _CORRECTION.sub("改为", folded(text)).rstrip(". "))
    if any(re.search(r"\d", clause) for clause in others):
        return ""
    first = re.sub(
        r"^(?:我们)?决定|^we (?:decided|agreed)(?: on| that)?|[从由]\d[\d.]*[%万亿元年]*", "", first
    )
    days = [phrase for phrase in time_words.find(first) if phrase.day]
    if len(days) == 1 and _A_DATE_IS_SET.search(first):
        rest = _A_DATE_IS_SET.sub("", first[: days[0].start] + first[days[0].end :])
        if not re.search(r"\d", rest) and (subject := _PADDING.sub("", rest)):
            return f"{subject}@"  # its date, which is not its figure
    value = _VALUE.search(first)
    if not value or len(re.findall(r"\d[\d.,]* ?[%万亿]", first)) > 1:
        return ""
    subject = _PADDING.sub("", first[: value.start()])
    return subject if len(subject) > 1 else ""


def _pairs(text: str) -> set[str]:
    said = folded(text)
    words = {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}|\d[\d.]+", said)}
    return words - {"the", "and", "what", "for"} | set(
        re.findall(r"(?=([\u3400-\u9fff]{2}))", said.replace("的", " "))
    )


def about(subject: str, entries: Sequence[Entry]) -> list[Entry]:
    """The entries that hold most of the subject's words, newest first, and open issues after the rest."""
    wanted = _pairs(subject)

    def share(entry: Entry) -> float:
        held = " ".join(f"{version.text} {version.owner}" for version in entry.versions)
        if folded(subject).strip() in folded(held):
            return 1
        return len(wanted & _pairs(held)) / len(wanted) if wanted else 0

    scored = [(share(entry), entry) for entry in entries]
    best = max((score for score, _ in scored), default=0)
    kept = [entry for score, entry in scored if score >= 0.6 and score == best]
    return sorted(
        kept, key=lambda e: (e.stands, e.kind is not Kind.ISSUE, e.latest.at, e.number), reverse=True
    )


def most_relevant(question: str, entries: Sequence[Entry], characters: int, at_least: int = 0) -> list[Entry]:
    """For a prompt: those that share most words with the question, then decisions, then the newest."""
    asked = _pairs(question[:2000])
    ranked = sorted(
        (entry for entry in entries if entry.stands and len(asked & _pairs(entry.latest.text)) >= at_least),
        key=lambda entry: (len(asked & _pairs(entry.latest.text)), entry.kind is Kind.DECISION, entry.number),
        reverse=True,
    )
    kept = []
    for entry in ranked:
        if (size := len(entry.latest.text) + 40) <= characters:
            characters -= size
            kept.append(entry)
    return sorted(kept, key=lambda entry: entry.number)
