"""A new agent's profile: drafted from a description or read from YAML, and checked before it is added."""

import re
import zlib
from collections.abc import Collection

import yaml
from pydantic import BaseModel, Field, ValidationError

from yuanzhuo.config.profiles import Profile
from yuanzhuo.config.roster import Roster, first_problem, parse_yaml
from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.routing.gate.keywords import segmenter
from yuanzhuo.routing.keywords.terms import plain

PROFILE_CHARACTERS = 20_000
DESCRIPTION_CHARACTERS = 2000
NAME_CHARACTERS = 30
_DEPTH = 6
# Words that /use, /teach and the cost report give a meaning of their own.
_RESERVED = ("nobody", "none", "auto", "list", "undo", "all", "router", "assessment", "无人", "自动")

_FENCE = re.compile(r"\A```[a-z]*\s|```\Z", re.IGNORECASE)
_FIELD = re.compile(rf"^({'|'.join(Profile.model_fields)})[ \t]*[:：][ \t]*", re.MULTILINE | re.IGNORECASE)
_ID_LINE = re.compile(r"^id: .*", re.MULTILINE)
_WIDE_LIST = re.compile(r"^(\w+: )[\[【［]([^\n\"']*)[\]】］][ \t]*$", re.MULTILINE)
_LEADING_ID = re.compile(r"([a-z][a-z0-9_-]{1,39})\s+(?=[^\x00-\x7f])")
_ROLE = re.compile(
    r"专家|顾问|助手|助理|律师|分析师|工程师|研究员|expert|advis[eo]r|specialist|assistant|analyst", re.I
)
_WEAK = re.compile(
    r"不擅长|不负责|不回答|不处理|不做|\b(?:but not|not good at|does not (?:do|cover))\b", re.I
)
_SEPARATOR = re.compile(
    r"[,，、;；。:：/\n()（）]|\.(?:\s|$)|以及|(?<![中饱缓])和|(?<![参赠])与|(?<![涉普])及|或者?|\b(?:and|or)\b"
    r"|负责|擅长|熟悉|精通|专门|专注于?|回答|解答|处理|关于|包括|比如|例如|触发词|关键词|的"
    r"|\b(?:who|that|which|about|on|for|in|answers?|handles?|knows?|covers?|covering|such as|like)\b",
    re.IGNORECASE,
)
_PADDING = re.compile(
    r"^(?:\s|请|帮我|我想?要|我需要|新增|添加|创建|设计一|做一|一?[个位名]|懂|能够?|可以|主要|各种|有关"
    r"|(?:an?|the|create|add|design|our)\b)+"
    r"|(?:\s|等等?|相关|方面|领域|问题|事宜|智能体|\b(?:questions?|issues?|matters?|agent)){1,8}$",
    re.IGNORECASE,
)

BRIEF = """\
Draft the profile of a new expert for this panel from the description, in the description's language.
`id` is short lower-case English. `triggers` are 15 to 30 terms that a question for this expert would
hold and a question for the others would not: single words and short terms, no everyday words.
`examples` are 8 varied questions as people type them. `persona` tells the expert how to answer.
The panel already has: {panel}"""


class Draft(BaseModel):
    """The part of a profile that a model may write."""

    id: str = ""
    name: str = Field(pattern=r"\S", max_length=NAME_CHARACTERS)
    description: str = ""
    persona: str = ""
    triggers: list[str] = Field(min_length=1)
    examples: list[str] = []
    skills: list[str] = []
    weak_areas: list[str] = []


def is_yaml(text: str) -> bool:
    return len(_FIELD.findall(text)) >= 2 or text.lstrip().startswith(("{", "```", "---", "id:"))


def as_yaml(profile: Profile) -> str:
    fields = profile.model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100)


def _refuse_size(characters: int) -> None:
    if characters > PROFILE_CHARACTERS:
        raise UserError(
            f"档案太大：最多 {PROFILE_CHARACTERS:,} 字。",
            f"The profile is over {PROFILE_CHARACTERS:,} characters.",
        )


