"""What a provider's status, words and finish reasons mean."""

import re

from yuanzhuo.core.language import Text
from yuanzhuo.llm.model import Failure, ModelError

_FILTERED = re.compile(
    r"content exists risk|data_?inspection_?failed|content_?filter|content_policy|high risk|'1301'|: 1301\b",
    re.I,
)
# DashScope and Gemini word a per-minute limit as OpenAI words an empty account. Only their links differ.
_RATE = re.compile(r"token-limit|rate-limit|allocated quota|throttling", re.I)
_BALANCE = re.compile(
    r"insufficient.{0,9}(?:balance|quota|credit|fund)|'1113'|: 1113\b"
    r"|余额|欠费|arrearage|exceeded_current_quota|freetieronly",
    re.I,
)
_TOO_LONG = re.compile(
    r"context[ _](?:length|window|size)|range of input length|model token limit|maximum model length"
    r"|(?:prompt|input)\b.{0,40}(?:too long|exceeds)|too many tokens|'1261'|超长",
    re.I,
)
# DeepSeek, GLM and Gemini say these with a 400.
_NO_SUCH_MODEL = re.compile(r"model not exist|model_not_found|模型不存在", re.I)
_WRONG_KEY = re.compile(r"api.key (?:is )?not valid|(?:invalid|incorrect).api.key", re.I)
_WHOLE = ("stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence", "tool_use")
_AT_LIMIT = ("length", "max_tokens")
_CENSORED = ("content_filter", "sensitive", "safety", "recitation", "prohibited_content", "refusal")


def _refusal(zh: str, en: str) -> Text:
    return Text(f"模型服务拒绝了请求：{zh}", f"The provider refused the request: {en}")


NO_BALANCE = _refusal(
    "账户余额或额度已用完，请部署者充值。", "the account is empty. The host should top it up."
)
WRONG_KEY = _refusal(
    "密钥无效，请部署者检查（yuanzhuo doctor）。",
    "the key is not valid. The host should run yuanzhuo doctor.",
)
NO_SUCH_MODEL = _refusal(
    "模型名或地址不对，请部署者检查（yuanzhuo doctor）。",
    "the model's name or address is wrong. The host should run yuanzhuo doctor.",
)
UNREACHABLE = Text(
    "连不上模型服务。请稍后重试，或请部署者检查地址和网络（yuanzhuo doctor）。",
    "The provider cannot be reached. Retry shortly, or have the host check the address and the network "
    "(yuanzhuo doctor).",
)
ALL_REASONING = Text(
    "模型还没写完就到了长度上限。请把问题拆小，或请部署者调高 YUANZHUO_LLM__MAX_TOKENS。",
    "The model reached its length limit before it had answered. Ask for less, or have the host raise "
    "YUANZHUO_LLM__MAX_TOKENS.",
)
ENDLESS = Text(
    "模型的输出长得不正常，已中止，请重试。",
    "The model's output was abnormally long and was stopped. Please retry.",
)


class ProviderError(ModelError):
    """A failed request. The provider's words are for the log and for deciding what to try next."""

    def __init__(self, status: int | None, said: str, retry_after: float | None = None) -> None:
        failure, notice = _classify(status, said)
        super().__init__(failure, notice=notice)
        self.said = said
        self.retry_after = retry_after


def _classify(status: int | None, said: str) -> tuple[Failure, Text | None]:
    if _FILTERED.search(said):
        return Failure.FILTERED, None
    if status in (429, None) and _RATE.search(said):
        return Failure.THROTTLED, None
    if status == 402 or _BALANCE.search(said):
        return Failure.REJECTED, NO_BALANCE
    if status == 429:
        return Failure.THROTTLED, None
    if status == 413 or _TOO_LONG.search(said):
        return Failure.TOO_LONG, None
    if status is None or status in (408, 409) or status >= 500:
        return Failure.UNAVAILABLE, None
    if status == 401 or _WRONG_KEY.search(said):
        return Failure.REJECTED, WRONG_KEY
    return Failure.REJECTED, NO_SUCH_MODEL if status == 404 or _NO_SUCH_MODEL.search(said) else None


def is_truncated(finish: str | None) -> bool:
    """Whether the answer stopped at the length limit. Raises ModelError for any other that is not whole."""
    reason = (finish or "").lower()
    if reason in _WHOLE or reason in _AT_LIMIT:
        return reason in _AT_LIMIT
    if reason.startswith(_CENSORED):
        raise ModelError(Failure.FILTERED)
    raise ModelError(Failure.TOO_LONG if _TOO_LONG.search(reason) else Failure.INTERRUPTED)
