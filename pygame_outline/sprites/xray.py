"""`XRay`: a sprite's outline or silhouette, where other sprites hide it."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import pygame
from pygame import Rect, Surface
from pygame.typing import ColorLike

from .. import arguments
from ..killed import is_killed, note_if_alive, once_alive, seen_alive
from ..maths.ring import strokes_at
from ..outline import Outline, Outlines, checked_outlines, rings_of
from ..paints import Paint
from ..pictures.art import Art, art_of
from ..pictures.plan import Look, Plan, grain_at, plan_for
from ..pictures.pose import pose_of
from ..pictures.rings import Fill, fill_body
from ..pictures.runner import Stages, render
from ..pictures.see_through import see_through
from ..surfaces.pixels import blank
from .pieces import area_of, image_area, piece_before_light
from .sprite import OutlinedSprite

_WHITE = Outline("white")


class _Layout(NamedTuple):
    art: Art
    effects: Stages
    plan: Plan
    angle: float
    area: Rect  # in the world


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
        return self._layout().area

    @property  # type: ignore[misc]
    def image(self) -> Surface:
        """The parts of the outline and the fill that are over a cover."""
        art, effects, plan, angle, area = self._layout()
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
        ways_to_paint = [plan.painting()]
        for stroke in strokes_at(rings_of(self._fill), plan.scale):
            fill = Fill(stroke, grain_at(plan.scale), plan.rings.padding)
            ways_to_paint.append(((fill_body, fill), *plan.after))
        layers = [effects + plan.at(angle, painting)[0] for painting in ways_to_paint]
        made_from = art.fingerprint, layers, [(c.seen_from(area), c.opacity) for c in covers]
        if self._shown is None or self._shown[0] != made_from:
            pictures = [render(art, stages) for stages in layers]
            self._shown = made_from, see_through(pictures, area, covers)
        return self._shown[1]

    def _layout(self) -> _Layout:
        """The target as it is posed, with this x-ray's rings and no art."""
        target, rings = self.target, rings_of(self.outline)
        if isinstance(target, OutlinedSprite):
            figure = target._art_figure
            art, recipe = figure.current()
            look = recipe.look._replace(rings=rings, show_art=False, for_light=False)
            plan = plan_for(look, recipe.angle)
            (dx, dy), (x, y) = figure.placement.shift_for(plan), target.art_rect.topleft
            area = plan.at(recipe.angle, ())[1].move(x + dx, y + dy)
            return _Layout(art, recipe.effects, plan, recipe.angle, area)
        corner, art = image_area(target).topleft, art_of(target.image)
        pose = pose_of(art.size)
        plan = plan_for(Look(pose, rings, art.is_smooth, filtered=False, show_art=False), 0)
        _, box = plan.at(0, ())
        return _Layout(art, (), plan, 0, box.move(corner))