def _refuse_bombs(source: str) -> None:
    """The parser's events show aliases and depth before anything is built from them."""
    depth = 0
    try:
        for event in yaml.parse(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or depth > _DEPTH:
                raise UserError(
                    f"档案不能使用 YAML 别名（*name），嵌套不能超过 {_DEPTH} 层。",
                    f"A profile may use no YAML alias (*name), and nest {_DEPTH} deep at most.",
                )
    except yaml.YAMLError:
        return  # parse_yaml names the line


def read_profile(source: str) -> Profile:
    """YAML or JSON, also as a chat mangles it: in a code fence, with full-width colons and commas."""
    _refuse_size(len(source))
    source = (
        _FENCE.sub("", source.strip() if "```" in source else source)
        .replace("\u00a0", " ")
        .replace("\u3000", " ")
    )
    source = _FIELD.sub(lambda field: f"{field[1].lower()}: ", source)
    source = _WIDE_LIST.sub(
        lambda row: f"{row[1]}[{re.sub('[，、]', ', ', row[2])}]" if _is_words(row) else row[0], source
    )
    source = _ID_LINE.sub(lambda row: plain(row[0]), source)
    _refuse_bombs(source)
    try:
        return parse_yaml(source, Profile, "YAML")
    except ValueError as error:  # a date or number that YAML recognises and Python cannot build
        raise UserError(f"YAML 无效：{error}", f"YAML is not valid: {error}") from None


def _is_words(row: re.Match[str]) -> bool:
    """In a list of sentences, a Chinese comma is part of the sentence."""
    return row[1] not in ("examples: ", "constraints: ", "checklists: ")


def _free_id(wanted: str, name: str, taken: Roster) -> str:
    for source in (wanted, name):
        slug = "_".join(re.findall(r"[a-z0-9]+", plain(source)))[:40]
        if slug[:1].isalpha() and slug not in _RESERVED and taken.find(slug) is None:
            return slug
    return f"agent_{zlib.crc32(name.encode()) % 10_000:04}"


def from_draft(draft: Draft, taken: Roster) -> Profile:
    """`taken` holds the agents whose ids it must not have."""
    fields = draft.model_dump()
    for listed in ("triggers", "examples", "skills", "weak_areas"):
        fields[listed] = list(dict.fromkeys(item.strip() for item in fields[listed] if len(plain(item)) > 1))
    try:
        return Profile.model_validate(fields | {"id": _free_id(draft.id, draft.name, taken)})
    except ValidationError as error:
        raise UserError(first_problem(error)) from None


def _phrases(text: str) -> list[str]:
    pieces = (_PADDING.sub("", piece) for piece in _SEPARATOR.split(text))
    return [piece for piece in pieces if 1 < len(piece) <= NAME_CHARACTERS]


def _stem(phrase: str) -> str:
    """碳排放核算 is asked about as 碳排放怎么核算, so it also triggers without its last word."""
    if phrase.isascii() or len(phrase) < 5:
        return phrase
    stem = "".join(list(segmenter().cut(phrase, HMM=False))[:-1])
    return stem if 3 <= len(stem) <= len(phrase) - 2 else phrase


def draft_from_words(description: str, lang: Lang) -> Draft:
    """With no model: the role in the description is the name, and the things that it lists are triggers."""
    given_id = _LEADING_ID.match(description)
    description = " ".join(description[given_id.end() if given_id else 0 :].replace("\n", "，").split())
    wanted, *unwanted = _WEAK.split(description)
    phrases = _phrases(wanted)
    titled = re.match(r"([^,，:：。]{2,30})[:：]", wanted)
    name = _PADDING.sub("", titled[1]) if titled else next((p for p in phrases if _ROLE.search(p)), "")
    subjects = (_PADDING.sub("", _ROLE.sub("", phrase)) for phrase in phrases)
    topics = list(dict.fromkeys(subject for subject in subjects if len(subject) > 1))
    if not topics:
        raise UserError(
            "看不出它负责什么。请这样写：税务专家：增值税、契税、印花税",
            "I cannot tell what it covers. Write it like this: Tax expert: VAT, stamp duty, deed tax",
        )
    if len(_ROLE.sub("", name).strip()) < 2:
        name = f"{topics[0][:20]}{lang.pick('专家', ' expert')}"
    return Draft(
        id=given_id[1] if given_id else "",
        name=name,
        description=lang.join(topics)[:200],
        persona=lang.pick(
            f"你是{name}。你的职责：{description}", f"You are {name}. Your role: {description}"
        ),
        triggers=[form for topic in topics for form in (topic, _stem(topic))],
        skills=topics,
        weak_areas=[phrase for part in unwanted for phrase in _phrases(part)],
    )


def admit(profile: Profile, others: Roster, commands: Collection[str]) -> None:
    """Raises UserError unless `profile` may join a chat that has these agents and commands."""
    _refuse_size(len(profile.model_dump_json(exclude_defaults=True)))
    for name in profile.names:
        if plain(name) in _RESERVED or others.find(name):
            raise UserError(f"“{name}”已被占用，请换一个。", f'"{name}" is taken: pick another.')
        if name != profile.id and (
            len(name) > NAME_CHARACTERS or re.search(r"[【】]", name) or not name.isprintable()
        ):
            raise UserError(
                f"名字要写在一行里，最多 {NAME_CHARACTERS} 字，不含【】。",
                f"A name is one line of at most {NAME_CHARACTERS} characters, without 【】.",
            )
    used = {*commands, *(plain(c).replace("-", "_") for p in others.agents.values() for c in p.commands)}
    for command in profile.commands:
        if command in used or not re.fullmatch(r"[a-z0-9_]{1,32}", command):
            raise UserError(
                f"命令 /{command[:40]} 已被占用，或不是由 a-z、0-9、_ 组成。",
                f"The command /{command[:40]} is taken, or is not made of a-z, 0-9 and _.",
            )
    if profile.model or profile.extensions or profile.kind != "expert":
        raise UserError(
            "在聊天里添加的成员不能设置 model、extensions 或 kind，这些由部署者决定。",
            "An agent added from a chat cannot set model, extensions or kind: the host decides those.",
        )
    if not profile.triggers or any(len(plain(trigger)) < 2 for trigger in profile.triggers):
        raise UserError(
            "请在 triggers 里写上触发词，每个至少两个字：消息靠它们找到这位成员。",
            "List its triggers, each of two characters or more: messages find the agent by them.",
        )
    if unknown := [agent for agent in profile.fallbacks if agent not in others.agents]:
        raise UserError(f"fallbacks 里的 {unknown[0]} 不是成员。", f"The fallback {unknown[0]} is no agent.")
