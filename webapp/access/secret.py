"""The owner's secret, from which every other key of the server is derived."""

import hmac
import secrets
from pathlib import Path

from algorithms.errors import InputError
from webapp.config import Settings
from webapp.storage import Database, owner
from webapp.storage.folder import kept_text

SECRET_FILE = "owner.secret"
SHORTEST_SECRET = 32


def owner_secret(settings: Settings, database: Database) -> str:
    if settings.secret is not None:
        if len(settings.secret) < SHORTEST_SECRET:
            message = f"STROKEWISE_SECRET needs at least {SHORTEST_SECRET} characters"
            raise InputError("invalid_setting", message)
        return settings.secret
    if database.is_sqlite:
        return _kept_secret(settings.data)
    # Processes on several machines share their database, but no folder.
    return owner.shared_secret(database, _new_secret)


def derived(secret: str, purpose: str) -> str:
    return hmac.digest(secret.encode(), purpose.encode(), "sha256").hex()


def _kept_secret(folder: Path) -> str:
    secret = kept_text(folder, SECRET_FILE, _new_secret)
    if len(secret) < SHORTEST_SECRET:
        message = f"{folder / SECRET_FILE} is too short to be safe; delete it to get a new one"
        raise InputError("cannot_store", message)
    return secret


def _new_secret() -> str:
    return secrets.token_urlsafe(32)
