"""What people draw besides diagrams: graphs, geometry, mechanics, tables and notes."""

import cmath
import math

import numpy as np

from algorithms.geometry import Floats, box_center, unit
from algorithms.pages.network import OTHER, OUTLINE, WRITING
from algorithms.training.pages.arrows import arrow
from algorithms.training.pages.hand import Hand
from algorithms.training.pages.outlines import RINGS, drawn_ring, outline, oval, rectangle
from algorithms.training.pages.scene import (
    UNKNOWN,
    UNNAMED_DRAWING,
    Scene,
    apart,
    extent_of,
    ink_of,
    together,
)


def graph(hand: Hand) -> Scene:
    width, height = hand.between(160, 560), hand.between(130, 400)
    left, below = (hand.pick((0, 0.04, hand.within(0.1, 1))) * side for side in (width, height))
    scene: Scene = []
    has_heads = hand.chance(0.75)
    for axis in [(-left, width), (1j * below, -1j * height)][:: hand.pick((1, -1))]:
        scene += arrow(hand, axis) if has_heads else hand.line(*axis)
    if hand.chance(0.4):
        step, tick = hand.between(30, 80), hand.between(3, 8)
        for way, reach in ((1, width), (-1j, height))[: hand.count(1, 2)]:
            for place in np.arange(step, reach - 25, step)[:6] * way:
                scene += hand.small_mark(place - 1j * way * tick, place + 1j * way * tick)
    if hand.chance(0.25):
        scene += _bars(hand, width, height)
    else:
        for _ in range(hand.count(1, 3)):
            scene += _plot(
                hand, np.linspace(-left * 0.9, width * hand.within(0.7, 1), 60), height, below
            )
    for place in (width + 12 + 22j, -1j * height - 25, -18 + 20j):
        scene += hand.letter(place + hand.shake(5)) if hand.chance(0.5) else []
    return scene


def _plot(hand: Hand, x: Floats, height: float, below: float) -> Scene:
    u = np.linspace(0, 1, len(x))
    middle, rate = hand.within(0.2, 0.8), hand.between(1, 6)
    y = hand.pick(
        (
            (u - middle) ** 2,
            -((u - middle) ** 2),
            np.sin(u * 4 * rate + hand.pick((0, 6 * middle))),
            np.exp(rate * u * hand.pick((1, -1))),
            np.exp(-(((u - middle) * 2 * rate) ** 2)),
            np.tanh((u - middle) * 3 * rate),
            np.abs(u - middle),
            u * hand.pick((1, -1)),
            np.sin(u * 25) * np.exp(-rate * u),
        )
    )
    low = -below * hand.within(0, 0.9) + hand.pick((0, 0, hand.within(0, 0.3) * height))
    curve = x - 1j * (low + (y - y.min()) / np.ptp(y) * (height * hand.within(0.55, 1) - low))
    scene, at = hand.line(*curve, dashed=0.1), hand.count(10, 50)
    if hand.chance(0.3):
        tangent = unit(complex(curve[at + 1] - curve[at])) * hand.between(50, 160)
        scene += hand.line(curve[at] - tangent, curve[at] + tangent, dashed=0.2)
    for foot in (curve[at].real, 1j * curve[at].imag):
        scene += (
            hand.line(curve[at], foot, dashed=0.8)
            if hand.chance(0.2) and abs(curve[at] - foot) > 50
            else []
        )
    return scene + (hand.word(curve[-1] + 40 - 25j, 110 + 45j) if hand.chance(0.3) else [])


def _bars(hand: Hand, width: float, height: float) -> Scene:
    count, share, is_open = hand.count(2, 5), hand.within(0.5, 0.8), hand.chance(0.5)
    pitch, scene = 0.9 * width / count, []
    for left in np.arange(count) * pitch + 0.25 * pitch:
        extent = complex(share * pitch, height * hand.within(0.25, 0.9))
        if is_open:
            sides = left + np.array([0, -1j * extent.imag, extent.conjugate(), extent.real])
            scene += together(hand.strokes(sides, hand.pick((0, 0, 0.6))), *UNNAMED_DRAWING)
        else:
            scene += outline(hand, "rectangle", left + extent.conjugate() / 2, extent)
    return scene


