"""What is read from funds' filings and from tables of prices."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "fund_records",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("document", sa.BigInteger, sa.ForeignKey("library_documents.id", ondelete="CASCADE")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("source", "code", "kind", "period")),
        sa.Column("month", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("fund_records_by_fund", "fund_records", ["kind", "code", "month", "document"])
    op.create_index("fund_records_by_document", "fund_records", ["document"])
