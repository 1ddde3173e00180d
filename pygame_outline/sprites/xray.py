"""`XRay`: a sprite's outline or silhouette, where other sprites hide it."""

from collections.abc import Iterable
from typing import Any, Self

import pygame
from pygame import Rect, Surface
from pygame.typing import ColorLike

from ..base import arguments
from ..base.killed import is_killed, note_if_alive, once_alive, seen_alive
from ..base.surfaces import blank
from ..outlines.outline import Outline, Outlines, checked_outlines, for_renderer
from ..outlines.paints import Paint
from ..outlines.scaling import scaled_outlines
from ..rendering.art import Art, art_of
from ..rendering.collage import see_through
from ..rendering.geometry import geometry_of
from ..rendering.outline_pass import fill_body
from ..rendering.plan import grain_at
from ..rendering.runner import render
from ..rendering.tint import WHITE
from .declaring import DEFAULTS
from .pieces import area_of, image_area, piece_before_light
from .render_job import RenderJob
from .sprite import OutlinedSprite

_WHITE = Outline("white")
_OUTLINES_ALONE = {"show_art": False, "lighting": None, "art_tint": WHITE, "art_flash": None}


class XRay(pygame.sprite.Sprite):
    """Shows `target` through the sprites in `covers`, and nowhere else. Draw it after them.

    `covers` is a Group or a list, read at every draw. `outline` goes round the target's art and
    `fill`, a colour or a paint, fills it. Either may be None, and all four can be assigned.
    """

    _shown: tuple[object, Surface] | None = None

    def __init__(
        self,
        *groups: Any,
        target: Any,
        covers: Iterable[Any],
        outline: Outlines = _WHITE,
        fill: ColorLike | Paint | None = None,
    ) -> None:
        self.target, self.covers, self.outline, self.fill = target, covers, outline, fill
        super().__init__(*groups)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "target":
            note_if_alive(arguments.instance(name, value, pygame.sprite.Sprite, "a Sprite"))
        elif name == "covers":
            sprites = arguments.several(name, value, pygame.sprite.Sprite, "a Group or a list")
            for sprite in sprites:
                note_if_alive(sprite)
            value = sprites if iter(value) is value else value  # a generator reads only once
        elif name == "outline":
            value = checked_outlines(name, value)
        elif name == "fill":
            self._fill = () if value is None else (_WHITE.replace(color=value, shape="round"),)
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_shown": None, "_lived": once_alive((self.target, *self.covers))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        seen_alive.update(vars(self).pop("_lived"))

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__())
        pygame.sprite.Sprite.__init__(twin)
        return twin

    @property  # type: ignore[misc]
    def rect(self) -> Rect:
        """Where `image` is drawn. It follows the target."""
        _, _, area = self._layout()
        return area

    @property  # type: ignore[misc]
    def image(self) -> Surface:
        """The parts of the outline and the fill that are over a cover."""
        art, job, area = self._layout()
        target = self.target
        # An x-ray hides nothing, and asking one what it shows could lead back here.
        others = [each for each in self.covers if each is not target and not isinstance(each, XRay)]
        covers = [
            piece_before_light(cover, place)
            for cover in (() if is_killed(target) else others)
            if not is_killed(cover) and area.colliderect(place := area_of(cover))
        ]
        if not covers:
            return blank(area.size)
        layers, plan = [job.stages], job.plan
        for outline in scaled_outlines(for_renderer(self._fill), plan.scale):
            filling = fill_body, outline, grain_at(plan.scale), plan.outline_pass.padding
            layers.append(job.with_outlines_replaced(filling))
        start = job.changes.start(art)
        made_from = start.fingerprint, layers, [(c.seen_from(area), c.opacity) for c in covers]
        if self._shown is None or self._shown[0] != made_from:
            pictures = [render(start, stages) for stages in layers]
            self._shown = made_from, see_through(pictures, area, covers)
        return self._shown[1]

    def _layout(self) -> tuple[Art, RenderJob, Rect]:
        """How to draw the target with this x-ray's outlines and no art, and where that lies."""
        target, changes = self.target, _OUTLINES_ALONE | {"outline": self.outline}
        if not isinstance(target, OutlinedSprite):
            corner, art = image_area(target).topleft, art_of(target.image)
            job = RenderJob(DEFAULTS | changes, geometry_of(art.size), art.is_smooth)
            return art, job, job.box.move(corner)
        state = target._art_state
        art, targets_job = state.current()
        job = RenderJob(state.settings | changes, state.geometry, targets_job.inputs.is_smooth)
        return art, job, job.area_at(target.art_rect)
