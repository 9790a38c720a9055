"""What was read from funds' filings and from tables of prices."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from yuanzhuo.storage.library_schema import documents
from yuanzhuo.storage.schema import Serial, metadata

# A record is its document's: it is seen by the same chats, moves with it, and goes when it is removed.
fund_records = Table(
    "fund_records",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("document", BigInteger, ForeignKey(documents.c.id, ondelete="CASCADE")),  # null: fetched, for all
    Column("source", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("period", Text, nullable=False),
    Column("month", Integer, nullable=False),  # the period's last, counted from the year 0
    Column("body", Text, nullable=False),
    Index("fund_records_by_fund", "kind", "code", "month", "document"),
    Index("fund_records_by_document", "document"),
)
