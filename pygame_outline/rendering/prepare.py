"""Fill the cache ahead of play. Small frames of pixel art are outlined many at a time."""

from collections.abc import Sequence

from ..outlines.pipeline import plain_ring
from .art import Art, batches_of, joined_pixels
from .art_effects import ArtChanges
from .outline_pass import RingSettings, paint_rings
from .picture import picture_from
from .runner import Stages, keep_if_cached, render, store


def prepare_pictures(frames: Sequence[Art], changes: ArtChanges, stages: Stages) -> None:
    """The frames all have one size. `stages` include those of `changes`."""
    if changes.is_live:
        for start in map(changes.start, frames):
            if not keep_if_cached(start, stages):
                render(start, stages, "surely")
        return
    missing = [frame for frame in frames if not keep_if_cached(frame, stages)]
    for batch in batches_of(missing):
        if not _prepare_at_once(batch, stages):
            for frame in batch:
                render(frame, stages, "surely")


def _prepare_at_once(frames: Sequence[Art], stages: Stages) -> bool:
    """The fast path, for one plain ring and nothing else. False if it does not apply."""
    function, rings = stages[0]
    if len(stages) > 1 or function is not paint_rings or not isinstance(rings, RingSettings):
        return False
    if rings.grain or not rings.show_art or not all(stroke.lit for stroke in rings.strokes):
        return False
    pile = joined_pixels(frames).reshape(len(frames), *frames[0].size[::-1])
    ringed = plain_ring(pile, rings.strokes)
    if ringed is None:
        return False
    for frame, pixels in zip(frames, ringed, strict=True):
        # A copy, since a view would keep the whole pile alive.
        store(frame, stages, picture_from(pixels.copy()), "surely")
    return True
