"""How errors look over the network."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.http import HTTP_STATUS_CODES

from algorithms.errors import InputError

ErrorBody = dict[str, dict[str, str]]

STATUSES = {"forbidden": 403, "not_found": 404, "too_large": 413, "storage_unavailable": 503}


def error_body(error: InputError) -> ErrorBody:
    return {"error": {"code": error.code, "message": error.message}}


def install(app: Flask) -> None:
    app.register_error_handler(InputError, refusal)
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, _http_error)


def refusal(error: InputError, template: str = "error.html") -> ResponseReturnValue:
    status = STATUSES.get(error.code, 400)
    if _wants_page():
        page = {"name": HTTP_STATUS_CODES[status], "description": _sentence(error.message)}
        return render_template(template, error=page), status
    return error_body(error), status


def _wants_page() -> bool:
    return request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"


def _sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."


def _too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    message = f"the request's body is over {request.max_content_length:,} bytes"
    return refusal(InputError("too_large", message))


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    if _wants_page():
        return render_template("error.html", error=error), status, headers
    code = error.name.lower().replace(" ", "_")
    return error_body(InputError(code, error.description or error.name)), status, headers
