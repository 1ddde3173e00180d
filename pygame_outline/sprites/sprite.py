"""`OutlinedSprite`: its art, animation and place. The work is in `SpriteState`."""

import copy
import inspect
from collections.abc import Callable, Iterable
from typing import Any, Never, NoReturn, Self

import pygame
from pygame import FRect, Mask, Rect, Surface
from pygame.typing import ColorLike, Point, RectLike

from ..base import arguments
from ..base.arguments import flag
from ..base.attributes import setting
from ..lighting.lighting import Lighting
from ..lighting.normals import NormalMap
from ..outlines.outline import Outline, Outlines
from ..outlines.paints import Paint
from ..rendering.art_effects import Effect
from .animation import Animation, as_animation
from .class_values import SpriteClass, sprite_properties, starting_values
from .placement import Placement
from .playhead import Playhead
from .render_job import prepare
from .setting_values import SettingValues
from .settings import SpriteSettings
from .state import SpriteState

AnyArt = Surface | Iterable[Surface] | Animation


_NOT_GIVEN: Any = ...  # since None is a value that can be given


def _overridable_freely(method: Callable[..., None]) -> Callable[..., None]:
    """Lets a type checker accept any arguments in a subclass, as it does for Sprite.update."""
    return method


class HasArtState(SpriteSettings):
    """The base of `OutlinedSprite`. It has no metaclass, so `isinstance` is quicker with it."""

    # In __new__, since a ported class may skip our __init__ and call Sprite.__init__(self).
    # In a base class, so that `inspect.signature` shows the arguments of __init__.
    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        sprite = super().__new__(cls)
        sprite._art_state = SpriteState(SettingValues(), Placement(), Playhead(), None)
        for name, value in starting_values(cls).items():
            setattr(sprite, name, value)
        return sprite


