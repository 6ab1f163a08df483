"""Makes exact what was drawn nearly so.

`tidy(shapes, neighbours=())` returns one `PageShape` for each of `shapes`, in the same order, with
only `geometry` changed (that of the alternatives too, so that picking one needs no further call).
`neighbours` are shapes that were tidied earlier. They stay put, and the new shapes take their
sizes, line up with them and connect to them. Only `shape`, `geometry` and, for an arrow, `head`
and `shaft_segments` are read, so a neighbour can be rebuilt from storage with any `strokes`.

`rejoined(neighbours, new)` then brings earlier connectors to the newly tidied figures.
"""

from algorithms.tidying.page import rejoined, tidy

__all__ = ["rejoined", "tidy"]
