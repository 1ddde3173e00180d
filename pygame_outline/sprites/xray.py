"""`XRay`: a sprite's outline or silhouette, where other sprites hide it.

The *target* is the sprite that is shown, and the *covers* are the sprites that may hide it. A *job*
is the recipe for a sprite's picture: a list of the renderer's steps, or *stages*. A *paint* is a
`Gradient`, a `Pattern` or an `ArtColor`.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Self

import pygame
from pygame import Rect, Surface
from pygame.typing import ColorLike

from ..base import arguments
from ..base.attributes import NOT_GIVEN, HasSettings, setting
from ..base.killed import is_killed, note_if_alive, once_alive, seen_alive
from ..base.surfaces import blank_for_game
from ..lighting.walls.caster import caster_for
from ..outlines.outline import Outline, Outlines, checked_outlines, for_renderer
from ..outlines.paints import Paint
from ..outlines.scaling import scaled_outlines
from ..rendering.art import Art, art_of
from ..rendering.collage import see_through
from ..rendering.geometry import geometry_of
from ..rendering.outline_pass import fill_body
from ..rendering.plan import grain_at
from ..rendering.runner import Stages, render
from ..rendering.tint import WHITE
from .collisions import art_rect_of
from .pieces import area_of, image_area, piece_before_light
from .render_job import RenderJob
from .setting_values import SettingValues
from .sprite import HasArtState

_WHITE = Outline("white")


class _Inputs(NamedTuple):
    """All that an x-ray's image depends on. The image is made again when this changes."""

    fingerprint: Hashable  # of the target's art
    layers: list[Stages]  # the outlines, and then any fill
    covers: list[tuple[Hashable, int]]  # each one's picture and place, and its opacity


class _Shown(NamedTuple):
    """An x-ray's last `image`, and the inputs that it was made from."""

    made_from: _Inputs
    image: Surface


class XRay(HasSettings, pygame.sprite.Sprite):
    """A sprite that shows `target`'s outline or silhouette, only where `covers` hide the target.

    Draw it after the covers. By default it draws a white `outline` and no `fill`. A subclass can
    give any of these settings as a class attribute.
    """

    _FALLBACKS: ClassVar[dict[str, object]] = {"outline": _WHITE, "fill": None}
    _shown: _Shown | None = None

    def __init__(
        self,
        *groups: Any,
        target: Any = NOT_GIVEN,
        covers: Iterable[Any] = NOT_GIVEN,
        outline: Outlines = NOT_GIVEN,
        fill: ColorLike | Paint | None = NOT_GIVEN,
    ) -> None:
        self._assign_given(target=target, covers=covers, outline=outline, fill=fill)
        if not (hasattr(self, "target") and hasattr(self, "covers")):
            raise TypeError("an XRay needs both target=, the sprite to show, and covers=")
        super().__init__(*groups)

    @setting
    def target(self, target: Any) -> Any:
        """The sprite to show."""
        note_if_alive(arguments.instance("target", target, pygame.sprite.Sprite, "a Sprite"))
        return target

    @setting
    def covers(self, covers: Iterable[Any]) -> Iterable[Any]:
        """The sprites that can hide the target: a Group or a list, which is read at every draw."""
        sprites = arguments.several("covers", covers, pygame.sprite.Sprite, "a Group or a list")
        for sprite in sprites:
            note_if_alive(sprite)
        return sprites if iter(covers) is covers else covers  # a generator reads only once

    @setting
    def outline(self, outline: Outlines) -> Outline | Sequence[Outline] | None:
        """What goes round the target's art: an `Outline`, a list of them, or None."""
        return checked_outlines("outline", outline)

    @setting
    def fill(self, fill: ColorLike | Paint | None) -> ColorLike | Paint | None:
        """A colour or a paint that fills the target's art, or None."""
        if not (fill is None or isinstance(fill, Paint)):
            arguments.color("fill", fill)
        return fill

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__() | {"_lived": once_alive((self.target, *self.covers))}
        state.pop("_shown", None)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        seen_alive.update(state.pop("_lived"))
        state.pop("_fill", None)  # from 0.5.0
        super().__setstate__(state)

    def __copy__(self) -> Self:
        twin = super().__copy__()
        twin._shown = None  # so that it gets an image of its own
        pygame.sprite.Sprite.__init__(twin)
        return twin

    @property  # type: ignore[misc]
    def rect(self) -> Rect:
        """Where `image` is drawn. It follows the target."""
        _, _, area = self._layout()
        return area

    @property  # type: ignore[misc]
    def image(self) -> Surface:
        """The parts of the outline and the fill that are over a cover. The rest is clear.

        It is all clear if the target has been killed. Killed covers, other x-rays and the target
        itself don't count as covers.
        """
        art, job, area = self._layout()
        target = self.target
        # An x-ray hides nothing, and asking one what it shows could lead back here.
        others = [each for each in self.covers if each is not target and not isinstance(each, XRay)]
        covers = [
            piece_before_light(cover)
            for cover in (() if is_killed(target) else others)
            if not is_killed(cover) and area.colliderect(area_of(cover))
        ]
        if not covers:
            return blank_for_game(area.size)
        source = job.changes.start(art)
        layers = [job.stages, *self._fill_layers(job)]
        seen = [(cover.seen_from(area), cover.opacity) for cover in covers]
        inputs = _Inputs(source.fingerprint, layers, seen)
        if self._shown is None or self._shown.made_from != inputs:
            pictures = [render(source, stages) for stages in layers]
            self._shown = _Shown(inputs, see_through(pictures, area, covers))
        return self._shown.image

    def _fill_layers(self, job: RenderJob) -> list[Stages]:
        """Return `[stages]`, where `stages` draw the `fill`. With no fill, return `[]`.

        `job` is the job that draws this x-ray's outlines, and the fill lines up with its picture.
        The renderer takes a paint only as part of an outline, so the fill is passed to it as the
        colour of an outline that is never drawn.
        """
        if self.fill is None:
            return []
        plan = job.plan
        carrier = _WHITE.replace(color=self.fill, shape="round")
        (scaled,) = scaled_outlines(for_renderer(carrier), plan.scale)
        filling = fill_body, scaled, grain_at(plan.scale), plan.outline_pass.padding
        return [job.with_outlines_replaced(filling)]

    def _layout(self) -> tuple[Art, RenderJob, Rect]:
        """Return the target's frame, a job to outline it, and the world rect of that job's picture.

        The job draws this x-ray's outlines alone, with no art.
        """
        target = self.target
        outline = self._setting_values.outline
        if not isinstance(target, HasArtState):
            corner = image_area(target).topleft
            art = art_of(target.image)
            settings = SettingValues(outline=outline, show_art=False)
            job = RenderJob(settings, geometry_of(art.size), art.is_smooth)
            return art, job, job.box.move(corner)
        state = target._art_state
        art, targets_job = state.current()
        settings = replace(
            state.settings,
            outline=outline, corners=None, show_art=False,
            lighting=None, art_tint=WHITE, art_flash=None,
        )  # fmt: skip
        trim = None if isinstance(self.fill, Paint) else targets_job.trim  # a paint needs it all
        job = RenderJob(settings, state.geometry, targets_job.inputs.is_smooth, trim)
        return art, job, job.area_at(art_rect_of(target))


@caster_for.register
def _casts_no_shadow(xray: XRay) -> None:
    """Give an x-ray no shadow, even in a Group of walls. It is only a picture of its target."""
