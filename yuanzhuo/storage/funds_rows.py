"""A fund's record, apart from the SQL: the processes that read files import this alone."""

from typing import NamedTuple


class NewRecord(NamedTuple):
    code: str
    kind: str
    period: str
    month: int
    body: str


class Record(NamedTuple):
    id: int
    code: str
    kind: str
    period: str
    body: str
    source: str
    document: int | None
