"""What `yuanzhuo init` knows about common providers. Models' names change too often to be defaults."""

import json
from typing import Any, NamedTuple

_THINKING_OFF = {"thinking": {"type": "disabled"}}
_NO_EFFORT = {"reasoning_effort": "none"}


class Preset(NamedTuple):
    base_url: str
    example: str
    quick_body: dict[str, Any]
    max_tokens_field: str = "max_tokens"
    needs_key: bool = True
    advice: str = ""

    def variables(self) -> dict[str, str]:
        return {
            "LLM__BASE_URL": self.base_url,
            "LLM__QUICK_BODY": json.dumps(self.quick_body),
            "LLM__MAX_TOKENS_FIELD": self.max_tokens_field,
        }


PRESETS = {
    "deepseek": Preset("https://api.deepseek.com", "deepseek-flash", _THINKING_OFF),
    "qwen": Preset(
        "https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen-plus", {"enable_thinking": False}
    ),
    "glm": Preset("https://open.bigmodel.cn/api/paas/v4", "glm-4.7", _THINKING_OFF),
    "kimi": Preset("https://api.moonshot.cn/v1", "kimi-k2.6", _THINKING_OFF, "max_completion_tokens"),
    "ollama": Preset(
        "http://127.0.0.1:11434/v1",
        "qwen3:8b",
        _NO_EFFORT,
        needs_key=False,
        advice="Start Ollama with OLLAMA_CONTEXT_LENGTH=32768: it cuts a longer prompt without a word.",
    ),
    "openai": Preset("https://api.openai.com/v1", "gpt-5.6-terra", _NO_EFFORT, "max_completion_tokens"),
}
