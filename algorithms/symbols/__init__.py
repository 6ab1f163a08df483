"""Recognisers that users train by example, for symbols of their own."""

from algorithms.symbols.dollar import DollarRecognizer
from algorithms.symbols.examples import Example, examples_of
from algorithms.symbols.hausdorff import HausdorffMatcher
from algorithms.symbols.reading import SymbolReader
from algorithms.symbols.recognizer import Match, SymbolRecognizer
from algorithms.symbols.rubine import RubineClassifier

# By the KIND of `strokewise train`, which is also the kind of the model file.
SYMBOL_RECOGNIZERS: dict[str, type[SymbolRecognizer]] = {
    recognizer.kind: recognizer
    for recognizer in (RubineClassifier, DollarRecognizer, HausdorffMatcher)
}

__all__ = [
    "SYMBOL_RECOGNIZERS",
    "DollarRecognizer",
    "Example",
    "HausdorffMatcher",
    "Match",
    "RubineClassifier",
    "SymbolReader",
    "SymbolRecognizer",
    "examples_of",
]
