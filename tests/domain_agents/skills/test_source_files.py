import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from yuanzhuo.core.errors import UserError
from yuanzhuo.core.language import Lang
from yuanzhuo.domain_agents.skills.code_reading import read_code
from yuanzhuo.domain_agents.skills.config_check import check_config


def read(name, text, encoding="utf-8"):
    return (read_code if name.endswith((".py", ".js", ".ts")) else check_config)(name, text.encode(encoding))


def everything(report):
    return report.text(Lang.ZH) + report.text(Lang.EN) + report.for_model


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.py", "# 注释\ndef f(:\n    pass\n", 2),
        ("a.py", "x = 1\n\nreturn x\n", 3),
        ("a.js", "const a = 1;\nlet b = (2 + ;\nlet c = 3;\n", 2),
        ("a.ts", "interface A { x: number }\nconst f = (a: A) => { if (a) { g() }\n", 2),
        ("a.json", '{\n"a": 1\n"b": 2\n}', 3),
        ("a.json", '{\n"a": [1,\n2,\n]\n}', 3),
        ("a.json", '{\n"名称"："甲"}', 2),
        ("a.json", '{"a": "NaN",\n"b": NaN}', 2),
        ("a.yaml", "a:\n  b: 1\n c: 2\n", 3),
        ("a.yml", "a:\n\tb: 1\n", 2),
        ("a.yaml", "a: 1\nb 2\nc: 3\n", 2),
        ("a.yaml", 'a: 1\nb: "open\nc: 3\n', 2),
        ("a.yaml", "a:\n  x: 1\n  y: 2\n  'x': 3\n", 4),
        ("a.yaml", "a: 1\nb: \x01\n", 2),
        ("a.yaml", 'a: 1\nb: "\\UFFFFFFFF"\n', 2),
        ("a.toml", "[a]\nx = 1\nx = 2\n", 3),
    ],
)
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("gb18030", "\r\n")]
)
def test_an_error_has_its_line(name, text, line, encoding, line_end):
    assert read(name, text.replace("\n", line_end), encoding).errors[0].line == line


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "base: &b {x: 1}\none:\n  <<: *b\n  x: 2\n---\nbase: !Ref other\n"),
        ("a.yaml", "# only a comment\n"),
        ("a.json", '[{"a": "}"}, {"a": 1}]'),
        ("a.toml", '[[a]]\nx = "甲"\n[[a]]\nx = 2\n'),
        ("a.js", "const App = () => <b>{`a${1}`}</b>;\nif (/[(]/.test(x) && x != null) x?.y;\n"),
        ("a.py", "import os\n\ndef f(a=()):\n    return os.sep, a\n"),
    ],
)
def test_a_sound_file_has_no_findings(name, text):
    report = read(name, text)
    assert (report.errors, report.warnings) == ([], [])


def test_a_repeated_json_key_is_pointed_out():
    assert "line 3: duplicate key a, first on line 1" in read(
        "a.json", '{"a": 1,\n"b": {"a": 2},\n"a": 3}'
    ).text(Lang.EN)


@pytest.mark.parametrize(("text", "cause"), [("端口：80\n", "full-width"), ("a:\xa01\nb: 2\n", "no-break")])
def test_a_lookalike_character_is_named(text, cause):
    (warning,) = read("a.yaml", text).warnings
    assert warning.line == 1 and cause in warning.text.en


def test_scripts_are_outlined_with_their_hazards():
    report = read("a.ts", "export class Fund {\n  nav() { return eval('1') }\n}\nconst irr = (x) => x == 1\n")
    assert report.outline == ["L1 class Fund", "L2 method nav", "L4 function irr"]
    assert [finding.line for finding in report.warnings] == [2, 4]


def test_pythons_hazards_are_found():
    code = "import subprocess\ndef f(a=[]):\n try:\n  subprocess.run(a, shell=True)\n except:\n  exec(a)\n"
    assert sorted(finding.line for finding in read("a.py", code).warnings) == [2, 4, 5, 6]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "password: *hunter22\n"),
        ("a.yaml", "password: !hunter22!x y\n"),
        ("a.yaml", 'password: "hunter22\n'),
        ("a.yaml", "password: hunter22: x\n"),
        ("a.yaml", "env:\n- name: DB\n  value: hunter22\n"),
        ("a.yaml", "hunter22"),
        ("a.json", '{"k": hunter22}'),
        ("a.json", '{"sk-hunter22hunter22": 1}'),
        ("a.toml", 'k = "hunter22\n'),
        ("a.py", "API_KEY: str = 'hunter22'\nurl = 'postgres://me:hunter22@db/x'\n"),
        ("a.js", 'const c = { "accessToken": `hunter22` }\n'),
        ("a.py", 'k = """-----BEGIN PRIVATE KEY-----\nhunter22\nhunter22\n-----END PRIVATE KEY-----"""\n'),
    ],
)
def test_secrets_are_never_repeated(name, text):
    assert "hunter22" not in everything(read(name, text))


def test_a_yaml_tag_is_never_constructed(tmp_path):
    read("a.yaml", f"a: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']\n")
    assert not (tmp_path / "made").exists()


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", LAUGHS, "aliases"),
        ("a.yaml", "a: &a [*a]", "aliases"),
        ("a.yaml", "[" * 50_000, "nested"),
        ("a.json", "[" * 101 + "]" * 101, "nested"),
        ("a.json", "[" * 50_000, "nested"),
        ("a.toml", "a = " + "[" * 50_000, "nested"),
        ("a.toml", "a." * 50_000 + "a = 1", "nested"),
        ("a.toml", "a = {" + "b." * 50_000 + "c = 1}", "nested"),
        ("a.py", "x = " + "1+" * 50_000 + "1", "nested"),
        ("a.json", " \n", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_what_would_cost_too_much_is_refused(name, text, cause):
    with pytest.raises(UserError, match=cause):
        read(name, text)


@given(
    st.recursive(st.integers() | st.text() | st.none(), lambda x: st.lists(x) | st.dictionaries(st.text(), x))
)
def test_what_a_writer_made_is_valid(value):
    assert read("a.json", json.dumps(value)).errors == read("a.yaml", yaml.safe_dump(value)).errors == []


@given(
    st.sampled_from(["a.yaml", "a.json", "a.toml", "a.py", "a.ts"]),
    st.text("a1:-=[]{}\"'\n *&!,#\\?|%", min_size=1),
)
def test_any_text_gets_a_report_within_the_file_or_a_refusal(name, text):
    try:
        report = read(name, text)
    except UserError:
        return
    assert all(1 <= error.line <= text.count("\n") + 1 for error in report.errors)
