"""The library's tables.

The full-text index is not among them: the database derives it from `library_passages.terms` (FTS5 with
triggers on SQLite, a generated tsvector on PostgreSQL), so copying these rows is all that a move needs.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
)

from yuanzhuo.storage.schema import Serial, metadata

# A passage's id is its document's id followed by these bits of position. So the index alone, with no
# join, can tell whose a match is.
POSITION_BITS = 20

documents = Table(
    "library_documents",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat", Text),  # null: shared by all chats
    Column("digest", Text, nullable=False),
    Column("file", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("shipped", Boolean, nullable=False),
    Column("pages", Integer),
    Column("passages", Integer, nullable=False),
    Column("embedded_by", Text),  # the model that has a vector for every passage
    Column("outline", Text, nullable=False),
    Column("reader", Integer, nullable=False, server_default="0"),  # rises when reading improves
    Column("notes", Text, nullable=False, server_default="[]"),  # what was left unread
    Column("unfinished_at", Double),  # while it is being added or removed, and nobody sees it
    Index("library_documents_by_chat", "chat", "digest"),
    sqlite_autoincrement=True,
)

passages = Table(
    "library_passages",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("document", BigInteger, ForeignKey("library_documents.id", ondelete="CASCADE"), nullable=False),
    Column("page", Integer),
    Column("article", Text),
    Column("annex", Text),
    Column("headings", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("words", Text, nullable=False),  # the text, in the form that is compared
    Column("context", Text, nullable=False),  # the title and headings, likewise
    Column("terms", Text, nullable=False),  # what the index holds for both, with spaces between
    Column("ocr", Boolean, nullable=False, server_default=false()),
    Index("library_passages_by_document", "document"),
)

vectors = Table(
    "library_vectors",
    metadata,
    Column(
        "passage",
        Serial,
        ForeignKey("library_passages.id", ondelete="CASCADE"),
        primary_key=True,
        autoincrement=False,
    ),
    Column("model", Text, nullable=False),
    Column("vector", LargeBinary, nullable=False),
)
