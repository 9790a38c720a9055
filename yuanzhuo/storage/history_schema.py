"""Tables that follow the history: the terms by which it is searched, and its answers' charts.

The full-text index is derived from `history_terms.terms` by the database, as the library's is.
"""

from sqlalchemy import Column, Double, ForeignKey, Index, LargeBinary, Table, Text

from yuanzhuo.storage.schema import Serial, metadata

terms = Table(
    "history_terms",
    metadata,
    Column(
        "line", Serial, ForeignKey("history.id", ondelete="CASCADE"), primary_key=True, autoincrement=False
    ),
    Column("chat", Text, nullable=False),
    Column("terms", Text, nullable=False),
    Index("history_terms_by_chat", "chat", "line"),
)

charts = Table(
    "charts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat", Text, nullable=False),
    Column("member", Text, nullable=False),
    Column("origin", Text, nullable=False),  # the message that was answered
    Column("agent", Text, nullable=False),
    Column("at", Double, nullable=False),  # the same as its line's
    Column("data", LargeBinary, nullable=False),
    Index("charts_by_chat", "chat", "id"),
)