class OutlinedSprite(HasArtState, pygame.sprite.Sprite, metaclass=SpriteClass):
    """A sprite whose `image` is its `art` with an outline. Any Group draws it.

    Use `art` and `art_rect` in the game's logic: no outline changes them. `image` and `rect` are
    for drawing. Every setting can be assigned at any time, and shows at the next draw.

    groups: the Groups to add it to.
    art: a Surface, a list of them, or an `Animation`.
    outline: an `Outline`, a list of them, or None. By default, one black pixel.
    corners: whether its outlines have square corners. By default, each `Outline` chooses.
    lighting: the `Lighting` that lights it. By default, none.
    lit: False keeps it bright, whatever its `lighting`.

    Each other argument sets the attribute of its name, and `anchor` is short for `art_anchor`.
    A value in a subclass's body, such as `art = coin`, is what each new sprite starts with.
    """

    _art_killed = False  # whether `kill` was ever called, which `alive` can't tell

    def __init__(
        self,
        *groups: Any,
        art: AnyArt | None = _NOT_GIVEN,
        outline: Outlines = _NOT_GIVEN,
        corners: bool | None = _NOT_GIVEN,
        lighting: Lighting | None = _NOT_GIVEN,
        lit: bool = _NOT_GIVEN,
        anchor: str | Point | None = _NOT_GIVEN,
        art_anchor: str | Point | None = _NOT_GIVEN,
        art_rect: RectLike = _NOT_GIVEN,
        art_position: Point = _NOT_GIVEN,
        art_flip_x: bool = _NOT_GIVEN,
        art_flip_y: bool = _NOT_GIVEN,
        art_zoom: float | Point = _NOT_GIVEN,
        art_rotation: float = _NOT_GIVEN,
        art_smooth: bool | None = _NOT_GIVEN,
        art_trim: bool = _NOT_GIVEN,
        art_effects: Effect | Iterable[Effect] | None = _NOT_GIVEN,
        art_tint: ColorLike = _NOT_GIVEN,
        art_flash: ColorLike | None = _NOT_GIVEN,
        art_opacity: float = _NOT_GIVEN,
        show_art: bool = _NOT_GIVEN,
        outline_color: ColorLike | Paint = _NOT_GIVEN,
        outline_thickness: float = _NOT_GIVEN,
        art_animation: Animation | None = _NOT_GIVEN,
        art_index: int = _NOT_GIVEN,
        art_speed: float = _NOT_GIVEN,
        art_emissive: ColorLike | Iterable[ColorLike] | Surface | None = _NOT_GIVEN,
        art_normals: NormalMap | None = _NOT_GIVEN,
        art_footprint: RectLike | None = _NOT_GIVEN,
        art_solid: bool | None = _NOT_GIVEN,
        art_self_shadows: bool | None = _NOT_GIVEN,
        mask: Mask | None = _NOT_GIVEN,
        **unknown: Never,
    ) -> None:
        given = {name: value for name, value in locals().items() if value is not _NOT_GIVEN}
        for name in unknown:
            _refuse_argument(name)
        for group in groups:
            if isinstance(group, Surface | Animation | Outline | str):
                wanted = "Groups (name the others: art=..., outline=...)"
                raise TypeError(arguments.complaint("the first arguments", group, wanted))
        if anchor is not _NOT_GIVEN:
            if art_anchor is not _NOT_GIVEN:
                raise TypeError("anchor is short for art_anchor: give only one of them")
            given["art_anchor"] = anchor
        if self._art_state.placement.positioned and art_rect is _NOT_GIVEN:
            # The class's `art_position` must hold for the art and the anchor that are given here.
            given.setdefault("art_position", self.art_position)
        for name in sprite_properties(OutlinedSprite):
            if name in given:
                setattr(self, name, given[name])
        super().__init__(*groups)
        if isinstance(self, pygame.sprite.DirtySprite):  # whose __init__ hides the class's value
            self.dirty = getattr(type(self), "dirty", self.dirty)

    def __copy__(self) -> Self:
        """A sprite with the same art and settings, that goes its own way and is in no group."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _art_state=copy.copy(self._art_state), _art_killed=False)
        pygame.sprite.Sprite.__init__(twin)
        return twin

    # The art and its animation

    def _current_frame(self) -> Surface | Any:
        return self._art_state.playhead.frame

    def _change_art(self, name: str, art: Surface | Animation | None) -> None:
        if isinstance(art, Animation):
            OutlinedSprite.play(self, art)  # a game may have hidden `play`
        else:
            self._art_state.switch(art)

    @setting(change=_change_art, read=_current_frame)
    def art(self, art: AnyArt | None) -> Surface | Animation | None:
        """The current frame, as a plain Surface. Drawing on it shows at the next draw.

        Assign a Surface, a list of them (played at 10 a second), or an `Animation`.
        """
        return art if art is None or isinstance(art, Surface) else as_animation("art", art)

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
        playing = self._art_state.playhead.animation
        if restart or animation is not playing or playing is None:
            animation = as_animation("animation", animation)
            restart = flag("restart", restart)
            if restart or animation != playing:
                self._art_state.switch(animation, flag("keep_time", keep_time) and not restart)

    @property
    def art_animation(self) -> Animation | None:
        """The `Animation` that is playing, or None."""
        return self._art_state.playhead.animation

    @art_animation.setter
    def art_animation(self, animation: Animation | None) -> None:
        self.art = self.art if animation is None else as_animation("art_animation", animation)

    @property
    def art_index(self) -> int:
        """The current frame's index in `art_animation`, or 0 for a still. Assigning it seeks."""
        return self._art_state.playhead.index

    @art_index.setter
    def art_index(self, index: int) -> None:
        last = len(self.art_animation) - 1 if self.art_animation else 0
        self._art_state.playhead.seek(arguments.whole("art_index", index, 0, last))
        self._art_state.fit_to_frame()

    @property
    def animation_finished(self) -> bool:
        """True once an animation that does not loop has run out."""
        return self._art_state.playhead.finished

    @_overridable_freely
    def update(self, dt: Any = None, *args: Any, **kwargs: Any) -> None:
        """Advance the animation by `dt` seconds, or by pygame's clock where `dt` is no number."""
        playhead = self._art_state.playhead
        if type(dt) is float and dt >= 0.0 and (left := playhead.left - dt * playhead.speed) > 0.0:
            playhead.left = left  # most ticks stay on the same frame
        elif entered := playhead.advance(dt):
            if getattr(self.on_art_frame, "__func__", None) is _IGNORE_FRAME:  # nobody listens
                self._art_state.fit_to_frame()
                return
            for index in playhead.replay(entered):
                self._art_state.fit_to_frame()
                self.on_art_frame(index)

    def on_art_frame(self, index: int) -> None:
        """Override this to act on a frame. `update` calls it for each one entered, in order."""

    def kill(self) -> None:
        """Remove it from all Groups. As a wall, it stops blocking light."""
        self._art_state.playhead.interrupt()
        self._art_killed = True
        super().kill()

    def prepare(self, *arts: AnyArt) -> None:
        """Outline frames now, with the present settings, so that their first showing is free.

        Give it sheets, animations or Surfaces. With none it takes the sprite's own art.
        """
        settings = copy.copy(self._art_state.settings)
        for art in arts or filter(None, [self.art_animation or self.art]):
            frames = art if isinstance(art, Surface) else as_animation("art", art)
            prepare(settings, frames, self._art_state.collision_shape.assigned_box)

    # Where it is

    @property
    def art_rect(self) -> FRect | Rect:
        """Where the art is, without its outline. Use it to move the sprite and for collisions."""
        placement = self._art_state.placement
        if placement.rect != placement.seen:
            placement.sync()
        return placement.art_rect

    @art_rect.setter
    def art_rect(self, rect: RectLike) -> None:
        self._art_state.assign_art_rect(arguments.rect("art_rect", rect))

    @property
    def art_position(self) -> tuple[float, float]:
        """Where `art_anchor` is in the world. Assigning it moves `art_rect`."""
        art_rect = self.art_rect
        right, down = self._art_state.anchor_offset()
        return art_rect.x + right, art_rect.y + down

    @art_position.setter
    def art_position(self, position: Point) -> None:
        x, y = arguments.pair("art_position", position)
        right, down = self._art_state.anchor_offset()
        self.art_rect.topleft = x - right, y - down
        self._art_state.placement.positioned = True

    @property
    def rect(self) -> FRect | Rect:
        """Where `image` is drawn. Moving it moves the art; assigning it centres the art on it."""
        state = self._art_state
        if state.needs_new_job or state.job.box_follows_art:
            state.current()
        return state.placement.sync()

    @rect.setter  # type: ignore[override]
    def rect(self, rect: RectLike) -> None:
        self._art_state.assign_rect(arguments.rect("rect", rect))

    # What is drawn

    @property
    def image(self) -> Surface:
        """The finished picture, which is this sprite's own. It is made again when anything changes.

        To change what the sprite shows, assign `art`. To see how the outline is drawn, read
        `pygame_outline/outlines/sampling.py`.
        """
        return self._art_state.image()

    @image.setter
    def image(self, image: Surface | None) -> None:
        raise AttributeError(
            "an OutlinedSprite makes its own image: assign art instead, as in self.art = surface"
        )

    @property
    def mask(self) -> Mask:
        """The art without its outline, aligned to `rect`, for `pygame.sprite.collide_mask`.

        For a hit box of your own, assign a Mask that is aligned to the art. None undoes that.
        """
        state = self._art_state
        return state.collision_shape.mask(*state.current())

    @mask.setter
    def mask(self, mask: Mask | None) -> None:
        if mask is not None:
            arguments.instance("mask", mask, Mask, "a pygame.Mask, or None")
        self._art_state.assign_mask(mask)


_IGNORE_FRAME = OutlinedSprite.on_art_frame


def _refuse_argument(name: str) -> NoReturn:
    known = inspect.signature(OutlinedSprite).parameters.keys() - {"groups", "unknown"}
    meant = "art" if name == "image" else f"art_{name}"
    advice = arguments.suggestion(meant if meant in known else name, sorted(known))
    raise TypeError(f"OutlinedSprite has no argument {name!r}{advice}")
