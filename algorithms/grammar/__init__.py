"""Users' own shapes: those defined as data, and those taught by example.

`Library` is immutable. `Library.shipped()` is the default; `with_xml(text)`, `with_folder(path)`
and `with_matcher(matcher)` each return a larger one, and raise `InputError` on a bad definition.
A `Matcher` recognises taught symbols: it takes a group of strokes and returns a `Match` or None.
"""

from algorithms.grammar.library import Library, Match, Matcher

__all__ = ["Library", "Match", "Matcher"]
