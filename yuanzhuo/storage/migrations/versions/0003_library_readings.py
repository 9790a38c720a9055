"""Which reader read a document, what it left out, and whether the document is whole."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("library_documents", sa.Column("reader", sa.Integer, nullable=False, server_default="0"))
    op.add_column("library_documents", sa.Column("notes", sa.Text, nullable=False, server_default="[]"))
    op.add_column("library_documents", sa.Column("unfinished_at", sa.Double))
    op.add_column("library_passages", sa.Column("ocr", sa.Boolean, nullable=False, server_default=sa.false()))
