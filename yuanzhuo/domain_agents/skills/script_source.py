"""JavaScript and TypeScript source: its outline, its syntax errors, and plain hazards."""

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.skills.source_report import Finding, Report, count_lines

_DECLARATIONS = {
    "function_declaration": "function",
    "generator_function_declaration": "function",
    "class_declaration": "class",
    "abstract_class_declaration": "class",
    "method_definition": "method",
    "interface_declaration": "interface",
    "type_alias_declaration": "type",
    "enum_declaration": "enum",
}
_FUNCTIONS = ("arrow_function", "function_expression")


def read_script(text: str, typescript: bool) -> Report:
    grammar = (
        tree_sitter_typescript.language_typescript() if typescript else tree_sitter_javascript.language()
    )
    tree = Parser(Language(grammar)).parse(text.encode())
    report = Report("TypeScript" if typescript else "JavaScript", count_lines(text))
    waiting = [tree.root_node]
    while waiting:
        node = waiting.pop()
        line = node.start_point[0] + 1
        if node.is_missing:
            report.errors.append(Finding(line, Text(f"缺少 {node.type}", f"{node.type} is missing")))
        elif node.is_error:
            report.errors.append(_unparsed(node, report.lines))
        elif hazard := _hazard(node):
            report.warnings.append(Finding(line, hazard))
        elif kind := _declares(node):
            report.outline.append(f"L{line} {kind} {_field(node, 'name')}")
        waiting += reversed(node.children)
    return report


def _unparsed(error: Node, lines: int) -> Finding:
    """An unclosed brace makes an error of the whole file, with the sound statements before it."""
    loose = (
        part for part in error.children if not part.type.endswith(("statement", "declaration", "comment"))
    )
    first, last = next(loose, error).start_point[0] + 1, min(error.end_point[0] + 1, lines)
    if first >= last:
        return Finding(first, Text("语法错误", "syntax error"))
    return Finding(
        first, Text(f"从这里到第 {last} 行有语法错误", f"syntax error between here and line {last}")
    )


def _field(node: Node, name: str) -> str:
    """The start of one of the node's named parts."""
    part = node.child_by_field_name(name)
    # Copying the text of each link in a long chain of calls would take quadratic time.
    return (part.text or b"").decode() if part and part.end_byte - part.start_byte < 200 else ""


def _declares(node: Node) -> str | None:
    value = node.child_by_field_name("value") if node.type == "variable_declarator" else None
    return "function" if value and value.type in _FUNCTIONS else _DECLARATIONS.get(node.type)


def _hazard(node: Node) -> Text | None:
    match node.type:
        case "call_expression" if _field(node, "function") == "eval":
            return Text("eval() 会把文本当作代码执行", "eval() runs text as code")
        case "new_expression" if _field(node, "constructor") == "Function":
            return Text("new Function() 会把文本当作代码执行", "new Function() runs text as code")
        case "assignment_expression" if _field(node, "left").endswith(".innerHTML"):
            return Text("给 innerHTML 赋值有脚本注入的风险", "setting innerHTML risks script injection")
        case "binary_expression" if (
            _field(node, "operator") in ("==", "!=") and _field(node, "right") != "null"
        ):
            return Text("== 和 != 会转换类型，宜用 === 和 !==", "== and != convert types: prefer === and !==")
        case "catch_clause" if "".join(_field(node, "body").split()) == "{}":
            return Text("空的 catch 会吞掉错误", "an empty catch swallows the error")
        case "debugger_statement":
            return Text("遗留的 debugger 语句", "a debugger statement is left in")
    return None
