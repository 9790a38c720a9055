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
