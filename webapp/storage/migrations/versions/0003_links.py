"""The links that let guests watch a board, or draw on it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    board = sa.ForeignKey("boards.id", ondelete="CASCADE")
    op.create_table(
        "board_links",
        sa.Column("board_id", sa.String(32), board, primary_key=True),
        sa.Column("role", sa.String(16), primary_key=True),
        sa.Column("secret", sa.String(64), nullable=False),
        sa.UniqueConstraint("secret", name="board_links_secret"),
    )
