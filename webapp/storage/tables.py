"""The schema as the code sees it. A test holds it equal to what the migrations build.

Times are milliseconds since 1970, in UTC.
"""

import time

import sqlalchemy as sa

metadata = sa.MetaData()

boards = sa.Table(
    "boards",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("changed_at", sa.BigInteger, nullable=False),
    sa.Column("deleted_at", sa.BigInteger),
    sa.Column("head", sa.Integer, nullable=False),  # the `seq` of its last change
    sa.Column("size", sa.BigInteger, nullable=False),  # of all its changes, in bytes
    sa.Column("thumbnail", sa.Text),
)

board_changes = sa.Table(
    "board_changes",
    metadata,
    sa.Column("board_id", sa.ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("id", sa.String(64), nullable=False),
    sa.Column("author", sa.String(64), nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),  # JSON
    sa.UniqueConstraint("board_id", "id", name="board_changes_once"),
)

board_links = sa.Table(
    "board_links",
    metadata,
    sa.Column("board_id", sa.ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("role", sa.String(16), primary_key=True),
    sa.Column("secret", sa.String(64), nullable=False),
    sa.UniqueConstraint("secret", name="board_links_secret"),
)

library_entries = sa.Table(
    "library_entries",
    metadata,
    sa.Column("name", sa.String(64), primary_key=True),
    sa.Column("revision", sa.String(32), nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),  # JSON
)


def now() -> int:
    return time.time_ns() // 1_000_000
