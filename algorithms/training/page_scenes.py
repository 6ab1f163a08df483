"""Whole training pages: real ones varied, and kinds of page that the corpus does not have."""

import cmath
from dataclasses import replace

import numpy as np

from algorithms.geometry import unit
from algorithms.training.page_figures import Hand
from algorithms.training.page_stock import DRAWING, WRITING, Item, joined


def any_page(hand: Hand) -> Item:
    scenes = (real_page, diagram, diagram, notes, scattered, scattered, real_page)
    page = hand.pick(scenes)(hand)
    if hand.chance(0.2):  # as it looks while it is being drawn
        page = page.picked(range(hand.rng.integers(len(page.paths)) + 1))
    if hand.chance(0.12):
        page = _interleaved(hand, page)
    if hand.chance(0.4):
        page = replace(page, paths=tuple(path.round() for path in page.paths))
    return page


def real_page(hand: Hand) -> Item:
    page = hand.pick(hand.stock.pages)
    if hand.chance(0.15):
        page = page.picked([i for i, role in enumerate(page.roles) if role == DRAWING])
    stretch, slant = hand.between(0.8, 1.25), hand.rng.normal(0, 0.04)
    paths = tuple(p.real * stretch + p.imag * (slant + 1j) for p in page.paths)
    turn = hand.rng.normal(0, 0.04) + hand.pick((0,) * 10 + (-1, 1)) * np.pi / 2
    return replace(page, paths=paths).moved(cmath.rect(hand.between(0.5, 3.2), turn))


def diagram(hand: Hand) -> Item:
    """Nodes on a loose grid, with or without labels, joined by lines or arrows."""
    height = hand.between(10, 60)
    label = hand.pick(("word", "word", "letter", "none"))
    head = height * hand.between(0.6, 2.2) * hand.chance(0.65)
    pitch = height * hand.between(*((8, 13) if label == "word" else (4.5, 10)))
    places = [complex(x, 0.8 * y) for y in range(hand.rng.integers(1, 4)) for x in range(3)]
    nodes = [_node(hand, label, height, pitch, pitch * (p + hand.shake(0.05))) for p in places]
    items, late = list[Item](), list[Item]()
    for i, (shape, words) in enumerate(nodes):
        items += [shape, *words][:: hand.pick((1, 1, 1, -1))]
        for j in (i - 1 if i % 3 else -1, i - 3):
            if j >= 0 and hand.chance(0.7):
                (late if hand.chance(0.4) else items).extend(
                    _link(hand, nodes[j][0], shape, head, height)
                )
    if hand.chance(0.3):
        items.insert(0, hand.word(height * hand.between(1, 2)).moved(1, pitch * (1 - 0.8j)))
    page = joined([*items, *late])
    if hand.chance(0.15):
        frame = hand.polygon(
            [0j, page.extent.real, page.extent, 1j * page.extent.imag], "rectangle"
        )
        page = joined([page.moved(), frame.moved(1.15)][:: hand.pick((1, -1))])
    return page


def notes(hand: Hand) -> Item:
    """Lines of writing, perhaps underlined or beside a drawing."""
    height, items, top = hand.between(10, 65), [], 0.0
    for _ in range(hand.rng.integers(1, 4)):
        words, pen = [hand.word(height) for _ in range(hand.rng.integers(1, 4))], 0.0
        tall = max(word.extent.imag for word in words)
        for word in words:
            items.append(word.moved(1, complex(pen + word.extent.real / 2, top + tall / 2)))
            pen += word.extent.real + height * hand.between(0.6, 1.6)
        top += tall + height * hand.between(0.2, 1)
        if pen > 5 * height and hand.chance(0.15):
            items.append(Item.of([hand.polyline([1j * top, pen + 1j * top])], DRAWING))
            top += height / 2
    if hand.chance(0.4):
        size = height * hand.between(3.5, 10)
        items.append(_figure(hand).sized(size, -size * hand.between(0.6, 1.2) + 1j * top / 2))
    return joined(items)


