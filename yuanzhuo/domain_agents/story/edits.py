"""Members' edits of the Ledger, read as people type them, and who may make each."""

import re

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import normalise, shorten
from yuanzhuo.domain_agents.story import prose
from yuanzhuo.domain_agents.story.ledger import (
    MAX_ENTRY_CHARACTERS,
    STATE_NAMES,
    STATES,
    Entry,
    Kind,
    Ledger,
    Numbering,
    State,
    cited_ids,
    parse_id,
    topic_of,
)

MAX_WORDS = 20
_MAX_NAME_CHARACTERS = 30
KIND_WORDS = {
    Kind.CARD: ("card", "cards", "evidence", "证据", "证据卡"),
    Kind.STANCE: ("stance", "stances", "立场"),
    Kind.GAP: ("gap", "gaps", "hook", "缺口", "伏笔"),
    Kind.CHARACTER: ("character", "characters", "人物", "角色"),
    Kind.ZONE: ("forbid", "zone", "zones", "forbidden", "禁区"),
}
_STATE_WORDS = {
    State.PENDING: ("待定", "待查"),
    State.ANALYSED: ("analyzed", "分析"),
    State.DISPUTED: ("dispute", "争议", "存疑"),
    State.RESOLVED: ("resolve", "解决", "已解", "closed", "close"),
    State.OPEN: ("reopen", "开放", "未解决"),
    State.CLOSED: ("close", "resolved", "resolve", "关闭", "已关闭", "已解决", "解决"),
    State.ALIVE: ("活着", "复活"),
    State.DEAD: ("死亡", "已死", "已死亡", "死了"),
}
_EXAMPLES = {
    Kind.CARD: ("card 一张湿透的旧船票", "card An old ticket, soaked through"),
    Kind.STANCE: (
        "stance 老葛：旧事不该再翻 | 反对 S-02 | 代价 失去清白",
        "stance Ge: let it lie | opposes S-02 | cost his good name",
    ),
    Kind.GAP: ("gap 船票是谁留下的？", "gap Who left the ticket?"),
    Kind.CHARACTER: ("character 沈禾、小沈 | 售票员", "character Shen He, Shen | ticket clerk"),
    Kind.ZONE: ("forbid 穿越、外星人", "forbid time travel, aliens"),
}
_BAR = re.compile(r"[|｜]")
_COMMA = re.compile(r"[,，、;；/\n]")
_STANCE_PARTS = re.compile(r"[|｜]|[,，;；\s](?=(?:反[对對]|opposes)\W*[SsＳｓ]\W?\d|代[价價][:：\s]|cost:)")
_LABELLED = re.compile(r"(反[对對]|opposes|代[价價]|costs?)[\s:：]*(.*)", re.IGNORECASE | re.DOTALL)
_HELD_BY = re.compile(r"([^:：,，。]{1,20})[:：]\s*(.+)", re.DOTALL)
_PROHIBITION = re.compile(
    r"^(?:(?:不许|不准|不得|不能|不要|不可以?|禁止|严禁)(?:出现|描写|写到|写|提到|提及|涉及|引入|使用|有)?(?:任何)?"
    r"|(?:no|never|do not|don't) (?:(?:mention|use|write about) )?)"
)


def kind_named(word: str) -> Kind | None:
    return next((kind for kind, words in KIND_WORDS.items() if normalise(word) in words), None)


def state_named(word: str, kind: Kind) -> State | None:
    wanted = normalise(word).strip("。. ")
    states = (state for state in STATES[kind] if state)
    return next((s for s in states if wanted in (s, STATE_NAMES[s], *_STATE_WORDS[s])), None)


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])", ",", text)
    words = list(dict.fromkeys(filter(None, (w.strip(" 。.!！“”\"'「」") for w in _COMMA.split(spaced)))))
    if len(words) > MAX_WORDS or any(len(word) > _MAX_NAME_CHARACTERS for word in words):
        raise UserError(
            f"最多 {MAX_WORDS} 个词，每个不超过 {_MAX_NAME_CHARACTERS} 个字符，用逗号分开。",
            f"Give at most {MAX_WORDS} words or phrases of {_MAX_NAME_CHARACTERS} characters, with commas.",
        )
    return words


