"""What one entry of a board's log may say. `static/js/model/board/board.js` gives it meaning."""

from math import tau
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from algorithms.errors import InputError
from algorithms.formats.records import checked
from algorithms.ink import MAX_MAGNITUDE
from algorithms.shapes import Geometry
from webapp.recognition.payloads import BoardFigure, Ink, Name

# A few bytes can describe a coil that would take every browser in the room minutes to trace.
MAX_TURNS = 10_000

Id = Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,64}\Z")]
Color = Literal["black", "red", "orange", "green", "blue", "purple"]
Positive = Annotated[float, Meta(gt=0, le=MAX_MAGNITUDE)]
Offset = Annotated[float, Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
Place = tuple[Positive, Positive, Offset, Offset]  # scales, then shifts, from ink to the board
Figures = Annotated[list[BoardFigure], Meta(min_length=1, max_length=8)]
Origin = Literal["auto", "request", "hand"]


class StrokeItem(Struct, tag="stroke", tag_field="kind", forbid_unknown_fields=True):
    id: Id
    ink: Ink
    pointer_type: Name = msgspec.field(name="pointerType")
    zoom: Positive
    place: Place
    color: Color
    width: Positive


class ShapeItem(Struct, tag="shape", tag_field="kind", forbid_unknown_fields=True):
    id: Id
    strokes: list[Id]
    figures: Figures  # the first is shown
    by: Origin
    color: Color
    width: Positive


class Edit(Struct, forbid_unknown_fields=True):
    """New values for some of an item's fields. Ink is not among them."""

    place: Place | UnsetType = UNSET
    color: Color | UnsetType = UNSET
    width: Positive | UnsetType = UNSET
    erased: bool | UnsetType = UNSET
    into: Id | UnsetType | None = UNSET
    kept: bool | UnsetType = UNSET
    figures: Figures | UnsetType = UNSET
    by: Origin | UnsetType = UNSET


class Change(Struct, omit_defaults=True, forbid_unknown_fields=True):
    version: Literal[1]
    id: Id
    add: list[StrokeItem | ShapeItem] = []
    edit: dict[Id, Edit] = {}
    undo: Id | None = None
    redo: Id | None = None


def change_of(payload: object) -> Change:
    """A change that every browser will be able to draw."""
    change = checked(payload, Change, "invalid_change")
    if [bool(change.add or change.edit), bool(change.undo), bool(change.redo)].count(True) != 1:
        raise InputError("invalid_change", "a change adds and edits, or undoes, or redoes")
    turns = 0.0
    for part in (*change.add, *change.edit.values()):
        if isinstance(part, StrokeItem):
            part.ink.stroke()
        elif part.figures is not UNSET:
            for figure in part.figures:
                turns += sum(map(_turns_past_one, figure.page_shape().geometry))
    if not turns <= MAX_TURNS:
        raise InputError("invalid_shape", f"one change's coils may have {MAX_TURNS:,} turns")
    return change


def _turns_past_one(piece: Geometry) -> float:
    return max(abs(getattr(piece, "sweep", 0.0)) / tau - 1, 0)
