"""Python source: its outline, its syntax error, and faults that show without running it."""

import ast
import sys
import warnings
from collections.abc import Iterator

from pyflakes.checker import Checker

from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.skills.source_report import Finding, Report, count_lines, too_deep

_FLAKES_IN_CHINESE = {
    "UndefinedName": "名称 {0} 未定义",
    "UndefinedLocal": "局部变量 {0} 在赋值前就被使用",
    "UnusedImport": "导入了 {0} 但没有用到",
    "UnusedVariable": "变量 {0} 赋值后没有用到",
    "RedefinedWhileUnused": "{0} 还没用过就被重新定义",
    "ImportStarUsed": "from {0} import * 让人无法判断名称的来源",
    "MultiValueRepeatedKeyLiteral": "字典的键 {0} 重复",
    "FStringMissingPlaceholders": "f 字符串里没有占位符",
    "IsLiteral": "和字面量比较应当用 ==，而不是 is",
}
_RUNS_TEXT = Text("会把文本当作代码或命令执行", "runs text as code or as a command")
_UNPICKLES = Text("读入不可信的数据时可能执行任意代码", "can run any code when given untrusted data")
_RISKY_CALLS = {
    **dict.fromkeys(("eval", "exec", "os.system", "os.popen"), _RUNS_TEXT),
    **dict.fromkeys(("pickle.load", "pickle.loads", "yaml.unsafe_load"), _UNPICKLES),
}
_RISKY_OPTIONS = {
    ("shell", True): Text("shell=True 有命令注入的风险", "shell=True risks command injection"),
    ("verify", False): Text("verify=False 关闭了证书校验", "verify=False turns off certificate checks"),
}
_BARE_EXCEPT = Text(
    "except 没写异常类型，会连退出信号一起吞掉", "a bare except also swallows requests to exit"
)
_MUTABLE_DEFAULT = Text("默认参数是可变对象，各次调用会共用它", "a mutable default is shared between calls")


def read_python(name: str, text: str) -> Report:
    report = Report("Python", count_lines(text))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            # Some errors, such as a `return` outside a function, only show here. The result is dropped.
            compile(tree, "<upload>", "exec", dont_inherit=True)
        report.outline = list(_outline(tree.body))
        report.warnings = [*_flakes(tree), *(found for node in ast.walk(tree) for found in _hazards(node))]
    except SyntaxError as error:
        version = "Python {}.{}".format(*sys.version_info)
        problem = Text(f"语法错误（{version}）：{error.msg}", f"{error.msg} ({version})")
        report.errors.append(Finding(error.lineno or 1, problem, error.offset))
    except (RecursionError, MemoryError):
        raise too_deep(name) from None
    return report


def _outline(body: list[ast.stmt], owner: str = "") -> Iterator[str]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield f"L{node.lineno} class {owner}{node.name}"
            yield from _outline(node.body, f"{owner}{node.name}.")
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names = ", ".join(
                part.arg for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)
            )
            yield f"L{node.lineno} def {owner}{node.name}({names})"


def _flakes(tree: ast.Module) -> Iterator[Finding]:
    for message in Checker(tree).messages:
        kind, english = type(message).__name__, message.message % message.message_args
        if kind != "ImportStarUsage":  # one for each name, where ImportStarUsed has said it all
            chinese = _FLAKES_IN_CHINESE.get(kind)
            yield Finding(
                message.lineno, Text(chinese.format(*message.message_args) if chinese else english, english)
            )


def _hazards(node: ast.AST) -> Iterator[Finding]:
    match node:
        case ast.Call(func=ast.Name(called)) if called in _RISKY_CALLS:
            yield _risky_call(node.lineno, called)
        case ast.Call(func=ast.Attribute(ast.Name(module), name)) if f"{module}.{name}" in _RISKY_CALLS:
            yield _risky_call(node.lineno, f"{module}.{name}")
        case ast.keyword(str(option), ast.Constant(bool(value))) if (option, value) in _RISKY_OPTIONS:
            yield Finding(node.lineno, _RISKY_OPTIONS[option, value])
        case ast.ExceptHandler(type=None):
            yield Finding(node.lineno, _BARE_EXCEPT)
        case ast.arguments():
            for default in (*node.defaults, *node.kw_defaults):
                if isinstance(default, ast.List | ast.Dict | ast.Set):
                    yield Finding(default.lineno, _MUTABLE_DEFAULT)


def _risky_call(line: int, called: str) -> Finding:
    return Finding(line, Text(*(f"{called}() {risk}" for risk in _RISKY_CALLS[called])))
