"""The HTTP interface for programs."""

import msgspec
from flask import Blueprint, Response, request

from algorithms.formats import decode_sample
from algorithms.pipeline import recognize_sample
from webapp.choices import Methods
from webapp.offload import offload

# A body this small holds one ordinary stroke, or a few short ones.
SMALL_BODY_BYTES = 8_000

routes = Blueprint("api", __name__)


@routes.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@routes.post("/api/recognize")
def recognize() -> Response:
    methods = Methods().choose(request.args.get("corners"), request.args.get("primitives"))
    body = request.get_data()
    request.stream.read(1)  # A chunked body is cut silently at the limit; only reading on raises.

    def answer() -> bytes:
        return msgspec.json.encode(recognize_sample(decode_sample(body), *methods))

    result = offload(answer, slow=len(body) > SMALL_BODY_BYTES)
    return Response(result, mimetype="application/json")
