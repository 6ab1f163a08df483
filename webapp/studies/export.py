"""A study's ink and tables as streams. No export is ever stored, so none outlives a withdrawal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import msgspec

from algorithms.evaluation.spreadsheet import Cell, csv_lines
from algorithms.ink import Sample
from webapp.storage import Database, Row
from webapp.storage.studies import drawings, people
from webapp.studies.labelling import true_sample

SAMPLE_FIELDS = ("status", "trial", "plan_version", "attempts")
DEVICE_FIELDS = (
    *("pointer_type", "sampling_rate", "pixel_ratio"),
    *("canvas_width", "canvas_height", "coalesced_events"),
)


@dataclass(frozen=True)
class Export:
    database: Database
    study: Row
    everything: bool = False  # with practice trials and excluded samples
    anonymous: bool = False  # without ids, answers, or the completion codes that lead to ids

    def samples(self, suffix: str = "jsonl") -> Iterator[Sample]:
        """Redone attempts would overflow a spreadsheet's cell, so a CSV file only counts them."""
        for _, sample in self._samples():
            if "csv" in suffix:
                extra = {name: value for name, value in sample.extra.items() if name != "redone"}
                sample = replace(sample, extra=extra)
            yield sample

    def sample_table(self) -> Iterator[bytes]:
        header = ("id", "writer", "label", "strokes", "points", "standing", "recogniser_disagrees")
        rows = (_sample_row(row, sample) for row, sample in self._samples())
        return _table((*header, *SAMPLE_FIELDS, *DEVICE_FIELDS), rows)

    def participant_table(self) -> Iterator[bytes]:
        everyone = people.listed(self.database, self.study.id)[::-1]
        details = [self._details(person) for person in everyone]
        questions = list({name: None for one in details for name in one.get("answers", ())})
        header = ("writer", "participant_id", "plan_version", "consented_at", "done", "trials")
        rows = (
            (
                *(person.writer, one.get("participant_id"), person.version),
                *(timestamp(person.consented_at), person.done, person.trials),
                person.code if person.done == person.trials and not self.anonymous else None,
                *(one.get("answers", {}).get(name) for name in questions),
            )
            for person, one in zip(everyone, details, strict=True)
        )
        return _table((*header, "completion_code", *questions), rows)

    def _samples(self) -> Iterator[tuple[Row, Sample]]:
        details = {
            one.id: self._details(one) for one in people.listed(self.database, self.study.id)
        }
        for row in drawings.stream(self.database, self.study.id, everything=self.everything):
            sample = true_sample(row)
            extra = {**sample.extra, **details.get(row.participant_id, {})}
            if row.practice or row.excluded:
                extra["status"] = "practice" if row.practice else "excluded"
            if self.anonymous:  # An imported export may carry them too.
                extra.pop("participant_id", None)
                extra.pop("answers", None)
            yield row, replace(sample, extra=extra)

    def _details(self, person: Row) -> dict[str, Any]:
        details = {
            "participant_id": person.given_id,
            "answers": msgspec.json.decode(person.answers),
        }
        return {name: value for name, value in details.items() if value and not self.anonymous}


def timestamp(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds // 1000, UTC).isoformat()


def _sample_row(row: Row, sample: Sample) -> Sequence[Cell]:
    device = sample.extra.get("device")
    notes = [sample.extra.get(name) for name in SAMPLE_FIELDS]
    notes += [device.get(name) if isinstance(device, dict) else None for name in DEVICE_FIELDS]
    sizes = len(sample.strokes), sum(map(len, sample.strokes))
    cells = (sample.id, sample.writer, sample.label, *sizes, row.standing, row.disagrees, *notes)
    return [
        None if cell is None else cell if isinstance(cell, float) else str(cell) for cell in cells
    ]


def _table(header: Sequence[Cell], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    yield next(csv_lines([header])).encode("utf-8-sig")  # Without the mark, Excel misreads accents.
    yield from map(str.encode, csv_lines(rows))
