"""Diagrams with new layouts, so that the reader cannot learn the few that the corpus has."""

import math
from dataclasses import dataclass

import numpy as np

from algorithms.geometry import Points, dot, evenly_spaced, unit
from algorithms.pages.network import OTHER, OUTLINE, SHAFT
from algorithms.training.pages.arrows import arrow
from algorithms.training.pages.hand import Hand
from algorithms.training.pages.outlines import outline, oval
from algorithms.training.pages.scene import Scene, apart, extent_of, ink_of, together

NODES = (
    ("rectangle",) * 5
    + ("ellipse",) * 4
    + ("rounded-rectangle", "diamond", "quadrilateral", "cylinder") * 2
    + ("hexagon", "triangle")
)


@dataclass
class Node:
    center: complex
    rim: Points
    marks: Scene

    def port(self, toward: complex, gap: float) -> complex:
        """The place just outside the node, on the way from its middle to `toward`."""
        way = unit(toward - self.center)
        along = (self.rim - self.center) / way
        near = np.argsort(np.abs(np.angle(along)))[:3]
        return complex(self.center + way * (along.real[near].max() + gap))


def diagram(hand: Hand) -> Scene:
    extent = complex(hand.between(60, 200), hand.between(42, 100))
    pitch = extent * 1.2 + complex(hand.between(35, 200), hand.between(35, 150))
    is_graph, untidy = hand.chance(0.2), hand.pick((3, 8, 20))
    cells, parts = [0j], []
    nodes = {0j: _node(hand, 0, extent, is_graph)}
    parts.append(nodes[0j].marks)
    for _ in range(hand.count(1, 8)):
        source = hand.pick(cells[-2:])
        cell = source + hand.pick((1, 1, 1j, 1j, -1, -1j, 1 + 1j, -1 + 1j, 1 - 1j))
        is_new = cell not in nodes
        if is_new:
            center = complex(cell.real * pitch.real, cell.imag * pitch.imag) + hand.shake(untidy)
            nodes[cell] = _node(hand, center, extent, is_graph)
            cells.append(cell)
        step = [_connector(hand, _route(hand, nodes[source], nodes[cell], not is_new))]
        parts += [*step, nodes[cell].marks][:: hand.pick((1, -1))] if is_new else step
    if hand.chance(0.25):
        parts.append(_joining(hand, hand.pick(list(nodes.values())), parts))
    if hand.chance(0.3 if is_graph else 0.05):
        parts.append(_loop(hand, hand.pick(list(nodes.values()))))
    if hand.chance(0.3):  # all the nodes first
        parts.sort(key=lambda part: not part or OUTLINE not in part[0].roles)
    scene = [mark for part in parts for mark in part]
    if hand.chance(0.12):
        ink = ink_of(scene)
        middle = complex(ink.real.min(), ink.imag.min()) + extent_of(scene) / 2
        frame = hand.pick(("rectangle", "rounded-rectangle"))
        scene += outline(
            hand, frame, middle, extent_of(scene) + (1 + 1j) * hand.between(30, 90), 0.5
        )
    return scene


def _node(hand: Hand, center: complex, extent: complex, is_graph: bool) -> Node:
    name = "ellipse" if is_graph else hand.pick(NODES)
    if is_graph or (name == "ellipse" and hand.chance(0.3)):
        extent = (1 + 1j) * extent.imag * hand.within(0.7, 1)
    elif name == "cylinder":
        extent = complex(extent.real * hand.within(0.6, 1), extent.imag * 1.3)
    extent = complex(extent.real * hand.between(0.8, 1.15), extent.imag * hand.between(0.85, 1.15))
    marks = outline(hand, name, center, extent, 0.04)
    rim = np.concatenate([evenly_spaced(mark.points, 40 // len(marks) + 4) for mark in marks])
    if is_graph and hand.chance(0.15):  # an accepting state
        marks = marks + outline(hand, name, center, extent * hand.within(0.7, 0.85))
    if hand.chance(0.7):
        room, group = extent * hand.within(0.55, 0.95), marks[-1].group
        label = (
            hand.letter(center, group)
            if is_graph
            else hand.word(center + hand.shake(4), room, group)
        )
        marks = label + marks if hand.chance(0.25) else marks + label
    return Node(center, rim, marks)


def _route(hand: Hand, source: Node, target: Node, must_bend: bool) -> Points:
    span, gaps = target.center - source.center, [hand.within(-3, 10) for _ in "ab"]
    is_diagonal = min(abs(span.real), abs(span.imag)) > 70
    if is_diagonal and hand.chance(0.55):
        bend = source.center + hand.pick((span.real, 1j * span.imag))
        return np.array([source.port(bend, gaps[0]), bend, target.port(bend, gaps[1])])
    if not must_bend and hand.chance(0.8):
        return np.array([source.port(target.center, gaps[0]), target.port(source.center, gaps[1])])
    aside = 1j * span * hand.within(0.25, 0.7) * hand.pick((1, -1))
    if not is_diagonal and hand.chance(0.4):
        first, last = (node.port(node.center + aside, 0) for node in (source, target))
        out = unit(aside) * hand.between(25, 240)
        if hand.chance(0.4):  # round the back, and in from the far side
            last, beyond = target.port(target.center + span, 0), unit(span) * hand.between(25, 60)
            across = first + out + unit(span) * dot(unit(span), last + beyond - first)
            return np.array([first, first + out, across, last + beyond, last])
        return np.array([first, first + out, last + out, last])
    middle = source.center + span / 2 + aside
    start, end, t = (
        source.port(middle, gaps[0]),
        target.port(middle, gaps[1]),
        np.linspace(0, 1, 20),
    )
    return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * middle + t**2 * end)


def _connector(hand: Hand, route: Points) -> Scene:
    if abs(route[-1] - route[0]) < 18:
        return []
    if hand.chance(0.8):
        marks = arrow(hand, route, 0.1)
    elif hand.chance(0.2) and abs(route[-1] - route[0]) > 60:
        marks = together(hand.dashes(route), OTHER, is_dash=True)
    else:
        marks = apart([hand.stroke(route)], OTHER)
    if hand.chance(0.3):
        before, middle = evenly_spaced(route, 11)[hand.count(3, 5) :][:2]
        side = unit(complex(middle - before)) * hand.pick((1j, -1j))
        size = hand.letter_size * hand.within(1, 3.5), hand.letter_size * 1.3
        away = abs(side.real) * size[0] / 2 + abs(side.imag) * size[1] / 2 + hand.within(2, 12)
        marks += hand.word(middle + side * away, complex(*size), marks[0].group)
    return marks


def _joining(hand: Hand, source: Node, parts: list[Scene]) -> Scene:
    """An arrow that ends on the side of another."""
    shafts = [m.points for part in parts for m in part if m.roles == (SHAFT,) and not m.is_dash]
    if not shafts:
        return []
    before, end = evenly_spaced(hand.pick(shafts), 9)[3:5]
    bend = end + unit(complex(end - before)) * hand.pick((1j, -1j)) * hand.between(50, 160)
    start = source.port(bend, 2)
    return arrow(hand, [start, bend, end]) if abs(start - bend) > 30 else []


def _loop(hand: Hand, node: Node) -> Scene:
    way, radius = hand.pick((1, -1, -1j, -1j)), hand.between(16, 34)
    ring = oval(math.pi + 0.8, math.tau - 1.6, radius * (2.4 + 2j), 0.8 * radius)
    return arrow(hand, (node.port(node.center + way, 0) + way * ring)[:: hand.pick((1, -1))])
