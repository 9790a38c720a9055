"""Logs on standard error, one JSON object a line, with every secret blanked."""

import json
import logging
import re
from collections.abc import Sequence
from datetime import UTC, datetime

_SHORT = 6
_STANDARD = {*logging.makeLogRecord({}).__dict__, "message", "asctime"}
# These log whole URLs and payloads, and with them tokens and members' words.
_TALKATIVE = (
    "httpx",
    "httpx2",
    "httpcore",
    "httpcore2",
    "filelock",
    "openai",
    "aiosqlite",
    "alembic",
    "aiohttp.access",
    "jieba",
)


def blanked(text: str, secrets: Sequence[str]) -> str:
    for secret in secrets:
        # A local model's key is often "x" or "1", which must not eat the words around it.
        pattern = re.escape(secret) if len(secret) >= _SHORT else rf"(?<!\w){re.escape(secret)}(?!\w)"
        text = re.sub(pattern, "***", text, flags=re.ASCII)
    return text


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Sequence[str], *, structured: bool) -> None:
        super().__init__("%(levelname)s: %(message)s")
        self._secrets = secrets
        self._structured = structured

    def format(self, record: logging.LogRecord) -> str:
        if not self._structured:
            return blanked(super().format(record), self._secrets)
        fields = {name: value for name, value in record.__dict__.items() if name not in _STANDARD}
        head = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
        }
        entry = {
            "message": record.getMessage(),
            **fields,
            **({"exception": self.formatException(record.exc_info)} if record.exc_info else {}),
        }
        clean = {
            k: v if isinstance(v, int | float) else blanked(str(v), self._secrets) for k, v in entry.items()
        }
        return json.dumps(head | clean, ensure_ascii=False)


def configure(secrets: Sequence[str], *, level: str = "INFO", structured: bool = True) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets, structured=structured))
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)
