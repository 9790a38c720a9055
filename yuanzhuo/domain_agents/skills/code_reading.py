"""Reading source code. It is parsed, and never imported or run."""

from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.skills.masking import mask
from yuanzhuo.domain_agents.skills.source_report import Finding, Report, source_text

_SECRET = Text("疑似写死的密钥或口令", "looks like a hard-coded key or password")


def read_code(name: str, data: bytes) -> Report:
    text = source_text(name, data)
    if name.lower().endswith(".py"):
        from yuanzhuo.domain_agents.skills.python_source import read_python

        report = read_python(name, text)
    else:
        from yuanzhuo.domain_agents.skills.script_source import read_script

        report = read_script(text, typescript=name.lower().endswith(".ts"))
    lines = list(enumerate(zip(text.split("\n"), mask(text).split("\n"), strict=True), 1))
    report.warnings += [Finding(number, _SECRET) for number, (line, masked) in lines if line != masked]
    report.for_model = "\n".join(f"{number}| {masked}" for number, (_, masked) in lines if masked.strip())
    return report