def geometry(hand: Hand) -> Scene:
    extent = complex(hand.between(120, 380), hand.between(100, 300))
    name = hand.pick(
        ("triangle", "triangle", "triangle", "rectangle", "rectangle", "quadrilateral", "pentagon")
    )
    ring = RINGS[name](hand, extent)
    scene = together(drawn_ring(hand, ring), OUTLINE)
    for before, vertex, after in zip(np.roll(ring, 1), ring, np.roll(ring, -1), strict=True):
        if hand.chance(0.4):
            scene += _angle_mark(hand, vertex, unit(before - vertex), unit(after - vertex))
        if hand.chance(0.12):
            middle, across = (vertex + after) / 2, 1j * unit(after - vertex) * hand.between(5, 10)
            scene += hand.small_mark(middle - across, middle + across)
        if hand.chance(0.3):
            scene += hand.letter(vertex + unit(vertex) * hand.letter_size * 1.1)
    for i in range(hand.pick((0, 1, 1, 2))):
        far = ring[i - 2] if len(ring) > 3 else (ring[i - 1] + ring[i - 2]) / 2
        scene += hand.line(ring[i], far, dashed=0.3)
    return scene


def _angle_mark(hand: Hand, vertex: complex, first: complex, second: complex) -> Scene:
    radius, sweep = hand.between(14, 45), cmath.phase(second / first)
    if abs(abs(sweep) - math.pi / 2) < 0.2 and hand.chance(0.7):
        return hand.small_mark(*(vertex + 0.6 * radius * np.array([first, first + second, second])))
    return hand.small_mark(*oval(cmath.phase(first), sweep, radius * (2 + 2j), vertex))


def rays(hand: Hand) -> Scene:
    """Lines or vectors from one point."""
    way, has_heads, scene = hand.pick((1, hand.heading())), hand.chance(0.5), []
    for _ in range(hand.count(2, 3)):
        ray, following = (
            (0, way * hand.between(90, 320)),
            way * cmath.rect(1, -hand.between(0.12, 2)),
        )
        scene += arrow(hand, ray, 0.1) if has_heads else hand.line(*ray, dashed=0.1)
        scene += _angle_mark(hand, 0, way, following) if hand.chance(0.3) else []
        way = following
    return scene


def circles(hand: Hand) -> Scene:
    radius = hand.between(35, 150)
    scene = outline(hand, "ellipse", 0, radius * (2 + 2j))
    for _ in range(hand.count(1, 3)):
        way, style = hand.pick((1, 1j, hand.heading())), hand.rng.random()
        if style < 0.3:
            center = way * radius * hand.pick((0, 1.2, 2))
            scene += outline(
                hand,
                "ellipse",
                center,
                radius * (2 + 2j) * (1 if center else hand.within(0.4, 0.8)),
                0.1,
            )
        elif style < 0.7:
            scene += hand.line(
                hand.pick((0, -way, hand.heading())) * radius, way * radius * 1.01, dashed=0.15
            )
        elif style < 0.85:
            scene += hand.line(way * radius * (1 - 1.2j), way * radius * (1 + 1.2j))
        else:
            scene += arrow(hand, (0, way * radius))
    return scene + (hand.letter(hand.shake(radius / 3)) if hand.chance(0.4) else [])


