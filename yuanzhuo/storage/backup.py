"""A backup is a zip of one SQLite file and the host's own profiles, whichever database it came from."""

import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path, PurePosixPath

from yuanzhuo.core.errors import UserError
from yuanzhuo.storage import inbox
from yuanzhuo.storage.copying import copy
from yuanzhuo.storage.database import SQLITE_FILE, Database, is_emptied, open_database
from yuanzhuo.storage.instance import sole_use_of

AGENTS = "agents"


def _pack(snapshot: Path, profiles: Path, target: Path) -> None:
    packed = snapshot.with_suffix(".zip")
    packed.touch(mode=0o600)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(snapshot, SQLITE_FILE)
        for path in profiles.glob("*.y*ml"):
            archive.write(path, f"{AGENTS}/{path.name}")
    packed.replace(target)


def _may_replace(path: Path) -> bool:
    if not (path.exists() and path.stat().st_size):
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return SQLITE_FILE in archive.namelist()
    except zipfile.BadZipFile:
        return False


def require_backup(path: Path) -> None:
    """Asked first, so that a mistyped name moves and saves nothing."""
    with _reading(path) as archive:
        archive.getinfo(SQLITE_FILE)


async def write_backup(database: Database, data_dir: Path, target: Path) -> int:
    """Safe while the bot runs. `target` appears whole or not at all."""
    try:
        if not _may_replace(target):
            raise UserError(f"{target} exists and is no backup: choose another name.")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".yuanzhuo-") as scratch:
            async with open_database(Path(scratch)) as snapshot:
                rows = await copy(database, snapshot)
            _pack(Path(scratch, SQLITE_FILE), data_dir / AGENTS, target)
    except OSError as error:
        raise UserError(f"Cannot write {target}: {error.strerror}.") from None
    return rows


def set_aside_if_damaged(data_dir: Path) -> Path | None:
    """A SQLite file that cannot be read is what a restore is often for. It is moved, never deleted."""
    with sole_use_of(data_dir):
        try:
            emptied = is_emptied(data_dir / SQLITE_FILE)
            if not (data_dir / SQLITE_FILE).exists():
                return None
            with closing(sqlite3.connect(data_dir / SQLITE_FILE)) as connection:
                if not emptied and connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                    return None
        except sqlite3.OperationalError:  # locked, not damaged
            return None
        except sqlite3.DatabaseError:
            pass
        aside = Path(tempfile.mkdtemp(dir=data_dir, prefix="damaged-"))
        for path in data_dir.glob(f"{SQLITE_FILE}*"):
            path.rename(aside / path.name)
        return aside


async def rescue_waiting(aside: Path, database: Database) -> int:
    """Updates that a damaged database had acknowledged and not yet handled, as far as they can be read."""
    rows = []
    with suppress(sqlite3.Error), closing(sqlite3.connect(aside / SQLITE_FILE)) as connection:
        for row in connection.execute(
            "SELECT source, chat, payload FROM inbox WHERE payload NOT NULL ORDER BY seq"
        ):
            rows.append(inbox.Arrival(*row))
    await inbox.add(database, rows, time.time())
    return len(rows)


def _unpack(backup: Path, scratch: Path) -> None:
    with _reading(backup) as archive:
        profiles = [name for name in archive.namelist() if PurePosixPath(name).parent.name == AGENTS]
        archive.extractall(scratch, [SQLITE_FILE, *profiles])


@contextmanager
def _reading(backup: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(backup) as archive:
            yield archive
    except OSError as error:
        raise UserError(f"Cannot read {backup}: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError):
        raise UserError(f"{backup} is damaged, or was not made by yuanzhuo backup.") from None


@asynccontextmanager
async def _opened(backup: Path, data_dir: Path) -> AsyncIterator[tuple[Database, Path]]:
    with tempfile.TemporaryDirectory(dir=data_dir, prefix=".restoring-") as scratch:
        _unpack(backup, Path(scratch))
        # Opening it brings an older release's backup up to today's schema.
        async with open_database(Path(scratch)) as snapshot:
            yield snapshot, Path(scratch, AGENTS)


async def restore_backup(backup: Path, database: Database, data_dir: Path) -> int:
    async with _opened(backup, data_dir) as (snapshot, profiles):
        rows = await copy(snapshot, database)
        if profiles.is_dir():
            shutil.copytree(profiles, data_dir / AGENTS, dirs_exist_ok=True)
    return rows
