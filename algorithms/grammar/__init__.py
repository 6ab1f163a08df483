"""Several strokes into one shape, handwriting left alone, and shapes defined as data.

`read_page(strokes, results, library=None)` reads a whole page. `results` holds each stroke's
`StrokeResult`, and both are in drawing order. A `PageShape`'s `strokes` are rising indices into
them. Handwriting and taps are in no entry. No stroke is in two entries, except that the closed
parts of a larger shape follow it with `part_of` set: skip those when drawing or tidying.

`Library` is immutable. `Library.shipped()` is the default; `with_xml(text)`, `with_folder(path)`
and `with_matcher(matcher)` each return a larger one, and raise `InputError` on a bad definition.
A `Matcher` recognises taught symbols: it takes a group of strokes and returns a `Match` or None.
"""

from algorithms.grammar.library import Library, Match, Matcher
from algorithms.grammar.reading import read_page

__all__ = ["Library", "Match", "Matcher", "read_page"]