def mechanics(hand: Hand) -> Scene:
    length, swing, turns = hand.between(110, 420), hand.between(8, 28), hand.count(3, 10)
    u = np.linspace(0, 1, 12 * turns)
    coil = (
        20
        + (length - 40) * u
        + swing * (0.6 * (1 - np.cos(u * turns * math.tau)) + 1j * np.sin(u * turns * math.tau))
    )
    zigzag = np.linspace(25, length - 25, 2 * turns) + 1j * swing * (-1) ** np.arange(2 * turns)
    extent = complex(hand.between(55, 130), hand.between(50, 110))
    floor, center = 0.5j * extent.imag, length + extent.real / 2
    scene = hand.line(-floor * 1.5, floor) + hand.line(floor, floor + length + 2 * extent.real)
    if hand.chance(0.5):
        step = hand.between(12, 30)
        for foot in floor + np.arange(10, length, step)[:12]:
            scene += hand.small_mark(foot, foot + step * (-0.6 + 0.7j))
    scene += apart(
        [hand.stroke([0, 18, *hand.pick((coil, zigzag)), length - 18, length], 3)], OTHER
    )
    scene += outline(hand, hand.pick(("rectangle", "rectangle", "ellipse")), center, extent)
    for way in (1, 1j, -1j)[: hand.count(0, 3)]:
        start = center + hand.pick((0, 0.5)) * complex(
            way.real * extent.real, way.imag * extent.imag
        )
        tip = start + way * hand.between(70, 150)
        scene += arrow(hand, (start, tip)) + (
            hand.letter(tip + 24 * (1 + way)) if hand.chance(0.5) else []
        )
    turn = hand.pick((1, 1, 1j, cmath.rect(1, hand.within(-0.6, 0.6))))
    return [
        m if m.roles == (WRITING,) and turn == 1 else m._replace(points=m.points * turn)
        for m in scene
        if turn == 1 or m.roles != (WRITING,)
    ]


def table(hand: Hand) -> Scene:
    cell, columns, rows = (
        complex(hand.between(45, 150), hand.between(36, 80)),
        hand.count(1, 4),
        hand.count(2, 4),
    )
    extent = complex(cell.real * columns, cell.imag * rows)
    scene = outline(hand, "rectangle", extent / 2, extent) if hand.chance(0.6) else []
    for y in 1j * cell.imag * np.arange(1, rows):
        scene += hand.line(y, y + extent.real)
    for x in cell.real * np.arange(1, columns):
        scene += hand.line(x, x + 1j * extent.imag)
    for row, column in np.ndindex(rows, columns):
        if hand.chance(0.35):
            word = hand.word(complex(column * cell.real, row * cell.imag) + cell / 2, 0.7 * cell)
            scene += together((mark.points for mark in word), WRITING)
    return scene


def adjoining_boxes(hand: Hand) -> Scene:
    """Each box after the first borrows a side from the one before it, or draws it again."""
    extent, way = (
        complex(hand.between(50, 170), hand.between(45, 130)),
        hand.pick((1, 1, 1j, 1j, -1)),
    )
    ring, lifting, scene = rectangle(hand, extent), hand.pick((0, 0, 0.5, 1)), []
    for place in range(hand.count(2, 4)):
        center = place * extent.real * way
        if place and hand.chance(0.8):
            box = together(
                hand.strokes((center + ring * way)[:: hand.pick((1, -1))], lifting), OUTLINE
            )
        else:
            box = together(hand.strokes(center + np.append(ring, ring[0]) * way, lifting), OUTLINE)
        room = 0.7 * (complex(extent.imag, extent.real) if way == 1j else extent)
        scene += box + (hand.word(center, room, box[0].group) if hand.chance(0.4) else [])
    return scene


