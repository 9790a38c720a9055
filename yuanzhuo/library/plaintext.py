"""Bytes to text."""

from yuanzhuo.core.errors import UserError


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, GBK or UTF-16, with `\\n` for every line end."""
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, the library reads short GBK files as Korean.
    # Tables and code look like noise to it, so no amount of noise rules an encoding out.
    match = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=10.0).best()
    text = "\0" if match is None else str(match)
    if "\0" in text:
        raise UserError(
            "这不是 UTF-8、GBK 或 UTF-16 编码的文本文件，请另存为 UTF-8 后再试。",
            "This is not text in UTF-8, GBK or UTF-16. Save it as UTF-8 and try again.",
        )
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
