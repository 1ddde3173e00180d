"""`Collider`: what a sprite's `mask` and `collide_point` go by.

It is measured on the *bare* picture, which has no outline, so that no outline can change it.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from pygame import Mask, Rect

from ..base.rects import union_of
from ..rendering.art import Art
from ..rendering.body_maps import aligned_mask
from ..rendering.plan import PlanInputs
from ..rendering.runner import Stages
from .placement import Placement
from .render_job import RenderJob
from .setting_values import SettingValues

_NO_BOX = Rect()


class _BareJob(NamedTuple):
    made_from: RenderJob  # the sprite's own job
    job: RenderJob


class _MaskInputs(NamedTuple):
    """All that decides a mask. While these are equal, the game's edits to the mask last."""

    fingerprint: Hashable
    effects: Stages
    plan: PlanInputs
    angle: float
    threshold: int | None
    area: Rect  # of the bare picture, from the top left of `rect`
    size: tuple[int, int]  # of `rect`


class _SpriteMask(NamedTuple):
    made_from: _MaskInputs
    mask: Mask


class Collider:
    """The pixels of a sprite that collide.

    `assigned` is a mask that the game has given in place of the body, and `assigned_box` is the box
    round its bits. Neither changes.
    """

    __slots__ = ("_bare", "_mask", "_placement", "_settings", "assigned", "assigned_box")

    def __init__(
        self, settings: SettingValues, placement: Placement, assigned: Mask | None
    ) -> None:
        self._settings, self._placement, self.assigned = settings, placement, assigned
        self.assigned_box = _NO_BOX if assigned is None else union_of(assigned.get_bounding_rects())
        self._bare: _BareJob | None = None
        self._mask: _SpriteMask | None = None

    def body(self, art: Art, job: RenderJob) -> tuple[Mask, Rect]:
        """The body as it is drawn, and where. The Mask is shared, so it is for reading only."""
        bare, area = self._bare_picture(job)
        return bare.body_of(bare.changes.start(art), self._settings.threshold()), area

    def mask(self, art: Art, job: RenderJob) -> Mask:
        """The body, or the game's own mask, lined up with `rect`. It is this sprite's own."""
        bare, area = self._bare_picture(job)
        source = bare.changes.start(art)
        rect = self._placement.seen
        inputs = _MaskInputs(
            source.fingerprint,
            bare.changes.stages,
            bare.inputs,
            bare.angle,
            self._settings.threshold(),
            area.move(-rect.x, -rect.y),
            rect.size,
        )
        if self._mask is None or self._mask.made_from != inputs:
            if self.assigned is None:
                body = bare.body_of(source, inputs.threshold)
            else:
                body = aligned_mask(self.assigned, bare.inputs, bare.angle)
            self._mask = _SpriteMask(inputs, _placed(body, inputs.area.topleft, job.box.size))
        return self._mask.mask

    def _bare_picture(self, job: RenderJob) -> tuple[RenderJob, Rect]:
        """The job that draws the sprite with no outline, and where in the world that lies."""
        if self._bare is None or self._bare.made_from is not job:
            no_outline = replace(self._settings, outline=None)
            trim = job.trim if self.assigned is None else None  # `aligned_mask` doesn't trim
            bare = RenderJob(no_outline, job.inputs.geometry, job.inputs.is_smooth, trim)
            self._bare = _BareJob(job, bare)
        self._placement.sync()
        return self._bare.job, self._bare.job.area_at(self._placement.art_rect)


def _placed(body: Mask, corner: tuple[int, int], size: tuple[int, int]) -> Mask:
    """A new Mask of `size`, or larger if the game's own mask reaches past the picture."""
    mask = Mask(Rect((0, 0), size).union(body.get_rect(topleft=corner)).bottomright)
    mask.draw(body, corner)
    return mask
