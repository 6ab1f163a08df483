"""The evidence that tells handwriting from drawing: a stroke's own form, and its company.

All but one measure is a ratio, so a page reads alike at any zoom. The stroke's size in pixels is
the exception, and decides when it has no company.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from algorithms.geometry import TINY, Floats, Indices, Points
from algorithms.grammar.sheet import Sheet, distances_to_path, hull_depths, projections

COMPANY = 16  # neighbours that are weighed for each stroke
CONSIDERED = 48  # from which they are chosen
REACH, LEAST_REACH = 1.2, 30.0  # in sizes of the stroke, and pixels more
PEN_ORDER = (-2, -1, 1, 2)
FAR = 3.0  # sizes; anything further counts as absent


class Company:
    """Each stroke's neighbours, as arrays with a column for each. Missing ones weigh nothing."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.own = own = np.arange(len(sheet))[:, None]
        self.others = others = _nearest(sheet)
        self.present = others != own
        self.ratios = np.log(sheet.sizes[others] / sheet.sizes[own])
        self.gaps = np.where(self.present, sheet.gaps(own, others) / sheet.sizes[own], FAR)
        self.peers = self.present * np.exp(-(self.ratios**2) - 2 * self.gaps)
        self.within = self.present * _overlap(sheet, others, own) ** 2 * (self.ratios < -0.2)
        self.around = self.present * _overlap(sheet, own, others) ** 2 * (self.ratios > 0.2)
        pairs = np.broadcast_to(own, others.shape).ravel(), others.ravel()
        self.end_gaps = sheet.end_gaps(*pairs).reshape(*others.shape, 2) / sheet.sizes[own, None]
        self.in_turn = np.clip(own + PEN_ORDER, 0, len(sheet) - 1)
        spans = np.minimum(sheet.sizes[own], sheet.sizes[self.in_turn]) + LEAST_REACH / 3
        closeness = np.maximum(1 - sheet.gaps(own, self.in_turn) / spans / FAR, 0)
        self.turn_weights = closeness * (self.in_turn - own == PEN_ORDER)

    def ends_to(self, chosen: Floats | NDArray[np.bool_]) -> list[Floats]:
        """How closely the better and the worse end meet one of the chosen neighbours."""
        meets = ((chosen * self.present)[..., None] * _closeness(self.end_gaps)).max(axis=1)
        return [meets.max(axis=1), meets.min(axis=1)]


def glance_features(company: Company) -> Floats:
    sheet = company.sheet
    form = _form(sheet)
    brief = form[:, :4]
    columns = [*_in_space(company, brief), *_in_pen_order(company, brief), *_joints(company)]
    return np.column_stack([form, np.log(sheet.sizes / 40).clip(-3, 3), *columns])


def verdict_features(
    company: Company, writing: Floats, outlines: Sequence[tuple[Sequence[int], float]]
) -> Floats:
    """What the glance at its neighbours adds, and the outlines, each as (strokes, confidence)."""
    theirs = writing[company.others]
    nearby = company.present * np.exp(-company.gaps)
    return np.column_stack(
        [
            *(
                np.log1p((w * p).sum(axis=1))
                for w in _weights(company)
                for p in (theirs, 1 - theirs)
            ),
            _mean(company.ratios, nearby * theirs),
            company.turn_weights * (2 * writing[company.in_turn] - 1),
            *company.ends_to(1 - theirs),
            *company.ends_to(theirs),
            _among_outlines(company.sheet, writing, outlines),
        ]
    )


def _nearest(sheet: Sheet) -> Indices:
    """Each stroke's nearest neighbours, like-sized ones first, padded with the stroke itself."""
    own = np.arange(len(sheet))[:, None]
    found = np.repeat(own, CONSIDERED, axis=1)
    for stroke, (box, size) in enumerate(zip(sheet.boxes, sheet.sizes.tolist(), strict=True)):
        keys = sheet.index.meeting(box.grown(REACH * size + LEAST_REACH), stroke, CONSIDERED)
        found[stroke, : len(keys)] = keys
    smaller = np.maximum(np.log(sheet.sizes[own] / sheet.sizes[found]), 0)
    ranks = sheet.gaps(own, found) / sheet.sizes[own] + 0.15 * smaller
    order = np.where(found == own, np.inf, ranks).argsort(axis=1, kind="stable")
    return np.take_along_axis(found, order[:, :COMPANY], axis=1)


def _form(sheet: Sheet) -> Floats:
    turns = np.angle(sheet.steps[:, 1:] * sheet.steps[:, :-1].conj())
    bends = np.abs(turns[:, 1:] + turns[:, :-1])
    offsets = (sheet.points - sheet.points.mean(axis=1, keepdims=True)) / sheet.sizes[:, None]
    axis = (offsets**2).sum(axis=1) / ((np.abs(offsets) ** 2).sum(axis=1) + TINY)
    headings = sheet.steps / (np.abs(sheet.steps) + TINY)
    depths = hull_depths(offsets)
    chords = (sheet.ends[:, 1] - sheet.ends[:, 0]) / sheet.sizes
    return np.column_stack(
        [
            np.log(sheet.lengths / sheet.sizes + 0.1).clip(max=2.5),
            np.abs(chords),
            np.log1p(bends.sum(axis=1) / 2),
            depths.mean(axis=1) * 10,
            depths.max(axis=1),
            np.abs(turns.sum(axis=1)).clip(max=15),
            np.sort(bends, axis=1)[:, [-1, -4, -8, -15]],
            np.sqrt(np.abs(1 - np.abs(axis))),
            axis.real,
            chords.real,
            chords.imag,
            np.abs((headings**4).mean(axis=1)),
            (headings**4).mean(axis=1).real,
        ]
    )


