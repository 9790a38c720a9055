"""Bringing a database to today's schema. Alembic is imported only when there is work for it."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from yuanzhuo.core.errors import UserError

MIGRATIONS = Path(__file__).parent / "migrations"
UPGRADE_LOCK = 0x5955414E


def revisions() -> list[str]:
    """Oldest first. A revision's file name starts with its id."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def is_current(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    stored = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if stored is not None and stored not in revisions():
        raise UserError(f"The database has format {stored}, from a newer Yuanzhuo: upgrade this one.")
    return bool(stored == revisions()[-1])


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Runs inside the caller's write transaction, so processes that start together take turns."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": UPGRADE_LOCK})
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
