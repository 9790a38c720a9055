"""`yuanzhuo backup`, `restore` and `move-to-postgres`."""

import asyncio
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from yuanzhuo.core.errors import UserError

commands = typer.Typer()


def _dated(name: str) -> str:
    return f"{name}-{datetime.now():%Y%m%d-%H%M%S}.zip"


@commands.command()
def backup(
    target: Annotated[Path, typer.Argument(help="A file, or a folder for a dated file.")] = Path(),
) -> None:
    """Save everything stored to one file. The bot may be running."""
    asyncio.run(_backup(target / _dated("yuanzhuo") if target.is_dir() else target))


async def _backup(target: Path) -> None:
    from yuanzhuo.app import open_storage
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.storage.backup import write_backup

    settings = load_settings()
    if not settings.database_url:
        _require_sqlite(settings.data_dir)
    async with open_storage(settings) as database:
        rows = await write_backup(database, settings.data_dir, target)
    print(f"Saved {rows:,} rows to {target}")


def _require_sqlite(data_dir: Path) -> None:
    from yuanzhuo.storage.database import SQLITE_FILE

    if not (data_dir / SQLITE_FILE).is_file():
        raise UserError(f"Nothing is stored in {data_dir}: check YUANZHUO_DATA_DIR.")


@commands.command()
def restore(
    backup: Annotated[Path, typer.Argument(help="A file made by yuanzhuo backup.")],
    force: Annotated[bool, typer.Option("--force", help="Replace what is stored, after saving it.")] = False,
) -> None:
    """Bring a backup back. Stop the bot first."""
    asyncio.run(_restore(backup, force))


async def _restore(backup: Path, force: bool) -> None:
    from yuanzhuo.app import open_storage
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.storage.backup import (
        require_backup,
        rescue_waiting,
        restore_backup,
        set_aside_if_damaged,
        write_backup,
    )
    from yuanzhuo.storage.copying import holds_data
    from yuanzhuo.storage.instance import sole_instance

    settings = load_settings()
    data_dir = settings.data_dir
    require_backup(backup)
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot use {data_dir} ({error.strerror}): check YUANZHUO_DATA_DIR.") from None
    if damaged := not settings.database_url and set_aside_if_damaged(data_dir):
        print(f"The database was damaged, and is now in {damaged}")
    async with open_storage(settings) as database, sole_instance(database, data_dir):
        if await holds_data(database):
            if not force:
                raise UserError("The database is not empty: add --force to save it and then replace it.")
            await write_backup(database, data_dir, saved := data_dir / _dated("before-restore"))
            print(f"Saved what was stored to {saved}")
        rows = await restore_backup(backup, database, data_dir)
        if damaged and (waiting := await rescue_waiting(damaged, database)):
            print(f"Took over {waiting:,} updates that were waiting in the damaged database")
    print(f"Restored {rows:,} rows from {backup}")


@commands.command("move-to-postgres")
def move_to_postgres(
    url: Annotated[str | None, typer.Argument(help="Default: YUANZHUO_DATABASE_URL.")] = None,
) -> None:
    """Copy the SQLite installation into an empty PostgreSQL database. Stop the bot first."""
    asyncio.run(_move(url))


async def _move(url: str | None) -> None:
    from yuanzhuo.app import open_storage
    from yuanzhuo.config.settings import load_settings
    from yuanzhuo.storage.copying import copy, holds_data
    from yuanzhuo.storage.database import open_database
    from yuanzhuo.storage.instance import sole_instance

    settings = load_settings(database_url=url)
    if not settings.database_url:
        raise UserError("Say where to: set YUANZHUO_DATABASE_URL, or give a postgresql:// address.")
    _require_sqlite(settings.data_dir)
    async with (
        open_database(settings.data_dir) as source,
        sole_instance(source, settings.data_dir),
        open_storage(settings) as target,
        sole_instance(target, settings.data_dir),
    ):
        if await holds_data(target):
            raise UserError("The PostgreSQL database already holds a Yuanzhuo: use an empty one.")
        rows = await copy(source, target)
    print(f"Copied {rows:,} rows. Start with YUANZHUO_DATABASE_URL set; the SQLite file is left as it was.")