def _weights(company: Company) -> tuple[Floats, ...]:
    return company.peers, company.within, company.around, company.present * np.exp(-company.gaps)


def _in_space(company: Company, brief: Floats) -> list[Floats]:
    theirs = np.dstack([brief[company.others], company.ratios.clip(-4, 4)])
    columns = []
    for weights in _weights(company):
        columns += [np.log1p(weights.sum(axis=1)), _mean(theirs, weights[..., None])]
    # Letters stand beside their peers, while a shape's sides and an arrow's parts touch theirs.
    apart = company.peers * (1 - _closeness(company.end_gaps.min(axis=2)))
    return [*columns, np.log1p(apart.sum(axis=1)), apart.max(axis=1)]


def _in_pen_order(company: Company, brief: Floats) -> list[Floats]:
    sheet, own, others = company.sheet, company.own, company.in_turn
    spans = sheet.sizes[own] + sheet.sizes[others]
    shift = (sheet.centers[others] - sheet.centers[own]) / spans
    end_to_end = np.abs(sheet.ends[others][..., None] - sheet.ends[own][:, :, None]).min(
        axis=(2, 3)
    )
    measures = [
        np.ones(others.shape),
        np.log(sheet.sizes[others] / sheet.sizes[own]).clip(-4, 4),
        shift.real.clip(-FAR, FAR),
        np.abs(shift.imag).clip(max=FAR),
        _closeness(2 * end_to_end / spans),
        *brief[others].transpose(2, 0, 1)[:3],
    ]
    return [company.turn_weights * measure for measure in measures]


def _joints(company: Company) -> list[Floats]:
    """How the stroke's ends meet other ink, and how other ends meet its middle, as a shaft does."""
    sheet, others = company.sheet, company.others
    sizes = sheet.sizes[:, None]
    their_ends = sheet.ends[others].reshape(len(sheet), -1)
    present = company.present.repeat(2, axis=1)[:, None]
    landmarks: Points = sheet.points[:, [0, -1, 15]]
    meets = present * _closeness(
        np.abs(landmarks[..., None] - their_ends[:, None]) / sizes[..., None]
    )
    straight = np.abs(np.diff(sheet.ends))[:, 0] / sheet.lengths
    long_ends = ((company.ratios > 0.3) * straight[others]).repeat(2, axis=1)[:, None]
    return [
        *company.ends_to(np.ones(others.shape)),
        *company.ends_to(company.ratios > 0.5),
        *company.ends_to(company.ratios < -0.5),
        np.sort(meets[:, :2].max(axis=2), axis=1),
        meets[:, 2].max(axis=1),
        (meets * long_ends).max(axis=2),
    ]


def _among_outlines(
    sheet: Sheet, writing: Floats, outlines: Sequence[tuple[Sequence[int], float]]
) -> Floats:
    """Four measures of its own outline, three of the one around it, and one for each end."""
    member, inside, ends = (np.zeros((len(sheet), width)) for width in (4, 3, 2))
    inks = [sheet.points[list(strokes)].ravel() for strokes, _ in outlines]
    sizes = [abs(complex(np.ptp(ink.real), np.ptp(ink.imag))) + 1 for ink in inks]
    for place in np.argsort(sizes)[::-1]:  # the innermost outline has the last word
        (strokes, confidence), ink, size = outlines[place], inks[place], sizes[place]
        box = sheet.box_of(strokes).grown(0.3 * size)
        near = np.array(sheet.index.meeting(box, strokes[0], 2 * CONSIDERED))
        near = near[~np.isin(near, strokes)] if len(near) else np.zeros(0, dtype=np.intp)
        hull = projections(ink, 16).max(axis=1)[:, None, None]
        depths = (hull - projections(sheet.points[near, ::4], 16)).min(axis=0)
        shares = (depths > 0).mean(axis=1)
        held = near[shares > 0.3]
        ratios = np.log(size / sheet.sizes[held]).clip(-4, 4)
        deep = depths[shares > 0.3].min(axis=1) / size
        inside[held] = np.column_stack([shares[shares > 0.3], ratios, deep.clip(-0.3) * 5])
        gaps = distances_to_path(sheet.ends[near], ink) / sheet.sizes[near, None]
        ends[near] = np.maximum(ends[near], _closeness(gaps))
        contents = np.log1p(writing[held].sum())
        member[list(strokes)] = (
            confidence,
            len(strokes) > 1,
            contents,
            writing[list(strokes)].mean(),
        )
    return np.column_stack([member, inside, np.sort(ends, axis=1)])


def _overlap(sheet: Sheet, inner: Indices, outer: Indices) -> Floats:
    """The share of each inner box that lies in the outer one."""
    shares = np.ones(np.broadcast_shapes(inner.shape, outer.shape))
    for axis in (np.real, np.imag):
        low, high = axis(sheet.low) - 0.5, axis(sheet.high) + 0.5
        common = np.minimum(high[inner], high[outer]) - np.maximum(low[inner], low[outer])
        shares *= np.maximum(common, 0) / (high - low)[inner]
    return shares


def _closeness(gaps: Floats) -> Floats:
    return np.asarray(1 / (1 + (gaps / 0.15) ** 2))


def _mean(values: Floats, weights: Floats) -> Floats:
    """A weighted mean that fades to zero as the weights do."""
    return np.asarray((values * weights).sum(axis=1) / (weights.sum(axis=1) + 0.1))
