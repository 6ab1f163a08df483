"""What keeps other websites out: checks on Host and Origin, and strict response headers."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec
from flask import Flask, Response

from algorithms.errors import InputError
from webapp.config import Settings
from webapp.errors import error_body


def install(app: Flask, settings: Settings) -> None:
    app.after_request(_add_headers)
    app.wsgi_app = _guarded(app.wsgi_app, is_loopback(settings.host))  # type: ignore[assignment]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _guarded(app: WSGIApplication, local_only: bool) -> WSGIApplication:
    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        refusal = _refusal(environ, local_only)
        if refusal is None:
            return app(environ, start_response)
        body = msgspec.json.encode(error_body(InputError("forbidden", refusal)))
        return Response(body, 403, mimetype="application/json")(environ, start_response)

    return guard


def _refusal(environ: WSGIEnvironment, local_only: bool) -> str | None:
    host = environ.get("HTTP_HOST", "")
    # A website can point its own name at 127.0.0.1, and so become our origin.
    if local_only and not is_loopback(_host_name(host)):
        return f"this server answers to localhost, not to {host!r}"
    origin = environ.get("HTTP_ORIGIN")
    if origin is not None and origin != f"{environ['wsgi.url_scheme']}://{host}":
        return f"pages of {origin!r} may not use this server"
    return None


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _add_headers(response: Response) -> Response:
    response.headers.setdefault(
        "Content-Security-Policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
    )
    # With no-referrer, browsers would send our own forms with `Origin: null`.
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
