"""Removing the characters that the database or a platform cannot take."""

import re

from yuanzhuo.core.messages import Attachment


def clean(text: str) -> str:
    return text.replace("\0", " ").strip()  # PostgreSQL stores no NUL


def safely_named(file: Attachment) -> Attachment:
    return Attachment(re.sub(r'[\x00-\x1f\x7f"/\\]', "_", file.name), file.data)
