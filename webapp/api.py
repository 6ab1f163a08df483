"""The HTTP interface for programs."""

import msgspec
from flask import Blueprint, Response, request

from algorithms.formats import decode_sample
from algorithms.pipeline import recognize_sample
from webapp.choices import Methods
from webapp.offload import is_slow, offload

QUICK_BODY_BYTES = 16_000

routes = Blueprint("api", __name__)


@routes.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@routes.post("/api/recognize")
def recognize() -> Response:
    methods = Methods().choose(request.args.get("corners"), request.args.get("primitives"))
    body = request.get_data()
    request.stream.read(1)  # A chunked body is cut silently at the limit; only reading on raises.
    sample = offload(lambda: decode_sample(body), slow=len(body) > QUICK_BODY_BYTES)
    result = offload(lambda: recognize_sample(sample, *methods), slow=is_slow(sample.strokes))
    return Response(msgspec.json.encode(result), mimetype="application/json")
