"""Today's tables. A change here needs a revision in `migrations/versions`; times are Unix seconds.

Whatever belongs to a chat has a column named `chat`, which is how a chat is moved as a whole.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

# SQLite numbers rows only through a column typed exactly INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")

chats = Table(
    "chats",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("allowed", Boolean),  # by /allow or /deny; null leaves it to the settings
    Column("former", Text),  # the id that it had before it became a supergroup
    Column("config", Text),
    Column("activity", Text),
    Column("title", Text),  # a group's name, as its last message gave it
)

inbox = Table(
    "inbox",
    metadata,
    Column("seq", Serial, primary_key=True),
    Column("source", Text, nullable=False, unique=True),
    Column("chat", Text, nullable=False),
    Column("payload", LargeBinary),  # null once handled; the row stays a while to refuse a repeat
    Column("at", Double, nullable=False),
    # Its revision makes it partial on PostgreSQL too. Saying so here would import that dialect at each start.
    Index("inbox_pending", "chat", "seq", sqlite_where=text("payload IS NOT NULL")),
    sqlite_autoincrement=True,
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Column("parts_sent", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Index("outbox_by_chat", "chat", "id"),
    sqlite_autoincrement=True,
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat", Text, nullable=False),
    Column("message_id", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("agent", Text),
    Column("tag", Text, nullable=False),
    Column("at", Double, nullable=False),
    Index("deliveries_by_message", "chat", "message_id"),
)

history = Table(
    "history",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat", Text, nullable=False),
    Column("topic", Text, nullable=False),
    Column("message_id", Text, nullable=False),
    Column("member", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("username", Text, nullable=False),
    Column("agent", Text),
    Column("text", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("in_prompts", Boolean, nullable=False),
    Column("at", Double, nullable=False),
    Index("history_by_topic", "chat", "topic", "id"),
)

records = Table(
    "records",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("value", Text, nullable=False),
    Column("member", Text),  # set where the record quotes this member's message, and goes when that does
    Column("at", Double, nullable=False),
    Column("origin", Text),  # with `member`, that message's id
    Index("records_by_key", "chat", "kind", "key", unique=True),
    Index("records_in_order", "chat", "kind", "id"),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat", Text, nullable=False),
    Column("topic", Text, nullable=False),
    Column("member", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("uploads_by_chat", "chat", "id"),
)

timers = Table(
    "timers",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("due", Double, nullable=False),
)
