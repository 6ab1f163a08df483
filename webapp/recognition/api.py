"""The HTTP interface for programs."""

import msgspec
from flask import Blueprint, Response, request

from algorithms.errors import InputError
from algorithms.formats import decode_sample, read_bytes
from algorithms.formats.limits import MAX_STROKES
from algorithms.pipeline import recognize_sample
from webapp.recognition.choices import Methods, model_store
from webapp.recognition.payloads import json_reply, request_body
from webapp.serving.offload import is_slow, offload

QUICK_BODY_BYTES = 16_000
MAX_IMPORTED_POINTS = 500_000

routes = Blueprint("api", __name__)


@routes.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}


@routes.post("/api/recognize")
def recognize() -> Response:
    named = request.args.get("corners"), request.args.get("primitives")
    methods = Methods().choose(*named, model_store())
    body = request_body()
    sample = offload(lambda: decode_sample(body), slow=len(body) > QUICK_BODY_BYTES)
    result = offload(
        lambda: recognize_sample(sample, *methods.for_samples()), slow=is_slow(sample.strokes)
    )
    return json_reply(result)


@routes.post("/api/ink")
def read_ink() -> Response:
    """The strokes of each drawing in an ink file of any format, for a board to import."""
    body, name = request.get_data(), request.args.get("name", "the file")
    return json_reply(offload(lambda: _drawings(body, name), slow=True))


def _drawings(data: bytes, name: str) -> bytes:
    drawings, strokes, points = [], 0, 0
    for sample in read_bytes(data, name):
        strokes += len(sample.strokes)
        points += sum(map(len, sample.strokes))
        if strokes > MAX_STROKES or points > MAX_IMPORTED_POINTS:
            limits = f"{MAX_STROKES:,} strokes and {MAX_IMPORTED_POINTS:,} points"
            raise InputError("too_large", f"a board imports up to {limits} at a time")
        if sample.strokes:
            drawings.append([stroke.channels() for stroke in sample.strokes])
    if not drawings:
        raise InputError("invalid_sample", f"{name} holds no ink")
    return msgspec.json.encode(drawings, enc_hook=lambda channel: channel.tolist())
