"""What the server does for one connection: previews while strokes grow, and final results."""

import time
from collections.abc import Callable
from functools import partial

import gevent
import msgspec

from algorithms.pipeline import recognize
from algorithms.results import StrokeResult
from webapp.boards.seat import Seat
from webapp.channel.strokes import Batch, Inbox
from webapp.offload import is_slow, offload
from webapp.storage import Database

PREVIEW_INTERVAL = 1 / 30  # seconds
# After a preview, rest for this many times what it took, waiting included. So previews thin out
# by themselves when the stroke is long or the server is busy.
PREVIEW_REST = 4

Emit = Callable[[str, object], None]


class Client:
    def __init__(self, emit: Emit, models: Database | None) -> None:
        self.emit = emit
        self.seat: Seat | None = None  # Without one, it draws on a scratch board.
        self._inbox = Inbox(models)
        self._stale: dict[str, None] = {}  # Ids that await a preview, longest waiting first.
        self._previewer: gevent.Greenlet[[], None] | None = None

    def extend(self, batch: Batch) -> None:
        if self._inbox.extend(batch):
            self._stale[batch.id] = None
            if not self._previewer:  # A greenlet that has finished is false too.
                self._previewer = gevent.spawn(self._preview_stale_strokes)

    def end(self, batch: Batch) -> StrokeResult:
        stroke = self._inbox.end(batch)
        self._stale.pop(batch.id, None)
        ink = stroke.ink()
        return offload(partial(recognize, ink, *stroke.methods), slow=is_slow([ink]))

    def cancel(self, stroke_id: str) -> None:
        self._inbox.forget(stroke_id)
        self._stale.pop(stroke_id, None)

    def leave(self) -> None:
        self._stale.clear()

    def _preview_stale_strokes(self) -> None:
        while self._stale:
            stroke_id = next(iter(self._stale))
            del self._stale[stroke_id]
            started = time.perf_counter()
            self._preview(stroke_id)
            gevent.sleep(max(PREVIEW_INTERVAL, PREVIEW_REST * (time.perf_counter() - started)))

    def _preview(self, stroke_id: str) -> None:
        stroke = self._inbox.open[stroke_id]
        ink = stroke.ink()
        result = offload(partial(stroke.reader.preview, ink), slow=is_slow([ink]))
        if self._inbox.open.get(stroke_id) is stroke:  # It may have ended meanwhile.
            preview = {"id": stroke_id, "count": len(ink), **msgspec.to_builtins(result)}
            self.emit("stroke:preview", preview)
