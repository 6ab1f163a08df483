"""One drawing's traces as strokes, and its labelled groups as sets of those."""

from collections.abc import Iterator

import numpy as np

from algorithms.formats import limits
from algorithms.formats.faults import at_line
from algorithms.formats.groups import Group
from algorithms.formats.inkml.channels import TIP_SWITCH, TraceFormat
from algorithms.formats.inkml.contexts import Contexts, Names
from algorithms.formats.markup import Element
from algorithms.ink import Channel, Stroke

INK_TAGS = ("trace", "tracegroup", "traceview")
LABEL_TYPES = ("truth", "label", "transcription")


class Drawing:
    def __init__(self, contexts: Contexts) -> None:
        self.strokes: list[Stroke] = []
        self.names = Names(*INK_TAGS)
        self._contexts = contexts
        self._strokes_of: dict[Element, range] = {}
        self._points = self._steps = 0

    def add(self, element: Element, inherited: TraceFormat) -> None:
        """Read a trace, or the traces in a group."""
        layout = self._contexts.format_for(element, inherited)
        if element.tag == "trace":
            with at_line(element.line):
                self._add_trace(element, layout)
        for child in element.children:
            if child.tag in INK_TAGS:
                self.add(child, layout)

    def groups(self, element: Element) -> list[Group]:
        """The innermost labelled groups. Those around them name a whole line or a method."""
        inner = [
            g for child in element.children if child.tag in INK_TAGS for g in self.groups(child)
        ]
        if inner or not (label := label_of(element)):
            return inner
        strokes = sorted(set(self.covered(element)))
        return [Group(label, strokes)] if strokes else []

    def covered(self, element: Element, depth: int = 0) -> Iterator[int]:
        """The strokes that an element holds or views. Ink in <definitions> is read once viewed."""
        with at_line(element.line):
            limits.check(depth, limits.MAX_DEPTH, "levels of references")
            self._steps += 1 + len(element.children) + len(self._strokes_of.get(element, ()))
            limits.check(self._steps, limits.MAX_NODES, "references to follow in one drawing")
        if element.tag == "trace":
            if element not in self._strokes_of:
                self.add(element, self._contexts.current)
            yield from self._strokes_of[element]
        for part in self._parts(element):
            yield from self.covered(part, depth + 1)

    def _parts(self, element: Element) -> list[Element]:
        target = self.names.follow(element, "tracedataref", *INK_TAGS)
        if target is None:
            return [child for child in element.children if child.tag in INK_TAGS]
        if target.tag != "tracegroup":
            return [target]
        self._steps += len(target.children)
        members = [child for child in target.children if child.tag in INK_TAGS]
        return members[(_position(element, "from") or 1) - 1 : _position(element, "to")]

    def _add_trace(self, trace: Element, layout: TraceFormat) -> None:
        first = len(self.strokes)
        self._strokes_of[trace] = range(0)
        if not trace.text or trace.get("type") == "penUp":
            return
        channels = layout.channels(trace.text)
        offset = trace.number("timeoffset") or 0.0
        if "t" in channels and 0 <= channels["t"][0] < offset:  # times from the trace's own start
            channels["t"] = channels["t"] + offset
        self._points += len(channels["x"])
        for stroke in _touching(channels):
            if len(self.strokes) == first and (prior := self._continued(trace)) is not None:
                self._steps += len(self.strokes[prior]) // 100  # Joining copies the stroke so far.
                limits.check(self._steps, limits.MAX_NODES, "references to follow in one drawing")
                self.strokes[prior] = _joined(self.strokes[prior], stroke)
                self._strokes_of[trace] = range(prior, prior + 1)
            else:
                self.strokes.append(stroke)
                self._strokes_of[trace] = range(first, len(self.strokes))
            limits.check_sample(len(self.strokes), self._points)

    def _continued(self, trace: Element) -> int | None:
        """The stroke that a trace carries on, unless it has done so already."""
        if trace.get("continuation") not in ("middle", "end") or self._strokes_of[trace]:
            return None
        prior = self.names.follow(trace, "priorref", "trace")
        strokes = self._strokes_of.get(prior) if prior else None
        return strokes[-1] if strokes else None


def annotations(element: Element) -> dict[str, str]:
    notes = (child for child in element.children if child.tag == "annotation" and child.text)
    return {note.get("type") or "annotation": note.text for note in notes}


def label_of(element: Element) -> str | None:
    notes = {kind.lower(): text for kind, text in annotations(element).items()}
    return next((notes[kind] for kind in (*LABEL_TYPES, "annotation") if kind in notes), None)


def _position(view: Element, end: str) -> int | None:
    """Which member of a group a view starts or ends in: 2:5 is point 5 of member 2."""
    member = (view.get(end) or "").partition(":")[0].strip()
    return int(member) if member.isdecimal() and len(member) < 10 else None


def _touching(channels: dict[str, Channel]) -> Iterator[Stroke]:
    """A stroke for each stretch over which the pen's tip is down."""
    switch = channels.pop(TIP_SWITCH, None)
    if switch is None:
        yield Stroke(**channels)
        return
    for start, stop in np.flatnonzero(np.diff(np.pad(switch > 0, 1))).reshape(-1, 2):
        yield Stroke(**{name: values[start:stop] for name, values in channels.items()})


def _joined(first: Stroke, second: Stroke) -> Stroke:
    before, after = first.channels(), second.channels()
    return Stroke(**{key: np.append(before[key], after[key]) for key in before if key in after})
