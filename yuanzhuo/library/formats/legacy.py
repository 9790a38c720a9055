""".doc and .ppt, which only an office suite can read."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from yuanzhuo.core.errors import UserError
from yuanzhuo.library import limits

_MAC_PROGRAM = "/Applications/LibreOffice.app/Contents/MacOS/soffice"
_MAIN_STREAM = {".docx": "WordDocument", ".pptx": "PowerPoint Document"}
_FORMAT = {".docx": "MS Word 97", ".pptx": "MS PowerPoint 97"}
_TARGET = {".docx": "docx:MS Word 2007 XML", ".pptx": "pptx"}
# RTF and web pages also go by the name .doc.
_SAVED_AS_DOC = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:\{\\rtf|<[!?a-z]|mime-version)", re.IGNORECASE)
_SECONDS = limits.READ_SECONDS * 0.75


def modernise(name: str, data: bytes, suffix: str) -> bytes:
    """The same file as `suffix`: .docx or .pptx."""
    if not _is_old_office(data, suffix):
        raise limits.corrupt(name)
    program = next(filter(None, map(shutil.which, ("soffice", "libreoffice", _MAC_PROGRAM))), None)
    if program is None:
        raise UserError(
            f"{name} 是旧版 Office 格式，而这里没有安装 LibreOffice。"
            f"请在 Office 或 WPS 中用“文件 → 另存为”存成 {suffix} 后再试。",
            f"{name} is in the old Office format, and LibreOffice is not installed here. "
            f"Save it as {suffix} (File → Save As) and retry.",
        )
    with tempfile.TemporaryDirectory(prefix="yuanzhuo-") as temporary:
        folder = Path(temporary)
        source = folder / f"document{suffix.removesuffix('x')}"
        source.write_bytes(data)
        # A profile of its own lets conversions run side by side, and beside an open LibreOffice.
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        # Naming the format keeps a damaged file from being read as plain text too.
        strictly = [f"--infilter={_FORMAT[suffix]}"] if data.startswith(limits.OLE_MAGIC) else []
        target = ["--convert-to", _TARGET[suffix], "--outdir", temporary]
        _run([program, profile, "--headless", *strictly, *target, str(source)])
        converted = source.with_suffix(suffix)
        if not converted.exists():
            raise UserError(
                f"LibreOffice 无法转换 {name}，它可能已加密或已损坏。请另存为不带密码的 {suffix} 后再试。",
                f"LibreOffice could not convert {name}: it may be encrypted or corrupt. "
                f"Save it as {suffix} without a password and retry.",
            )
        return converted.read_bytes()


def _is_old_office(data: bytes, suffix: str) -> bool:
    """LibreOffice reads whatever it does not recognise as plain text, and calls that a success."""
    if data.startswith(limits.OLE_MAGIC):
        return _MAIN_STREAM[suffix].encode("utf-16-le") in data
    return suffix == ".docx" and bool(_SAVED_AS_DOC.match(data))


def _run(command: list[str]) -> None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as child:
        try:
            child.wait(_SECONDS)
        except subprocess.TimeoutExpired:
            with contextlib.suppress(AttributeError, ProcessLookupError):  # Windows has no process groups
                os.killpg(child.pid, signal.SIGKILL)  # `soffice` is a launcher, whose child does the work
            child.kill()
