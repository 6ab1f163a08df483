"""Every experiment of Davalos, Paulson and Rajan, repeated on any labelled ink.

analysis = analyze(samples, progress=lambda done, total: ...)
page, files = analysis.page("my study"), analysis.csv_files()
"""

from algorithms.evaluation.analysis.experiments import Analysis, analyze

__all__ = ["Analysis", "analyze"]