def notes(hand: Hand) -> Scene:
    """Lines of writing, with the marks that people add to them."""
    scene, top, is_list = [], 0.0, hand.chance(0.3)
    for _ in range(hand.count(1, 3)):
        left = 0.0
        if is_list:
            side = hand.between(12, 26)
            box = drawn_ring(
                hand, RINGS[hand.pick(("rectangle", "ellipse"))](hand, side * (1 + 1j))
            )
            scene += together((path - side + 1j * top for path in box), WRITING)
        for _ in range(hand.count(1, 3)):
            word = hand.word(0)
            extent = extent_of(word)
            center = complex(left + extent.real / 2, top)
            scene += [
                m._replace(points=m.points + center, sureness=0, labels=UNKNOWN) for m in word
            ]
            left += extent.real + hand.letter_size * hand.within(0.5, 1.2)
            style = hand.rng.random()
            if style < 0.1:
                under = center + 1j * (extent.imag / 2 + hand.within(2, 9))
                scene += apart(
                    [hand.stroke([under - extent.real / 2, under + extent.real / 2])],
                    OTHER,
                    WRITING,
                )
            elif style < 0.2:
                frame = outline(
                    hand, hand.pick(("rectangle", "ellipse")), center, extent * 1.3 + 28 + 24j
                )
                scene, left = scene + frame, left + 0.15 * extent.real + 14
            elif style < 0.3:
                length = hand.letter_size * hand.between(3, 6) + 15
                scene, left = (
                    scene + arrow(hand, (left + 1j * top, left + length + 1j * top)),
                    left + length + 15,
                )
        top = ink_of(scene).imag.max() + hand.letter_size * hand.within(1, 2.2)
    return scene


def dashed_things(hand: Hand) -> Scene:
    """Dashed lines and figures that lie side by side, or cross."""
    way, scene = hand.pick((1, 1j, hand.heading())), []
    length, apart_by = hand.between(120, 450), hand.between(22, 110)
    if hand.chance(0.45):
        left = 0.0
        for _ in range(hand.count(2, 3)):
            extent = complex(hand.between(90, 240), hand.between(80, 180))
            scene += outline(
                hand, hand.pick(("rectangle", "ellipse")), left + extent.real / 2, extent, 0.85
            )
            left += extent.real + apart_by
        return scene
    for place in range(hand.count(2, 3)):
        turn = way * (hand.heading() if hand.chance(0.3) else 1)
        ends = 1j * way * apart_by * place + turn * length * np.array([-0.5, 0.5])
        route = ends[:: hand.pick((1, 1, -1))]
        scene += arrow(hand, route, 0.9) if hand.chance(0.3) else hand.line(*route, dashed=0.9)
    return scene


def lone_figure(hand: Hand) -> Scene:
    name, size = hand.pick((*RINGS, "cylinder", "cylinder", "rectangle")), hand.between(36, 380)
    extent = size * complex(hand.between(0.8, 1.7), hand.between(0.7, 1.2))
    scene = outline(hand, name, 0, extent, 0.2 * (size > 70))
    if hand.chance(0.35):
        off = complex(hand.within(-1, 1) * extent.real, hand.within(-1, 1) * extent.imag) / 3
        is_roomy = name == "rectangle" and size > 150
        places = ((off, 0.28), (-off, 0.28))[: hand.count(1, 2)] if is_roomy else ((0j, 0.6),)
        middle, group = box_center(ink_of(scene)), scene[0].group
        for place, room in places:
            word = hand.word(middle + place, room * extent, group)
            scene += [mark._replace(sureness=0) for mark in word]
    return scene


def lone_line(hand: Hand) -> Scene:
    span = hand.between(65, 600) * hand.pick((1, 1j, -1, -1j, hand.heading(), hand.heading()))
    u = np.linspace(0, 1, 24)
    bow = span * (u + 1j * hand.within(-0.4, 0.4) * np.sin(u * math.pi * hand.pick((1, 1, 2))))
    elbow = span * np.array([0, 1, 1 + 1j * hand.pick((1, -1)) * hand.within(0.4, 1)])
    route = hand.pick((np.array([0, span]), np.array([0, span]), bow, elbow))
    return arrow(hand, route, 0.2) if hand.chance(0.65) else hand.line(*route, dashed=0.7)
