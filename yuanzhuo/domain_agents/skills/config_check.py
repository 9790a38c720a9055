"""Checking JSON, YAML and TOML. A report holds keys and places, and never the text of a value."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import yaml

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.skills.masking import is_secret_name, mask
from yuanzhuo.domain_agents.skills.source_report import (
    ITEMS_SHOWN,
    Finding,
    Report,
    count_lines,
    source_text,
    too_deep,
)

MAX_DEPTH = 100
MAX_VALUES = 2_000_000  # with every YAML alias written out
_FIELDS_FOR_MODEL = 400

_JSON_TOKEN = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*:)?|[{}\[\]]|NaN|Infinity')
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
# A parser may quote the file, and a password that starts with * or ! is then what it quotes.
_QUOTED = re.compile(r"""(?<!\w)(['"])(?!<[a-z ]+>\1)(?:\\.|(?!\1).){2,}\1(?!\w)""")
_PLAIN_VALUE = re.compile(r"-?\d{1,5}(?:\.\d{1,4})?|true|false|null", re.IGNORECASE)
_IN_CHINESE = {
    "Expecting ',' delimiter": "这里之前缺少逗号，或括号没有配对",
    "Expecting ':' delimiter": "键后面缺少冒号",
    "Expecting property name": "这里应当是用英文双引号括起的键",
    "Expecting value": "这里应当是一个值；文本要用英文双引号",
    "Extra data": "文档结束后还有多余的内容",
    "Unterminated string": "引号没有闭合",
    "Invalid control character": "字符串里有换行或控制字符，可能是引号没有闭合",
    "Invalid \\escape": "反斜杠要写成两个",
    "mapping values are not allowed": "这里不能出现冒号：检查缩进，或给值加引号",
    "could not find expected ':'": "缺少英文冒号，或冒号后面少了空格",
    "found character '\\t'": "不能用制表符缩进",
    "expected <block end>": "缩进和前面的行对不上",
    "found unexpected end of stream": "引号没有闭合",
    "expected ',' or": "缺少逗号，或括号没有闭合",
    "Cannot overwrite a value": "键重复",
    "Cannot declare": "表重复",
    "Invalid value": "值不合法；文本要加英文引号",
    "Expected '='": "键后面缺少等号",
}


class _AliasBombError(Exception):
    pass


def check_config(name: str, data: bytes) -> Report:
    text = source_text(name, data)
    suffix = name.lower().rpartition(".")[2]
    check = {"json": _check_json, "toml": _check_toml}.get(suffix, _check_yaml)
    report = Report("YAML" if check is _check_yaml else suffix.upper(), count_lines(text))
    try:
        content = check(text, report)
    except RecursionError:
        raise too_deep(name) from None
    except _AliasBombError:
        raise UserError(
            f"{name} 的别名展开后超过 {MAX_VALUES:,} 个值或引用了自身，像是别名炸弹，已拒绝。",
            f"{name} was refused: its aliases loop or expand past {MAX_VALUES:,} values, as a bomb's do.",
        ) from None
    if report.errors or isinstance(content, str):
        report.warnings += islice(_lookalikes(text), ITEMS_SHOWN)
    if not report.errors:
        if isinstance(content, dict):
            report.outline = [f"{key}: {_shape(value)}" for key, value in content.items()]
        else:
            report.outline = [_shape(content)]
        report.for_model = mask("\n".join(islice(_fields(content, ""), _FIELDS_FOR_MODEL)))
    return report


def _lookalikes(text: str) -> Iterator[Finding]:
    """Characters that come with pasting or a Chinese keyboard, and that a parser's message will not name."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("```"):
            yield Finding(
                number, Text("Markdown 的代码围栏要删掉", "a Markdown fence does not belong in the file")
            )
        elif re.search("[\xa0\u3000]", line):
            yield Finding(number, Text("含有不换行空格或全角空格", "holds a no-break or full-width space"))
        elif re.match(r"[\s-]*+[\w.]++ *+[：＝]", line):
            yield Finding(number, Text("键后面用了全角标点", "full-width punctuation follows the key"))


def _shape(value: object) -> str:
    if isinstance(value, dict | list):
        return f"{{{len(value)}}}" if isinstance(value, dict) else f"[{len(value)}]"
    return "…"


def _fields(value: object, path: str) -> Iterator[str]:
    """Any text might be a secret, so only small numbers and switches under harmless keys are shown."""
    if value and isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(inner, f"{path}.{str(key)[:60]}"[-200:].lstrip("."))
    else:
        huge = isinstance(value, int) and value.bit_length() > 64  # str() refuses the largest
        written = "null" if value is None else "" if huge else str(value)
        harmless = _PLAIN_VALUE.fullmatch(written) and not is_secret_name(path) and not path.endswith("value")
        yield f"{path} = {written if harmless else '(hidden)' if value else '(empty)'}"


def _problem(message: str) -> Text:
    english = _QUOTED.sub(lambda quoted: quoted[0] if quoted[0] == "'\\t'" else "…", message)
    chinese = next((zh for start, zh in _IN_CHINESE.items() if message.startswith(start)), None)
    return Text(chinese or f"语法错误：{english}", english)


def _duplicate(key: str, line: int, first: int) -> Finding:
    key = mask(key)[:40]
    return Finding(
        line, Text(f"键 {key} 重复，第 {first} 行已有", f"duplicate key {key}, first on line {first}")
    )


def _check_json(text: str, report: Report) -> object:
    try:
        content = json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        report.errors.append(_json_error(text, error))
        return None
    scopes: list[dict[str, int]] = []
    line, counted = 1, 0
    for token in _JSON_TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token[2]:
            key = json.loads(token[1])
            if key in scopes[-1]:
                report.warnings.append(_duplicate(key, line, scopes[-1][key]))
            scopes[-1].setdefault(key, line)
        elif token[0] in ("{", "["):
            scopes.append({})
            if len(scopes) > MAX_DEPTH:
                raise RecursionError
        elif token[0] in ("}", "]"):
            scopes.pop()
        elif not token[1]:
            report.errors.append(Finding(line, Text(f"JSON 里不能写 {token[0]}", f"JSON has no {token[0]}")))
    return content


def _json_error(text: str, error: json.JSONDecodeError) -> Finding:
    before, found = text[: error.pos].rstrip(), text[error.pos : error.pos + 2]
    if "trailing comma" in error.msg or (before.endswith(",") and found[:1] in ("}", "]")):
        line = error.lineno if found[:1] == "," else count_lines(before)
        return Finding(line, Text("最后一项后面多了逗号", "a comma follows the last item"))
    if found in ("//", "/*"):
        problem = Text("JSON 不支持注释", "JSON has no comments")
    elif found[:1] in tuple("，：“”｛｝［］"):
        problem = Text(f"{found[0]} 是全角标点，请改用英文标点", f"{found[0]} is full-width punctuation")
    else:
        problem = _problem(error.msg.removesuffix(" at"))
    return Finding(min(error.lineno, count_lines(text)), problem, error.colno if found else None)


def _check_toml(text: str, report: Report) -> object:
    # The parser takes quadratic time over a key with thousands of dots.
    if re.search(
        rf"""(?m)(?:^|[{{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+') *+\. *+){{{MAX_DEPTH}}}""", text
    ):
        raise RecursionError
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = _TOML_PLACE.search(str(error))
        line, column = (int(place[1]), int(place[2])) if place and place[1] else (report.lines, None)
        report.errors.append(Finding(line, _problem(_TOML_PLACE.sub("", str(error))), column))
        return None


@dataclass
class _Open:
    """A YAML collection whose end has not come yet."""

    content: dict[str, object] | list[object]
    anchor: str | None = None
    line: int = 0
    size: int = 1
    key: str | None = None  # the one that waits for its value
    lines: dict[str, int] = field(default_factory=dict)

    def take(self, value: object, size: int, line: int, report: Report) -> None:
        self.size += size
        if self.size > MAX_VALUES:
            raise _AliasBombError
        if isinstance(self.content, list):
            self.content.append(value)
        elif self.key is not None:
            self.content[self.key], self.key = value, None
        else:
            self.key = value if isinstance(value, str) else f"?{len(self.content)}"
            if self.key in self.lines and self.key != "<<":
                report.errors.append(_duplicate(self.key, line, self.lines[self.key]))
            self.lines.setdefault(self.key, line)


def _check_yaml(text: str, report: Report) -> object:
    loader = None
    try:
        documents = _yaml_documents(loader := yaml.SafeLoader(text), report)
        return documents[0] if len(documents) == 1 else documents
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        report.errors.append(Finding(line, Text("含有控制字符", "a control character is not allowed")))
    except (ValueError, OverflowError):  # the scanner's own, for an escape such as \UFFFFFFFF
        line = loader.line + 1 if loader else 1
        report.errors.append(
            Finding(line, Text("转义或数字超出范围", "an escape or a number is out of range"))
        )
    except yaml.MarkedYAMLError as error:
        # The scanner only notices a missing colon or an open quote later on.
        late = (error.problem or "").startswith(("could not find", "found unexpected"))
        mark = error.context_mark if late else error.problem_mark
        assert mark
        problem = _problem(error.problem or "")
        if "flow" in (error.context or "") and error.context_mark:
            start = error.context_mark.line + 1
            problem = Text(
                f"{problem.zh}（括号从第 {start} 行开始）", f"{problem.en} (opened on line {start})"
            )
        report.errors.append(Finding(min(mark.line + 1, report.lines), problem, mark.column + 1))
    return None


def _yaml_documents(loader: Any, report: Report) -> list[object]:
    """Built from the parser's events, so no tag is ever constructed and no alias is ever copied."""
    documents: list[object] = []
    stack = [_Open(documents)]
    anchors: dict[str | None, tuple[object, int]] = {}
    while event := loader.get_event():
        line = event.start_mark.line + 1
        if isinstance(event, yaml.DocumentStartEvent):
            anchors.clear()
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append(_Open({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor, line))
            anchors[event.anchor] = None, MAX_VALUES  # an alias of it from inside would never end
            if len(stack) > MAX_DEPTH + 1:
                raise RecursionError
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = stack.pop()
            anchors[closed.anchor] = closed.content, closed.size
            stack[-1].take(closed.content, closed.size, closed.line, report)
        elif isinstance(event, yaml.ScalarEvent):
            anchors[event.anchor] = event.value, 1
            stack[-1].take(event.value, 1, line, report)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                undefined = Text(
                    "别名未定义；以 * 开头的文本要加引号", "undefined alias: quote text that starts with *"
                )
                report.errors.append(Finding(line, undefined))
            stack[-1].take(*anchors.get(event.anchor, (None, 1)), line, report)
    return documents