def scattered(hand: Hand) -> Item:
    """Things too far apart to be company for each other."""
    items = []
    for i in range(30):
        style = hand.rng.random()
        if style < 0.2:
            item = hand.pick(hand.stock.letters).moved(hand.between(0.8, 1.4))
        elif style < 0.25:
            item = hand.word(hand.between(10, 60))
        else:
            item = _figure(hand)
            least = 38 if item.outlines and len(item.paths) > 1 else 60 if item.outlines else 80
            item = item.sized(hand.between(least, hand.pick((130, 250, 900))))
        items.append(item.moved(1, 6000 * i))
    return joined(items)


def _figure(hand: Hand) -> Item:
    style = hand.rng.random()
    if style < 0.58:
        return hand.closed_shape()
    if style < 0.7:
        doodle = hand.pick(hand.stock.doodles)
        return hand.broken_up(doodle) if hand.chance(0.3) else doodle
    if style < 0.76:
        return hand.pick((hand.dented_polygon, hand.bowl))()
    if style < 0.9:
        return hand.connector(0, 100 * hand.heading(), hand.between(14, 90) * hand.chance(0.8))
    return _divided(hand)


def _divided(hand: Hand) -> Item:
    """A frame with lines across it, as in a map symbol, a table or a class box."""
    width = hand.between(0.8, 2)
    corners = [0j, width + 0j, width + 1j, 1j]
    frame = hand.polygon(list(corners), "rectangle")
    crossings = [(corners[0], corners[2]), (corners[3], corners[1])]
    if hand.chance(0.35):
        frame = hand.pick(hand.stock.shapes["ellipse"]).moved()
        rim, turn = np.concatenate(frame.paths), hand.heading()
        ends = [complex(rim[np.abs(np.angle(rim / turn / 1j**i)).argmin()]) for i in range(4)]
        crossings = [(ends[0], ends[2]), (ends[1], ends[3])]
    elif hand.chance(0.4):
        crossings = [
            (0.35j, width + 0.35j),
            hand.pick(((0.7j, width + 0.7j), (width / 2, width / 2 + 1j))),
        ]
    rough = 0.02 * abs(frame.extent)
    lines = [hand.polyline([a + hand.shake(rough), b + hand.shake(rough)]) for a, b in crossings]
    return joined([frame, Item.of(lines[hand.pick((0, 0, 1)) :], DRAWING)])


def _node(
    hand: Hand, label: str, height: float, pitch: float, at: complex
) -> tuple[Item, list[Item]]:
    shape = hand.closed_shape().sized(pitch * hand.between(0.45, 0.8), at)
    if label == "none" or hand.chance(0.1):
        return shape, []
    words = hand.word(height) if label == "word" else hand.letter(height * hand.between(0.9, 1.5))
    room = min(
        shape.extent.real / (words.extent.real + 1), shape.extent.imag / (words.extent.imag + 1)
    )
    scale = min(1.0, room * hand.between(0.5, 0.9))
    return shape, [words.moved(scale, at + hand.shake(height / 8))]


def _link(hand: Hand, first: Item, second: Item, head: float, height: float) -> list[Item]:
    a, b = (np.concatenate(shape.paths) for shape in (first, second)[:: hand.pick((1, 1, -1))])
    toward = unit(complex(b.mean() - a.mean()))
    start, end = (
        complex(ink[np.abs(np.angle((ink - ink.mean()) / way)).argmin()])
        + way * height * hand.rng.normal(0.08, 0.15)
        for ink, way in ((a, toward), (b, -toward))
    )
    items = [hand.connector(start, end, head)]
    if hand.chance(0.25) and abs(end - start) > 3 * height:
        words = hand.word(0.7 * height) if hand.chance(0.5) else hand.letter(height)
        aside = abs(toward.real) * words.extent.imag + abs(toward.imag) * words.extent.real
        if words.extent.real < abs(end - start):
            items.append(words.moved(1, (start + end) / 2 - 1j * toward * (aside + height / 2) / 2))
    return items


def _interleaved(hand: Hand, page: Item) -> Item:
    """Some of the drawing is put off until later."""
    delays = [hand.between(1, 40) * (role != WRITING and hand.chance(0.4)) for role in page.roles]
    return page.picked(np.argsort(np.arange(len(delays)) + delays).tolist())
