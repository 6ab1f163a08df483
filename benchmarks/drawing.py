"""The canvas and a stored board, in a headless browser. Frames come 16.7 ms apart at best."""

from benchmarks import board, canvas
from benchmarks.timing import SCALES
from benchmarks.workload import Workload

STROKES = 500


def run(workload: Workload) -> None:
    file = workload.file(STROKES)
    print("A scratch board:\n")
    canvas.main(file, 20)
    for scale in SCALES:
        print(f"A stored board of {STROKES * scale:,} strokes:\n")
        board.main(file, STROKES * scale)
