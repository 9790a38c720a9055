"""Telling a fault of the database from a fault of the work, and naming its remedy."""

import sqlite3

from sqlalchemy import exc

DAMAGED = "The database is damaged: stop the bot, and restore a backup with yuanzhuo restore."
GONE = "The database file was moved or deleted: stop the bot, and put it back or run yuanzhuo restore."
_FULL = "The disk is full: free some space."
_READ_ONLY = "The database is read-only: make it writable."
_SQLITE = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "The disk is full or failing: free some space, or replace it.",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_BUSY: "The database is locked: end the program that holds it.",
    sqlite3.SQLITE_CANTOPEN: "Check that the folder is writable, and that the disk is not full.",
}
_POSTGRES = {
    "XX001": DAMAGED,
    "XX002": DAMAGED,
    "53100": _FULL,
    "25006": _READ_ONLY,
    "42501": "Give the user in YUANZHUO_DATABASE_URL its rights on the tables.",
}


class StorageUnavailableError(Exception):
    """A full disk, damage, a lock or a lost server. Nothing was stored, and the work can be tried again."""

    def __init__(self, cause: str = "", remedy: str = "", *, lasting: bool = False) -> None:
        super().__init__(f"{cause}. {remedy}" if remedy else cause)
        self.cause = cause
        self.remedy = remedy
        self.lasting = lasting  # the SQLite file is damaged, and waiting will not mend it


def as_outage(error: exc.SQLAlchemyError) -> StorageUnavailableError | None:
    """None if the statement or its values are to blame."""
    original = getattr(error, "orig", None) or error
    code = getattr(original, "sqlite_errorcode", 0)
    remedy = _SQLITE.get(code & 0xFF) or _POSTGRES.get(getattr(original, "sqlstate", ""), "")
    if not (remedy or isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError)):
        return None
    cause = str(original).strip().partition("\n")[0] or type(error).__name__
    return StorageUnavailableError(
        cause, remedy, lasting=code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    )
