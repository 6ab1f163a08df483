"""A stored board and the canvas, in a headless browser. Frames come 16.7 ms apart at best."""

from itertools import islice

from algorithms import Sample
from algorithms.signals import Trace
from benchmarks import board, canvas
from benchmarks.timing import SCALES
from benchmarks.workload import Workload

STROKES = 500
DRAWN = 20


def run(workload: Workload) -> None:
    for scale in SCALES:
        print(f"A stored board of {STROKES * scale:,} strokes:\n")
        board.main(workload.file(STROKES), STROKES * scale)
    print("A scratch board:\n")
    large = list(islice(filter(_gets_a_card, workload.samples), DRAWN))
    canvas.main(workload.file(DRAWN, large), DRAWN)


def _gets_a_card(sample: Sample) -> bool:
    """The timing waits for the reading card, which ink as small as a letter does not get."""
    (stroke,) = sample.strokes
    return Trace.of(stroke).diagonal > 200