def _stance(typed: str, ledger: Ledger) -> dict[str, object]:
    text, *parts = (part.strip() for part in _STANCE_PARTS.split(typed))
    held = _HELD_BY.fullmatch(text)
    fields: dict[str, object] = {"text": held[2], "words": (held[1].strip(),)} if held else {"text": text}
    for part in filter(None, parts):
        labelled = _LABELLED.fullmatch(part)
        opposing = labelled[1][0] in "反oO" if labelled else parse_id(part) is not None
        value = labelled[2].strip(" ,，;；") if labelled else part
        if not opposing:
            fields["cost"] = value
            continue
        opposed = [ledger.find(word) for word in cited_ids(value) or _words(value)]
        if wrong := next((entry for entry in opposed if entry.kind is not Kind.STANCE), None):
            raise UserError(f"{wrong.id} 不是立场。", f"{wrong.id} is not a stance.")
        fields["opposes"] = tuple(entry.id for entry in opposed)
    return fields


def _fields(kind: Kind, typed: str, ledger: Ledger) -> dict[str, object]:
    if len(typed) > MAX_ENTRY_CHARACTERS:
        raise UserError(
            f"账本条目最多 {MAX_ENTRY_CHARACTERS} 个字符，这条有 {len(typed)} 个。",
            f"A Ledger entry may have {MAX_ENTRY_CHARACTERS} characters; this has {len(typed)}.",
        )
    typed = shorten(typed, MAX_ENTRY_CHARACTERS)
    first, second = (part.strip() for part in (*_BAR.split(typed, maxsplit=1), "")[:2])
    fields: dict[str, object] = {"text": typed}
    if kind is Kind.STANCE:
        fields = _stance(typed, ledger)
    elif kind is Kind.CHARACTER:
        name, *aliases = _words(first) or [""]
        fields = {"text": name, "words": tuple(aliases), "note": second}
    elif kind is Kind.ZONE:
        stripped = (_PROHIBITION.sub("", normalise(word)).strip() for word in _words(second or first))
        words = tuple(word for word in stripped if prose.length(word))
        fields = {"text": first if words else "", "words": words}
    if not fields["text"]:
        zh, en = _EXAMPLES[kind]
        raise UserError(f"请写上内容，例如：/story {zh}", f"Say what it is, for example: /story {en}")
    return fields


def _checked(entry: Entry, ledger: Ledger) -> Entry:
    others = (other for other in ledger.of(entry.kind) if other.id != entry.id)
    if twin := next((other for other in others if normalise(other.text) == normalise(entry.text)), None):
        raise UserError(f"账本里已经有了：{twin.id}。", f"The Ledger already has that: {twin.id}.")
    if entry.id in entry.opposes:
        raise UserError("立场不能反对它自己。", "A stance cannot oppose itself.")
    wording = "。".join((*entry.names, entry.cost, entry.note))
    if entry.kind is not Kind.ZONE and (zones := ledger.zones_entered(wording)):
        raise UserError(f"这条触及禁区 {zones[0].id}。", f"That enters the forbidden zone {zones[0].id}.")
    return entry


def added(kind: Kind, typed: str, ledger: Ledger, numbering: Numbering) -> Entry:
    fields = _fields(kind, typed, ledger)
    return _checked(numbering.new(kind, str(fields.pop("text")), **fields), ledger)


def reworded(entry: Entry, typed: str, ledger: Ledger) -> Entry:
    if entry.kind is Kind.STANCE and (_LABELLED.fullmatch(typed) or _BAR.match(typed)):
        typed = f"{entry.text} | {typed}"  # only whom it opposes, or its cost, changes
    fields = _fields(entry.kind, typed, ledger)
    if entry.kind is Kind.CARD:
        fields["topic"] = entry.topic or topic_of(typed)
    return _checked(entry.but(**fields), ledger)


def restated(entry: Entry, word: str) -> Entry:
    if state := state_named(word, entry.kind):
        return entry.but(state=state)
    states = [state for state in STATES[entry.kind] if state]
    if not states:
        raise UserError(f"{entry.id} 没有状态可改。", f"{entry.id} has no state to change.")
    raise UserError(
        f"{entry.id} 的状态只能是：{'、'.join(STATE_NAMES[state] for state in states)}。",
        f"The state of {entry.id} is one of: {', '.join(states)}.",
    )


def needs_steward(before: Entry, after: Entry | None, member: str) -> bool:
    """Whether this edit, or removal, is for the story's opener or an admin alone.

    Anyone may add to the Ledger and move a card or gap between states. Life and death are never anyone's,
    and neither is undoing what another member wrote.
    """
    if before.kind is Kind.CHARACTER and State.DEAD in (before.state, after and after.state):
        return True
    only_the_state = after is not None and after.but(state=before.state) == before
    return not only_the_state and before.by != member
