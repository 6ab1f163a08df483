"""Reports: single HTML pages that load nothing else.

A report's template extends `base.html`, uses the macros in `parts.html`, and is filled by `render`.
"""

from algorithms.evaluation.report.pages import render, write_page

__all__ = ["render", "write_page"]
