"""What reading a source or configuration file found, and how that is put to the chat."""

from dataclasses import dataclass, field
from typing import NamedTuple

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang, Text
from yuanzhuo.domain_agents.skills.masking import mask
from yuanzhuo.library import limits
from yuanzhuo.library.plaintext import decode

MAX_BYTES = 2 * limits.MEGABYTE
ITEMS_SHOWN = 15
_ITEM_CHARACTERS = 160


class Finding(NamedTuple):
    line: int
    text: Text
    column: int | None = None


@dataclass
class Report:
    kind: str  # Python, YAML
    lines: int
    errors: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    outline: list[str] = field(default_factory=list)
    for_model: str = ""  # the content, with secrets taken out

    def text(self, lang: Lang) -> str:
        verdict = (
            lang.pick("有错误", "has errors") if self.errors else lang.pick("语法正确", "the syntax is valid")
        )
        sections = [
            lang.pick(
                f"{self.kind}，{self.lines} 行，{verdict}。", f"{self.kind}, {self.lines} line(s): {verdict}."
            )
        ]
        for title, items in (
            (Text("错误", "Errors"), _located(self.errors, lang)),
            (Text("值得注意", "Worth a look"), _located(self.warnings, lang)),
            (Text("结构", "Outline"), self.outline),
        ):
            if items:
                rows = [f"• {_one_line(item)}" for item in items[:ITEMS_SHOWN]]
                if more := len(items) - len(rows):
                    rows.append(lang.pick(f"…另有 {more} 项", f"…and {more} more"))
                sections.append("\n".join([title.of(lang), *rows]))
        return "\n\n".join(sections)


def _one_line(item: str) -> str:
    return "".join(char if char.isprintable() else " " for char in mask(item[:2000])[:_ITEM_CHARACTERS])


def _located(findings: list[Finding], lang: Lang) -> list[str]:
    return [
        lang.pick(f"第 {line} 行", f"line {line}")
        + (lang.pick(f"第 {column} 列", f", column {column}") if column else "")
        + lang.pick("：", ": ")
        + text.of(lang)
        for line, text, column in sorted(dict.fromkeys(findings), key=lambda finding: finding.line)
    ]


def source_text(name: str, data: bytes) -> str:
    if len(data) > MAX_BYTES:
        size = f"{MAX_BYTES // limits.MEGABYTE} MB"
        raise limits.too_large(name, f"{size} ", size)
    if not data or not (text := decode(data)).strip():
        raise limits.empty(name)
    return text


def count_lines(text: str) -> int:
    return text.rstrip("\n").count("\n") + 1


def too_deep(name: str) -> UserError:
    return UserError(f"{name} 嵌套太深，已拒绝。", f"{name} is nested too deeply, and was refused.")
