"""`init` only writes a file: no test here contacts the address that a preset names."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from yuanzhuo.cli.init import commands
from yuanzhuo.config.presets import PRESETS
from yuanzhuo.config.settings import load_settings


def init(*answers, flags=()):
    return CliRunner().invoke(commands, list(flags), input="\n".join(answers) + "\n")


@pytest.mark.parametrize("name", ["DeepSeek", "qwen", "ＧＬＭ", "kimi", "ollama", "openai"])
def test_a_preset_sets_the_address_and_switches_thinking_off_for_routing(name):
    assert init("", name, "some-model", "sk-1", "42").exit_code == 0
    settings = load_settings()
    assert settings.llm.base_url in {preset.base_url for preset in PRESETS.values()}
    assert (settings.llm.model, settings.telegram.owners) == ("some-model", {"42"})
    assert settings.llm.quick_body
    assert not settings.llm.extra_body


def test_another_provider_inherits_nothing_from_the_last():
    init("", "kimi-k2.6", "sk-kimi", flags=["--preset", "kimi"])
    assert load_settings().llm.max_tokens_field == "max_completion_tokens"
    init("", "kimi")
    assert load_settings().llm.api_key.get_secret_value() == "sk-kimi"
    assert "OLLAMA_CONTEXT_LENGTH" in init("", "ollama", "qwen3:8b").output
    llm = load_settings().llm
    assert (llm.api_key, llm.max_tokens_field) == (None, "max_tokens")
    init("", "http://127.0.0.1:9/v1")
    assert load_settings().llm.quick_body == {}


@pytest.mark.parametrize(("answers", "flags"), [(["", "deepsek"], []), ([], ["--preset", "x"])])
def test_an_unknown_provider_gets_the_list(answers, flags):
    assert "deepseek, qwen" in str(init(*answers, flags=flags).exception)
    assert not Path(".env").exists()


@pytest.mark.parametrize(
    ("name", "section", "fields"),
    [
        ("飞书", "feishu", ("app_id", "app_secret")),
        ("WeCom", "wecom", ("bot_id", "secret")),
        ("dingtalk", "dingtalk", ("client_id", "client_secret")),
    ],
)
def test_a_platform_is_asked_for_and_then_its_credentials(name, section, fields):
    result = init(name, "id-1", " s3cret ", "deepseek", "some-model", "sk-1", "ou_Me")
    assert (result.exit_code, "Which platform" in result.output) == (0, True)
    settings = load_settings()
    platform = getattr(settings, section)
    named, secret = (getattr(platform, field) for field in fields)
    assert (named, secret.get_secret_value(), platform.owners) == ("id-1", "s3cret", {"ou_Me"})
    assert (settings.telegram.token, settings.llm.model) == (None, "some-model")


@pytest.mark.parametrize("start", [["1:abc"], ["telegram", "1:abc"]])
def test_a_token_may_still_come_first_and_a_second_platform_joins_it(start):
    init(*start, "", "42")
    init("cli_1", "s", flags=["--platform", "lark"])
    settings = load_settings()
    assert (settings.telegram.token.get_secret_value(), settings.telegram.owners) == ("1:abc", {"42"})
    assert settings.feishu.api_base == "https://open.larksuite.com"


@pytest.mark.parametrize(
    ("answers", "flags", "said"),
    [
        (["feishoo"], [], "feishu, lark"),
        ([], ["--platform", "x"], "feishu, lark"),
        (["feishu", "id"], [], "SECRET"),
    ],
)
def test_a_wrong_platform_or_half_of_its_credentials_writes_nothing(answers, flags, said):
    assert said in str(init(*answers, flags=flags).exception)
    assert not Path(".env").exists()


def test_a_typed_address_at_another_host_does_not_get_the_last_key():
    init("", "http://127.0.0.1:9", "some-model", "sk-1")
    init("", "http://127.0.0.1:9/v1")
    assert load_settings().llm.api_key.get_secret_value() == "sk-1"
    init("", "http://localhost:9/v1")
    assert load_settings().llm.api_key is None
