"""Google's Quick, Draw! ndjson. A stroke is [xs, ys, times], or [xs, ys] once simplified."""

from typing import Annotated, Any

import msgspec

from algorithms.formats.records import checked

RENAMED = {"key_id": "id", "word": "label"}


class Drawing(msgspec.Struct):
    drawing: list[Annotated[list[list[float]], msgspec.Meta(min_length=2, max_length=3)]]


def owns(fields: dict[str, Any]) -> bool:
    return "drawing" in fields and "strokes" not in fields


def as_native(fields: dict[str, Any]) -> dict[str, Any]:
    drawing = checked(fields, Drawing, "invalid_sample").drawing
    notes = {RENAMED.get(name, name): value for name, value in fields.items() if name != "drawing"}
    return notes | {"strokes": [dict(zip("xyt", stroke, strict=False)) for stroke in drawing]}
