"""Makes exact what was drawn nearly so, and keeps what the drawing says.

`tidy(shapes, neighbours=(), strokes=())` returns one `PageShape` for each of `shapes`, in the same
order, with only `geometry` changed (that of the alternatives too, so that picking one needs no
further call). `strokes` is the page's ink, to which the shapes are held and whose writing they
avoid. Without it they are held to their own geometry. `neighbours` were tidied earlier. They stay
put, and the new shapes connect to them and line up with them.

`rejoined(neighbours, new)` then brings earlier connectors to the newly tidied figures.
"""

from algorithms.tidying.page import tidy
from algorithms.tidying.rejoining import rejoined

__all__ = ["rejoined", "tidy"]
