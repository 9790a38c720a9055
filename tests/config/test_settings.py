from pathlib import Path

import pytest

from yuanzhuo.config.settings import load_settings
from yuanzhuo.core.errors import UserError


def test_flags_beat_the_environment_then_dotenv_then_toml(monkeypatch):
    Path("yuanzhuo.toml").write_text(
        "[gate]\nmin_overlap = 1\nmin_keyword_match = 1\nmin_question_length = 1\n"
        "min_words_for_analysis = 1\n"
        "[telegram]\nowners = [1, 2]",
        "utf-8-sig",
    )
    lines = [
        f"YUANZHUO_GATE__{name}=7" for name in ("MIN_OVERLAP", "MIN_KEYWORD_MATCH", "MIN_QUESTION_LENGTH")
    ]
    Path(".env").write_bytes(
        "\r\n".join([*lines, "OTHER_PROGRAM=1", "YUANZHUO_LLM__MODEL="]).encode("utf-8-sig")
    )
    monkeypatch.setenv("YUANZHUO_GATE__MIN_KEYWORD_MATCH", "8")
    monkeypatch.setenv("YUANZHUO_GATE__MIN_QUESTION_LENGTH", "8")
    settings = load_settings(gate={"min_question_length": 9})
    gate = settings.gate
    assert (gate.min_words_for_analysis, gate.min_overlap, gate.min_keyword_match) == (1, 7, 8)
    assert gate.min_question_length == 9
    assert settings.telegram.owners == {"1", "2"}


@pytest.mark.parametrize(
    "typed", ["1,-1002", " 1 , -1002, ", "１，－1002", "[1, -1002]", "1;-1002", "1 -1002"]
)
def test_ids_as_people_type_them(monkeypatch, typed):
    monkeypatch.setenv("YUANZHUO_TELEGRAM__ALLOWED_CHATS", typed)
    assert load_settings().telegram.allowed_chats == {"1", "-1002"}


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("TELEGRAM__TOKEN", "hunter2", "YUANZHUO_TELEGRAM__TOKEN should look like"),
        ("TELEGRAM_TOKEN", "1:hunter2", "write YUANZHUO_TELEGRAM__TOKEN"),
        ("TELEGRAM__OWNERS", "@hunter2", "numeric ids"),
        ("TELEGRAM__PROXY", "user:hunter2@127.0.0.1", "socks5://"),
        ("LLM__API_KEY", "hunter2", "YUANZHUO_LLM__BASE_URL is missing"),
        ("LLM__BASE_URL", "http://127.0.0.1:9/v1", "YUANZHUO_LLM__MODEL is missing"),
        ("LLM__BASE_URL", "127.0.0.1:9", "http://"),
        ("LLM__EXTRA_BODY", "{hunter2", "YUANZHUO_LLM__EXTRA_BODY"),
        ("LLM__COLOUR", "red", "not a setting"),
        ("DATABASE_URL", "mysql://u:hunter2@127.0.0.1/db", "postgresql://"),
        ("DATABASE_URL", "postgresql://u:a@hunter2@127.0.0.1/db", "%40"),
        ("TELEGRAM__PROXY", "http://u:[hunter2]@127.0.0.1:9", "socks5://"),
        ("GATE__MIN_CONFIDENCE", "2", "less than or equal to 1"),
    ],
)
def test_a_wrong_setting_is_one_line_without_its_value(monkeypatch, name, value, said):
    monkeypatch.setenv(f"YUANZHUO_{name}", value)
    with pytest.raises(UserError) as caught:
        load_settings()
    assert said in str(caught.value)
    assert "hunter2" not in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(("toml", "said"), [("a = ", "not valid TOML"), ("[colours]\na = 1", "no setting")])
def test_a_wrong_toml_file_is_named(toml, said):
    Path("yuanzhuo.toml").write_text(toml)
    with pytest.raises(UserError, match=said):
        load_settings()


def test_secrets_include_passwords_inside_addresses():
    settings = load_settings(database_url="postgresql://u:p%40ss@127.0.0.1/db", telegram={"token": "1:abc"})
    assert {"1:abc", "p%40ss", "p@ss"} <= set(settings.secrets())


@pytest.mark.parametrize("password", ["a[b", "a#b", "a/b", "a?b", "a:b"])
def test_a_password_is_found_whatever_it_holds(password):
    for url in (f"u:{password}@127.0.0.1/db", f"127.0.0.1/db?password={password}&sslmode=require"):
        assert password in load_settings(database_url=f"postgresql://{url}").secrets()


@pytest.mark.parametrize("rest", [": 1:hunter2", "＝1:hunter2", "='1:hunter2", " 1:hunter2"])
def test_a_line_of_dotenv_that_cannot_be_read_is_named(rest):
    Path(".env").write_text(f"\nYUANZHUO_TELEGRAM__TOKEN{rest}\n", "utf-8")
    with pytest.raises(UserError, match="write YUANZHUO_TELEGRAM__TOKEN=value") as caught:
        load_settings()
    assert "hunter2" not in str(caught.value)
