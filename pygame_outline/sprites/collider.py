"""`Collider`: the pixels that a sprite's `mask` and `collide_point` go by.

They are the sprite's *body*, which is the pixels that count as its art. It is measured on the
*bare* picture, which is flipped, zoomed and turned but has no outline, so that an outline's pixels
never collide. A *job* is the recipe for a sprite's picture, made from its settings.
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
    """A `job` that draws a sprite with no outline, and the sprite's job that it was made from."""

    made_from: RenderJob  # the sprite's own job
    job: RenderJob


class _MaskInputs(NamedTuple):
    """The cache key of `sprite.mask`. The game's edits to the mask are kept until this changes."""

    fingerprint: Hashable
    effects: Stages
    plan: PlanInputs
    angle: float
    threshold: int | None
    area: Rect  # of the bare picture, from the top left of `rect`
    size: tuple[int, int]  # of `rect`


class _SpriteMask(NamedTuple):
    """The Mask that the game was last given, and the inputs that it was made from."""

    made_from: _MaskInputs
    mask: Mask


class Collider:
    """Makes one sprite's collision masks.

    `assigned` is the Mask that the game has assigned to `sprite.mask`, or None. `assigned_box` is
    the bounding box of its set bits, and is empty if there is none. A new mask gets a new Collider.

    The methods take `art` and `job`, the sprite's frame and render job, from `SpriteState.current`.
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
        """Return a Mask of the body as it is drawn, and the rect of the world that it covers.

        This ignores `assigned`. The Mask is shared through the cache, so don't change it.
        """
        bare, area = self._bare_picture(job)
        return bare.body_of(bare.changes.start(art), self._settings.threshold()), area

    def mask(self, art: Art, job: RenderJob) -> Mask:
        """Return the value of `sprite.mask`, lined up with the sprite's `rect`.

        That is `assigned`, flipped, zoomed and turned with the art, or the body if no mask is
        assigned. No other sprite shares the result, so the game may edit it. The same Mask, with
        any edits, is returned until the frame or a setting that shapes it changes.
        """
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
        """Return a job like `job` but with no outline, and its picture's rect in the world.

        That job is stored, and used again for as long as `job` is the same.
        """
        if self._bare is None or self._bare.made_from is not job:
            no_outline = replace(self._settings, outline=None)
            trim = job.trim if self.assigned is None else None  # `aligned_mask` doesn't trim
            bare = RenderJob(no_outline, job.inputs.geometry, job.inputs.is_smooth, trim)
            self._bare = _BareJob(job, bare)
        self._placement.sync()
        return self._bare.job, self._bare.job.area_at(self._placement.art_rect)


def _placed(body: Mask, corner: tuple[int, int], size: tuple[int, int]) -> Mask:
    """Return a new Mask of `size`, with `body` drawn on it at `corner`.

    The result is larger if `body` reaches past its right or bottom, as a game's own mask may.
    """
    mask = Mask(Rect((0, 0), size).union(body.get_rect(topleft=corner)).bottomright)
    mask.draw(body, corner)
    return mask
