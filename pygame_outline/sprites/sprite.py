"""`OutlinedSprite`: the public names, and their checks. The work is in `Figure`."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, Self

import pygame
from pygame import FRect, Mask, Rect, Surface
from pygame.typing import ColorLike, Point, RectLike

from .. import arguments
from ..animation import Animation, as_animation
from ..arguments import RGBA, flag, optional, within
from ..lighting.lighting import Lighting, checked_lighting
from ..lighting.normals import NormalMap, checked_normals
from ..limits import MAX_SIDE
from ..outline import DEFAULT_OUTLINE, Outline, Outlines, as_stack, checked_outlines
from ..paints import Paint
from ..pictures.pose import Pose
from ..pictures.prepare import prepare_pictures
from ..pictures.tint import WHITE
from .figure import Figure
from .placement import Anchor, as_anchor, as_rect
from .settings import Setting, SpriteClass, starting_values

Art = Surface | Iterable[Surface] | Animation

_NOT_GIVEN: Any = object()


def _shown(name: str) -> Callable[["OutlinedSprite", Any], None]:
    """Applies a setting that comes after the outline: tint, fade or light."""
    return lambda sprite, value: sprite._art_appearance.set(name, value)


def _posed(name: str, convert: Callable[[Any], Any] | None = None) -> Callable[[Any, Any], None]:
    """Applies a setting that comes before the outline."""
    index = Pose._fields.index(name)

    def apply(sprite: "OutlinedSprite", value: Any) -> None:
        pose: list[Any] = list(sprite._art_appearance.look.pose)
        pose[index] = convert(value) if convert else value
        sprite._art_figure.set_pose(Pose(*pose))

    return apply


def _zoom(name: str, zoom: object) -> float | tuple[float, float]:
    if isinstance(zoom, str) or not isinstance(zoom, Iterable):
        return arguments.number(name, zoom, 0, MAX_SIDE)
    return arguments.pair(name, zoom, 0, MAX_SIDE)


def _overridable_freely(method: Callable[..., None]) -> Callable[..., None]:
    """Lets a type checker accept any arguments in a subclass, as it does for Sprite.update."""
    return method


class OutlinedSprite(pygame.sprite.Sprite, metaclass=SpriteClass):
    """A sprite whose `image` is its `art` transformed, outlined and lit.

    The game uses `art` and `art_rect`, which no outline changes. `image` and `rect` are for
    drawing, and any Group draws them. Every setting shows at the next draw.
    """

    _art_killed = False  # whether `kill` was ever called, which `alive` can't tell

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        # Not in __init__: a ported class may still call pygame.sprite.Sprite.__init__(self).
        sprite = super().__new__(cls)
        sprite.__adopt(Figure(), {})
        for name, value in ({"outline": DEFAULT_OUTLINE} | starting_values(cls)).items():
            if value is not None or name == "outline":
                setattr(sprite, name, value)
        return sprite

    def __init__(
        self,
        *groups: Any,
        art: Art | None = _NOT_GIVEN,
        outline: Outlines = _NOT_GIVEN,
        lighting: Lighting | None = _NOT_GIVEN,
        anchor: str | Point | None = _NOT_GIVEN,
    ) -> None:
        for group in groups:
            if isinstance(group, Surface | Animation | Outline | str):
                wanted = "Groups (name the others: art=..., outline=...)"
                raise TypeError(arguments.complaint("the first arguments", group, wanted))
        given = {"art_anchor": anchor, "outline": outline, "lighting": lighting, "art": art}
        for name, value in given.items():
            if value is not _NOT_GIVEN:
                setattr(self, name, value)
        super().__init__(*groups)
        if isinstance(self, pygame.sprite.DirtySprite):  # whose __init__ hides the class's value
            self.dirty = getattr(type(self), "dirty", self.dirty)

    def __adopt(self, figure: Figure, settings: dict[str, Any]) -> None:
        # The parts are held directly too, since every sprite reads them at every tick.
        self._art_figure, self._art_settings = figure, settings
        self._art_appearance, self._art_placement = figure.appearance, figure.placement
        self._art_playhead = figure.playhead

    def __copy__(self) -> Self:
        """A sprite with the same art and settings, that goes its own way and is in no group."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.__adopt(copy.copy(self._art_figure), self._art_settings.copy())
        pygame.sprite.Sprite.__init__(twin)
        return twin

    # Settings. docs/reference.md has the meaning of each.

    art_flip_x = Setting[bool, bool](False, flag, _posed("flip_x"))
    art_flip_y = Setting[bool, bool](False, flag, _posed("flip_y"))
    art_zoom = Setting[float | Point, Any](
        1, _zoom, _posed("zoom", lambda zoom: zoom if isinstance(zoom, tuple) else (zoom, zoom))
    )
    art_rotation = Setting[float, float](0, arguments.number, _posed("rotation", lambda r: r % 360))
    art_smooth = Setting[bool | None, bool | None](None, optional(flag), _posed("smooth"))
    show_art = Setting[bool, bool](True, flag, lambda self, show: self._art_figure.set_shown(show))
    art_tint = Setting[ColorLike, RGBA](WHITE, arguments.multiplier, _shown("tint"))
    art_flash = Setting[ColorLike | None, RGBA | None](
        None, optional(arguments.color), _shown("flash")
    )
    art_opacity = Setting[float, float](255, within(0, 255), _shown("opacity"))
    lighting = Setting[Lighting | None, Lighting | None](None, checked_lighting, _shown("lighting"))
    lit = Setting[bool, bool](True, flag, _shown("lit"))
    art_normals = Setting[NormalMap | None, NormalMap | None](
        None, checked_normals, _shown("normals")
    )
    art_footprint = Setting[RectLike | None, tuple[float, ...] | None](
        None, optional(lambda name, rect: tuple(as_rect(name, rect))), lambda self, rect: None
    )
    art_speed = Setting[float, float](
        1, within(0, 1e6), lambda self, speed: self._art_playhead.set_speed(speed)
    )

    @property
    def outline(self) -> Outline | tuple[Outline, ...] | None:
        """An `Outline`, a sequence of them with the top one first, or None."""
        return self._art_settings.get("outline")

    @outline.setter
    def outline(self, outline: Outlines) -> None:
        given = checked_outlines("outline", outline)
        self._art_figure.set_outlines(as_stack(given))
        self._art_settings["outline"] = given

    @property
    def corners(self) -> bool:
        """Whether the diagonals are outlined. Setting it changes every outline of a stack."""
        return self.__stack()[0].corners

    @corners.setter
    def corners(self, corners: bool) -> None:
        stack = [outline.replace(corners=corners) for outline in self.__stack()]
        if self._art_figure.outlines:
            self.__restack(stack)
        else:  # it draws nothing by itself, and waits for a colour or a thickness
            self._art_figure.next_outline = stack[0]

    @property
    def outline_color(self) -> RGBA | Paint:
        """The top outline's colour or paint."""
        return self.__stack()[0].color

    @outline_color.setter
    def outline_color(self, color: ColorLike | Paint) -> None:
        top, *rest = self.__stack()
        self.__restack([top.replace(color=color), *rest])

    @property
    def outline_thickness(self) -> float:
        """The top outline's thickness."""
        return self.__stack()[0].thickness if self._art_figure.outlines else 0

    @outline_thickness.setter
    def outline_thickness(self, thickness: float) -> None:
        top, *rest = self.__stack()
        self.__restack([top.replace(thickness=thickness), *rest])

    def __stack(self) -> tuple[Outline, ...]:
        return self._art_figure.outlines or (self._art_figure.next_outline,)

    def __restack(self, stack: list[Outline]) -> None:
        self.outline = stack if isinstance(self.outline, tuple) else stack[0]

    # The art and its animation

    @property
    def art(self) -> Surface | Any:
        """The current frame, or None before there is any. Drawing on it shows."""
        self._art_appearance.changed()
        return self._art_playhead.frame

    @art.setter
    def art(self, art: Art | None) -> None:
        if art is None or isinstance(art, Surface):
            self._art_figure.switch(art)
        else:
            self.play(as_animation("art", art))
            self._art_appearance.changed()

    def play(
        self,
        animation: Animation | Iterable[Surface],
        *,
        restart: bool = False,
        keep_time: bool = False,
    ) -> None:
        """Switch to `animation`. An equal one carries on, so this can be called every tick.

        `keep_time` keeps the place in the cycle, for a character that turns as it walks.
        """
        playing = self._art_playhead.animation
        if restart or animation is not playing or playing is None:
            animation, restart = as_animation("animation", animation), flag("restart", restart)
            if restart or animation != playing:
                self._art_figure.switch(animation, flag("keep_time", keep_time) and not restart)

    @property
    def art_animation(self) -> Animation | None:
        """The `Animation` that is playing, or None."""
        return self._art_playhead.animation

    @art_animation.setter
    def art_animation(self, animation: Animation | None) -> None:
        self.art = self.art if animation is None else as_animation("art_animation", animation)

    @property
    def art_index(self) -> int:
        """The current frame's index in `art_animation`, or 0 for a still. Assigning it seeks."""
        return self._art_playhead.index

    @art_index.setter
    def art_index(self, index: int) -> None:
        last = len(self.art_animation) - 1 if self.art_animation else 0
        self._art_playhead.seek(arguments.whole("art_index", index, 0, last))
        self._art_figure.show_frame()

    @property
    def animation_finished(self) -> bool:
        """True once an animation that does not loop has run out."""
        return self._art_playhead.finished

    @_overridable_freely
    def update(self, dt: Any = None, *args: Any, **kwargs: Any) -> None:
        """Advance the animation by `dt` seconds, or by pygame's clock where `dt` is no number."""
        playhead = self._art_playhead
        if type(dt) is float and dt >= 0.0 and (left := playhead.left - dt * playhead.speed) > 0.0:
            playhead.left = left
        elif entered := playhead.advance(dt):
            if getattr(self.on_art_frame, "__func__", None) is not _IGNORE_FRAME:
                for index in playhead.replay(entered):
                    self._art_figure.show_frame()
                    self.on_art_frame(index)
            elif playhead.is_even and not self._art_appearance.look.pose.rotation:
                self._art_appearance.next_frame(playhead.frame)
            else:
                self._art_figure.show_frame()

    def on_art_frame(self, index: int) -> None:
        """Override this to act on a frame. `update` calls it for each one entered, in order."""

    def kill(self) -> None:
        self._art_playhead.interruptions += 1
        self._art_killed = True
        super().kill()

    def prepare(self, *arts: Art) -> None:
        """Outline frames now, with the present settings, so that their first showing is free.

        Give it sheets, animations or Surfaces. With none it takes the sprite's own art.
        """
        frames: list[Surface] = []
        for art in arts or filter(None, [self.art_animation or self._art_playhead.frame]):
            frames += [art] if isinstance(art, Surface) else as_animation("art", art).frames
        prepare_pictures(frames, self._art_appearance.look)

    # Where it is

    @property
    def art_rect(self) -> FRect | Rect:
        """Where the art is. Use it for all game logic."""
        placement = self._art_placement
        if placement.rect != placement.seen:
            placement.sync()
        return placement.art_rect

    @art_rect.setter
    def art_rect(self, rect: RectLike) -> None:
        self._art_placement.assign_art_rect(as_rect("art_rect", rect))

    @property
    def rect(self) -> FRect | Rect:
        """Where `image` is drawn. Moving it moves the art; assigning it centres the art."""
        return self._art_placement.sync()

    @rect.setter  # type: ignore[override]
    def rect(self, rect: RectLike) -> None:
        self._art_figure.assign_rect(as_rect("rect", rect))

    @property
    def art_anchor(self) -> Anchor:
        """The pivot of rotation, and the point that stays put when the art's size changes."""
        return self._art_figure.present_anchor()

    @art_anchor.setter
    def art_anchor(self, anchor: str | Point | None) -> None:
        self._art_figure.anchor = as_anchor("art_anchor", anchor)
        self._art_figure.fit(self._art_appearance.look)

    # What is drawn

    @property
    def image(self) -> Surface:
        """The finished picture."""
        appearance = self._art_appearance
        if appearance.ready is not None:
            return appearance.ready
        if appearance.lighting is None or not appearance.lit:
            return appearance.unlit()
        self._art_placement.sync()
        area = self._art_placement.seen
        return appearance.under(appearance.lighting, area, self._footprint_area(), (self,))

    @image.setter
    def image(self, image: Surface | None) -> None:
        raise AttributeError(
            "an OutlinedSprite makes its own image: assign art instead, as in self.art = surface"
        )

    @property
    def mask(self) -> Mask:
        """The body alone, aligned to `rect`. Assign one aligned to the art, or None to undo."""
        return self._art_figure.mask()

    @mask.setter
    def mask(self, mask: Mask | None) -> None:
        if mask is not None:
            arguments.instance("mask", mask, Mask, "a pygame.Mask, or None")
        self._art_figure.assign_mask(mask)

    def _body_mask(self) -> Mask:
        """For a `Lighting` that has this sprite among its walls."""
        return self._art_figure.body()

    def _footprint_area(self) -> FRect | None:
        """Where `art_footprint` is in the world."""
        footprint, frame = self.art_footprint, self._art_playhead.frame
        if footprint is None or frame is None:
            return None
        pose, (x, y, width, height) = self._art_appearance.look.pose, footprint
        left, top = pose.follow((x, y), frame.get_size())
        right, bottom = pose.follow((x + width, y + height), frame.get_size())
        area = FRect(left, top, right - left, bottom - top)
        area.normalize()
        return area.move(int(self.art_rect.x), int(self.art_rect.y))


_IGNORE_FRAME = OutlinedSprite.on_art_frame
