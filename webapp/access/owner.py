"""The owner is whoever has opened the link that holds the data folder's secret."""

import hmac
import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from flask import Flask, abort, redirect, request, session
from flask_wtf.csrf import generate_csrf, validate_csrf
from werkzeug import Response
from wtforms import ValidationError

from algorithms.errors import InputError
from webapp.config import Settings
from webapp.storage.folder import kept_text

SECRET_FILE = "owner.secret"
SHORTEST_SECRET = 32
SIGN_IN = "Open the link that “strokewise serve” printed to sign in."

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")


def install(app: Flask, settings: Settings) -> None:
    secret = _secret(settings.data)
    app.config.update(
        SECRET_KEY=_derived(secret, "sessions"),
        # Cookies ignore ports, so two servers on one machine need a name each.
        SESSION_COOKIE_NAME=f"strokewise-{_derived(secret, 'cookie')[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        WTF_CSRF_TIME_LIMIT=None,  # A board may stay open for days.
    )
    app.jinja_env.globals.update(csrf_token=generate_csrf, is_owner=is_owner)
    app.before_request(partial(_sign_in, secret))


def sign_in_link(address: str, folder: Path) -> str:
    return f"{address}?key={_secret(folder)}"


def is_owner() -> bool:
    """In a channel event, this is as it was when the socket connected."""
    return session.get("owner") is True


def require_owner() -> None:
    if not is_owner():
        abort(403, f"This page is the owner's. {SIGN_IN}")
    refuse_forgery()


def owner_only(view: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    @wraps(view)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Reply:
        require_owner()
        return view(*args, **kwargs)

    return guarded


def refuse_forgery() -> None:
    """A request that changes something must carry the token of one of our pages."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    try:
        validate_csrf(request.headers.get("X-CSRFToken") or request.form.get("csrf_token"))
    except ValidationError:
        abort(403, "The page that sent this is out of date, or not ours. Reload it and try again.")


def _sign_in(secret: str) -> Response | None:
    if request.path != "/" or "key" not in request.args:
        return None
    if not hmac.compare_digest(request.args["key"].encode(), secret.encode()):
        abort(403, f"This sign-in link is not this server's. {SIGN_IN}")
    session.permanent = True
    session["owner"] = True
    generate_csrf()  # Or two tabs that open at once would each start a token of their own.
    return redirect(f"{request.script_root}/", 303)  # The secret leaves the address bar.


def _secret(folder: Path) -> str:
    secret = kept_text(folder, SECRET_FILE, lambda: secrets.token_urlsafe(32))
    if len(secret) < SHORTEST_SECRET:
        message = f"{folder / SECRET_FILE} is too short to be safe; delete it to get a new one"
        raise InputError("cannot_store", message)
    return secret


def _derived(secret: str, purpose: str) -> str:
    return hmac.digest(secret.encode(), purpose.encode(), "sha256").hex()
