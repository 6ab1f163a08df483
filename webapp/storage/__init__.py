"""All the SQL, a module per feature, and the migrations.

`open_database(folder)` returns a migrated `Database`; in a request, `current_database()` is it.
To change the schema, edit the tables and add the next numbered file to `migrations/versions`.
"""

from flask import Flask, current_app

from webapp.config import Settings
from webapp.storage.database import Database, Row, open_database

__all__ = ["Database", "Row", "current_database", "install", "open_database"]


def install(app: Flask, settings: Settings) -> None:
    database = app.extensions["database"] = open_database(settings.data, settings.database_url)
    database.is_serving = True


def current_database() -> Database:
    database: Database = current_app.extensions["database"]
    return database
