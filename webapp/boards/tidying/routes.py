"""Tidying, and the library of users' own shapes. The owner's is stored; a guest sends theirs."""

from functools import lru_cache

import msgspec
from flask import Blueprint, Response, request

from algorithms.grammar import Library
from webapp.access import is_owner, owner_only, refuse_forgery
from webapp.boards.tidying.library import OwnShape, definition, library_of, symbol
from webapp.boards.tidying.proposals import TidyRequest, propose
from webapp.recognition.choices import Methods, model_store
from webapp.recognition.payloads import decoded
from webapp.serving.offload import offload
from webapp.storage import Database, current_database
from webapp.storage import library as stored

routes = Blueprint("tidying", __name__, url_prefix="/api")


class LibraryChange(msgspec.Struct):
    """Names a shape. To add one, it has examples, or the bytes of an XML file of that name."""

    name: str
    file: bytes | None = None
    examples: object = None
    library: list[OwnShape] = []


@routes.post("/tidy")
def tidy() -> Response:
    body, own = request.get_data(), _stored_library() if is_owner() else None
    store = model_store()

    def answer() -> bytes:
        tidy_request = decoded(body, TidyRequest)
        methods = Methods().choose(tidy_request.corners, tidy_request.primitives, store)
        return msgspec.json.encode(
            propose(tidy_request, own or library_of(tidy_request.library), methods)
        )

    return Response(offload(answer, slow=True), mimetype="application/json")


@routes.get("/library")
@owner_only
def entries() -> Response:
    return _json(_stored_entries(current_database()))


@routes.post("/library")
def add() -> Response:
    """Replies with the library as it now is. A shape replaces one of the same name."""
    if is_owner():
        refuse_forgery()
    addition = decoded(request.get_data(), LibraryChange)
    entry = _entry(addition)
    before = _stored_entries(current_database()) if is_owner() else addition.library
    name = next((old.name for old in before if old.name.lower() == entry.name.lower()), entry.name)
    entry = msgspec.structs.replace(entry, name=name)
    after = [*(old for old in before if old.name != name), entry]
    offload(lambda: library_of(after), slow=True)
    if is_owner():
        stored.put(current_database(), name, msgspec.json.encode(entry))
    return _json(after)


@routes.delete("/library")
def remove() -> Response:
    if is_owner():
        refuse_forgery()
    removal = decoded(request.get_data(), LibraryChange)
    before = _stored_entries(current_database()) if is_owner() else removal.library
    after = [old for old in before if old.name != removal.name]
    offload(lambda: library_of(after), slow=True)  # Another definition may be built of this one.
    if is_owner():
        stored.remove(current_database(), removal.name)
    return _json(after)


def _entry(addition: LibraryChange) -> OwnShape:
    if addition.file is not None:
        return definition(addition.file, addition.name[:200])
    fields = {"name": addition.name, "examples": addition.examples or []}
    return symbol(decoded(msgspec.json.encode(fields), OwnShape))


def _stored_library() -> Library:
    return _library_at(current_database(), stored.revisions(current_database()))


@lru_cache(maxsize=1)
def _library_at(database: Database, _revisions: tuple[str, ...]) -> Library:
    return library_of(_stored_entries(database))


def _stored_entries(database: Database) -> list[OwnShape]:
    return [decoded(body, OwnShape) for body in stored.bodies(database)]


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")
