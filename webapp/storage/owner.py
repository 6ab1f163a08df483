"""What the database knows of the owner: their paired devices, and perhaps their secret."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from webapp.storage.database import Database
from webapp.storage.tables import metadata, now

devices = sa.Table(
    "devices",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),  # a hash of its pairing code
    sa.Column("name", sa.String(64), nullable=False),
    sa.Column("offered_at", sa.BigInteger, nullable=False),
    sa.Column("paired_at", sa.BigInteger),  # Without this, the row is an open offer.
)
server_secrets = sa.Table(
    "server_secrets",
    metadata,
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
_OFFER = devices.c.paired_at.is_(None)


class Device(NamedTuple):
    id: str
    name: str
    offered_at: int
    paired_at: int


def shared_secret(database: Database, make: Callable[[], str]) -> str:
    """Of several processes that start at once, the first to insert one wins."""
    with suppress(IntegrityError), database.write() as connection:
        if connection.scalar(sa.select(server_secrets.c.name).filter_by(name="owner")) is None:
            connection.execute(server_secrets.insert().values(name="owner", value=make()))
    with database.read() as connection:
        return str(connection.scalar(sa.select(server_secrets.c.value).filter_by(name="owner")))


def offer(database: Database, device_id: str) -> None:
    """A new offer ends any earlier one."""
    with database.write() as connection:
        connection.execute(devices.delete().where(_OFFER))
        connection.execute(devices.insert().values(id=device_id, name="", offered_at=now()))


def accept(database: Database, device_id: str, name: str, *, offered_since: int) -> bool:
    """True for the first to take up a recent offer."""
    offered = (devices.c.id == device_id) & _OFFER & (devices.c.offered_at >= offered_since)
    return database.change(devices.update().where(offered).values(name=name, paired_at=now())) == 1


def paired(database: Database) -> list[Device]:
    """Newest first."""
    query = devices.select().where(~_OFFER).order_by(devices.c.paired_at.desc())
    return [Device(*row) for row in database.rows(query)]


def forget(database: Database, device_id: str) -> None:
    database.change(devices.delete().where(devices.c.id == device_id))
