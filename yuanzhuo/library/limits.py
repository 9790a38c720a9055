"""What a file may cost us, and the refusal for each way that it can be unusable."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence

from yuanzhuo.core.errors import UserError

MEGABYTE = 1 << 20
MAX_FILE_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 400 * MEGABYTE
MAX_XML_BYTES = 100 * MEGABYTE  # parsed XML takes several times its size in memory
MAX_ARCHIVE_MEMBERS = 20_000
MAX_PAGES = 3_000
MAX_CHARACTERS = 5_000_000
MAX_CELLS = 2_000_000
MAX_PIXELS = 80_000_000
OCR_SECONDS = 80
MAX_PASSAGES = 50_000
MAX_CHAT_DOCUMENTS = 500
MAX_CHAT_PASSAGES = 50_000
READ_SECONDS = 120
READ_MEMORY_BYTES = 2048 * MEGABYTE

ZIP_MAGIC = b"PK\x03\x04"
OLE_MAGIC = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # .doc, .xls, .ppt, and any Office file with a password
_NEVER_READ = re.compile(r"/(?:media|embeddings)/[^/]*(?<!\.xml)$")  # so damage there costs nothing


def empty(name: str) -> UserError:
    return UserError(f"{name} 是空的，没有可读的内容。", f"{name} is empty: there is nothing to read.")


def corrupt(name: str) -> UserError:
    return UserError(
        f"{name} 已损坏，或内容与扩展名不符。请重新导出后再试。",
        f"{name} is corrupt, or is not what its extension says. Export it again and retry.",
    )


def encrypted(name: str) -> UserError:
    return UserError(
        f"{name} 已加密。请去掉密码另存一份后再试。",
        f"{name} is encrypted. Save a copy without the password and retry.",
    )


def too_large(name: str, zh: str, en: str) -> UserError:
    return UserError(
        f"{name} 太大：超过 {zh}的上限。请拆分后再试。",
        f"{name} is too large: the limit is {en}. Split it and retry.",
    )


def check_size(name: str, size: int) -> None:
    if not size:
        raise empty(name)
    if size > MAX_FILE_BYTES:
        megabytes = MAX_FILE_BYTES // MEGABYTE
        raise too_large(name, f"{megabytes} MB ", f"{megabytes} MB")


def check_characters(name: str, count: int) -> None:
    if count > MAX_CHARACTERS:
        raise too_large(name, f"{MAX_CHARACTERS:,} 字", f"{MAX_CHARACTERS:,} characters")


def check_cells(name: str, count: int) -> None:
    if count > MAX_CELLS:
        raise too_large(name, f"{MAX_CELLS:,} 个单元格（行数×列数）", f"{MAX_CELLS:,} cells (rows × columns)")


def check_room(name: str, held: Sequence[int], passages: int) -> None:
    """`held` is the number of passages in each of a chat's uploads."""
    if len(held) >= MAX_CHAT_DOCUMENTS or sum(held) + passages > MAX_CHAT_PASSAGES:
        raise UserError(
            f"{name} 没有加入：每个会话的资料上限是 {MAX_CHAT_DOCUMENTS} 份、共 {MAX_CHAT_PASSAGES:,} 段，"
            f"这里已有 {len(held)} 份、{sum(held):,} 段。请先用 /library remove 删除不再需要的文件。",
            f"{name} was not added: a chat's limit is {MAX_CHAT_DOCUMENTS} files and {MAX_CHAT_PASSAGES:,} "
            f"passages, and this one has {len(held)} and {sum(held):,}. Make room with /library remove.",
        )


def check_password(name: str, data: bytes) -> None:
    """Office wraps a password-protected .docx, .xlsx or .pptx in the old container."""
    if data.startswith(OLE_MAGIC) and "EncryptedPackage".encode("utf-16-le") in data:
        raise encrypted(name)


def open_archive(name: str, data: bytes) -> zipfile.ZipFile:
    """An Office file's archive, once it is known to be whole and to unpack to a sane size."""
    check_password(name, data)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = archive.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise encrypted(name)
        xml_bytes = sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels")))
        if (
            len(members) > MAX_ARCHIVE_MEMBERS
            or xml_bytes > MAX_XML_BYTES
            or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES
        ):
            raise UserError(
                f"{name} 解压后太大，像是压缩炸弹，已拒绝。",
                f"{name} unpacks to far too much, as an archive bomb does, and was refused.",
            )
        # Declared sizes can lie. Unpacking stops at them, and the checksum then fails.
        usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if any(member.compress_type not in usual for member in members):
            raise corrupt(name)
        for member in members:
            if not _NEVER_READ.search(member.filename):
                with archive.open(member) as stream:
                    while stream.read(MEGABYTE):
                        pass
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise corrupt(name) from error
    return archive
