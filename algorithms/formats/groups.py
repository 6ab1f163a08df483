"""Labels that another format gives to groups of strokes, as native fields."""

from collections.abc import Sequence
from typing import NamedTuple

from algorithms.formats.records import Notes


class Group(NamedTuple):
    label: str
    strokes: list[int]


def notes_of(groups: Sequence[Group], stroke_count: int) -> Notes:
    """Each group is one of the page's `shapes`. One that stands alone names the sample too."""
    if not groups:
        return {}
    words = [group for group in groups if group.label.lower() == "text"]
    notes: Notes = {
        "shapes": [{"shape": label, "strokes": strokes} for label, strokes in groups],
        "writing": sorted({index for word in words for index in word.strokes}),
    }
    if len(groups) == 1 and len(groups[0].strokes) == stroke_count:
        notes["label"] = groups[0].label
    return notes
