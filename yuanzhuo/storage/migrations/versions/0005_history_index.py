"""The history's full-text index, answers' charts, and the message that a record came from.

Stored messages are indexed later, by the first search or the hourly chore, so the upgrade takes no time.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")

_INDEX = {
    "sqlite": (
        """CREATE VIRTUAL TABLE history_index USING fts5(terms, content=history_terms, content_rowid=line,
           tokenize=ascii, detail=none, columnsize=0)""",
        """CREATE TRIGGER history_index_add AFTER INSERT ON history_terms BEGIN
           INSERT INTO history_index(rowid, terms) VALUES (new.line, new.terms); END""",
        """CREATE TRIGGER history_index_remove AFTER DELETE ON history_terms BEGIN
           INSERT INTO history_index(history_index, rowid, terms) VALUES ('delete', old.line, old.terms);
           END""",
    ),
    "postgresql": (
        """ALTER TABLE history_terms ADD COLUMN lexemes tsvector
           GENERATED ALWAYS AS (array_to_tsvector(string_to_array(terms, ' '))) STORED""",
        # Every search would read the whole list of pending entries.
        "CREATE INDEX history_index ON history_terms USING gin (lexemes) WITH (gin_pending_list_limit = 512)",
    ),
}


def upgrade() -> None:
    of_line = sa.ForeignKey("history.id", ondelete="CASCADE")
    op.create_table(
        "history_terms",
        sa.Column("line", _SERIAL, of_line, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("chat", "terms")),
    )
    op.create_index("history_terms_by_chat", "history_terms", ["chat", "line"])
    for statement in _INDEX[op.get_bind().dialect.name]:
        op.execute(statement)
    op.create_table(
        "charts",
        sa.Column("id", _SERIAL, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("chat", "member", "origin", "agent")),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_index("charts_by_chat", "charts", ["chat", "id"])
    op.add_column("records", sa.Column("origin", sa.Text))
