"""`OutlinedSprite`: its art, animation and place. The work is in `SpriteState`."""

import copy
import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Never, Self, overload

import pygame
from pygame import FRect, Mask, Rect, Surface, Vector2
from pygame.typing import ColorLike, Point, RectLike

from ..base import arguments
from ..base.arguments import flag
from ..base.attributes import NOT_GIVEN, setting
from ..base.class_values import SettingsClass, assign_starting_values
from ..base.copies import shallow_copy
from ..lighting.lighting import Lighting
from ..lighting.normals import NormalMap
from ..outlines.outline import Outline, Outlines
from ..outlines.paints import Paint
from ..rendering.art_effects import Effect
from .animation import Animation, as_animation
from .placement import Placement
from .playhead import Playhead
from .position import Position
from .render_job import prepare
from .setting_values import SettingValues
from .settings import SpriteSettings
from .state import SpriteState

AnyArt = Surface | Iterable[Surface] | Animation

_new_tuple = tuple.__new__  # makes a named tuple in half the time that its constructor takes


def _overridable_freely(method: Callable[..., None]) -> Callable[..., None]:
    """Return `method` unchanged, but hide its signature from type checkers.

    A subclass may then override it with any arguments, as it may override `Sprite.update`.
    """
    return method


class HasArtState(SpriteSettings):
    """The base of `OutlinedSprite`, which gives each new sprite its `SpriteState`.

    The library tests for this class with `isinstance`. That is quicker than testing for
    `OutlinedSprite`, which has a metaclass.
    """

    # In __new__, since a ported class may skip our __init__ and call Sprite.__init__(self).
    # In a base class, so that `inspect.signature` shows the arguments of __init__.
    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        sprite = super().__new__(cls)
        sprite._art_state = SpriteState(SettingValues(), Placement(), Playhead())
        assign_starting_values(sprite)
        return sprite


class OutlinedSprite(HasArtState, pygame.sprite.Sprite, metaclass=SettingsClass):
    """A sprite whose `image` is its `art` with an outline. Any Group draws it.

    Use `art`, `art_position` and `art_hitbox` in the game's logic: no outline changes them. `image`
    and `rect` are for drawing. Every setting can be assigned at any time, and shows at the next
    draw.

    groups: the Groups to add it to.
    art: a Surface, a list of them, or an `Animation`.
    outline: an `Outline`, a list of them, or None. By default, one black pixel.
    corners: whether its outlines have square corners. By default, each `Outline` chooses.
    lighting: the `Lighting` that lights it. By default, none.
    lit: False keeps it bright, whatever its `lighting`.

    Each other argument sets the attribute of its name, and `anchor` is short for `art_anchor`.
    A value in a subclass's body, such as `art = coin`, is what each new sprite starts with.
    """

    _OVERRULED_BY: ClassVar[dict[str, tuple[str, ...]]] = {
        "outline_color": ("outline",),
        "outline_thickness": ("outline",),
        "art": ("art_animation",),
        "art_animation": ("art",),
        "art_index": ("art", "art_animation"),
        "art_position": ("art_rect", "rect"),
        "rect": ("art_rect", "art_position"),
    }
    _TAKE_FUNCTIONS = ("art_effects",)

    _art_killed = False  # whether `kill` was ever called, which `alive` can't tell

    def __init__(
        self,
        *groups: Any,
        art: AnyArt | None = NOT_GIVEN,
        outline: Outlines = NOT_GIVEN,
        corners: bool | None = NOT_GIVEN,
        lighting: Lighting | None = NOT_GIVEN,
        lit: bool = NOT_GIVEN,
        anchor: str | Point | None = NOT_GIVEN,
        art_anchor: str | Point | None = NOT_GIVEN,
        art_rect: RectLike = NOT_GIVEN,
        art_position: Point = NOT_GIVEN,
        art_hitbox: RectLike | None = NOT_GIVEN,
        art_flip_x: bool = NOT_GIVEN,
        art_flip_y: bool = NOT_GIVEN,
        art_zoom: float | Point = NOT_GIVEN,
        art_rotation: float = NOT_GIVEN,
        art_smooth: bool | None = NOT_GIVEN,
        art_trim: bool = NOT_GIVEN,
        art_effects: Effect | Iterable[Effect] | None = NOT_GIVEN,
        art_tint: ColorLike = NOT_GIVEN,
        art_flash: ColorLike | None = NOT_GIVEN,
        art_opacity: float = NOT_GIVEN,
        show_art: bool = NOT_GIVEN,
        outline_color: ColorLike | Paint = NOT_GIVEN,
        outline_thickness: float = NOT_GIVEN,
        art_animation: Animation | None = NOT_GIVEN,
        art_index: int = NOT_GIVEN,
        art_speed: float = NOT_GIVEN,
        art_emissive: ColorLike | Iterable[ColorLike] | Surface | None = NOT_GIVEN,
        art_normals: NormalMap | None = NOT_GIVEN,
        art_footprint: RectLike | None = NOT_GIVEN,
        art_solid: bool | None = NOT_GIVEN,
        art_self_shadows: bool | None = NOT_GIVEN,
        mask: Mask | None = NOT_GIVEN,
        **unknown: Never,
    ) -> None:
        # This only declares the arguments, for editors and `help`. `_construct` runs in its place,
        # since it is far quicker to see just the arguments that were given.
        ...

    def _construct(self, *groups: Any, **given: Any) -> None:
        """The real `__init__`. It assigns the settings in `given`, and adds the sprite to `groups`.

        `given` has just the keyword arguments that the game passed.
        """
        for group in groups:
            if isinstance(group, (Surface, Animation, Outline, str)):
                wanted = "Groups (name the others: art=..., outline=...)"
                raise TypeError(arguments.complaint("the first arguments", group, wanted))
        if given:
            _assign_arguments(self, given)
        super().__init__(*groups)
        if isinstance(self, pygame.sprite.DirtySprite):  # whose __init__ hides the class's value
            self.dirty = getattr(type(self), "dirty", self.dirty)

    if not TYPE_CHECKING:
        __init__ = wraps(__init__)(_construct)

    def __copy__(self) -> Self:
        """Return an independent sprite with the same art, settings and place, in no group."""
        twin = shallow_copy(self)
        twin._art_state, twin._art_killed = copy.copy(self._art_state), False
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
        """Switch to `animation`, which may also be a list of Surfaces.

        If an equal animation is playing, it carries on, so this can be called at every tick.

        restart: True starts from the beginning, even if the animation is playing already.
        keep_time: True starts the new animation as far through its cycle as the old one was. That
            suits a character that turns as it walks. `restart` overrules it.
        """
        playing = self._art_state.playhead.animation
        if restart or animation is not playing or playing is None:
            animation = as_animation("animation", animation)
            restart = flag("restart", restart)
            if restart or animation != playing:
                self._art_state.switch(animation, flag("keep_time", keep_time) and not restart)

    @property
    def art_animation(self) -> Animation | None:
        """The `Animation` that is playing or has finished, or None if the art is no animation.

        Assign one to play it. Assign None to stop, and keep the current frame as the art.
        """
        return self._art_state.playhead.animation

    @art_animation.setter
    def art_animation(self, animation: Animation | None) -> None:
        self.art = self.art if animation is None else as_animation("art_animation", animation)

    @property
    def art_index(self) -> int:
        """The current frame's index in `art_animation`, or 0 if the art is a single Surface.

        Assign it to jump to the start of that frame.
        """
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
        """Advance the animation by `dt` seconds, and call `on_art_frame` for each frame entered.

        If `dt` is left out or is no number, the time is taken from pygame's clock. Any other
        arguments are ignored.
        """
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
        """Override this to act when the animation reaches a frame, as for a footstep's sound.

        `update` calls it for each frame entered, in order, with its `index` in `art_animation`.
        """

    def kill(self) -> None:
        """Remove the sprite from all Groups, and stop it blocking any `Lighting`'s light."""
        self._art_state.playhead.interrupt()
        self._art_killed = True
        super().kill()

    def prepare(self, *arts: AnyArt) -> None:
        """Outline and cache frames now, with the present settings, so that they are quick to show.

        Each of `arts` is a sheet, an animation or a Surface. With none, it prepares the sprite's
        own art.
        """
        settings = copy.copy(self._art_state.settings)
        for art in arts or filter(None, [self.art_animation or self.art]):
            frames = art if isinstance(art, Surface) else as_animation("art", art)
            prepare(settings, frames, self._art_state.collider.assigned_box)

    # Where it is

    @property
    def art_rect(self) -> FRect | Rect:
        """The frame's box in the world, without its outline. Moving it moves the sprite.

        It grows with `art_zoom`, but doesn't turn with `art_rotation`.
        """
        placement = self._art_state.placement
        if placement.rect != placement.seen:
            placement.sync()
        return placement.art_rect

    @art_rect.setter
    def art_rect(self, rect: RectLike) -> None:
        self._art_state.assign_art_rect(arguments.rect("art_rect", rect))

    @property
    def art_position(self) -> Position | Any:
        """Where `art_anchor` is in the world, as `(x, y)`. Assign it, or add to it, to move.

        Once you have assigned `art_position`, it stays the same when the art or the anchor changes.
        """
        return _new_tuple(Position, self._art_state.placement.position())

    @art_position.setter
    def art_position(self, position: Point) -> None:
        x, y = arguments.pair("art_position", position)
        placement = self._art_state.placement  # its work is done here, which saves a call
        if placement.rect != placement.seen:
            placement.sync()
        right, down = placement.offset or placement.anchor_offset()
        placement.art_rect.topleft = x - right, y - down
        if not placement.positioned:
            placement.positioned = True
            self._art_state.fit_to_frame()

    # To a type checker, a point and a rect are both just a sequence of numbers.
    @overload
    def art_to_world(self, part: tuple[float, float] | Vector2 | str, /) -> Vector2: ...
    @overload
    def art_to_world(self, part: tuple[float, float, float, float] | Rect | FRect, /) -> FRect: ...
    @overload
    def art_to_world(self, part: RectLike | None, /) -> Any: ...
    def art_to_world(self, part: Any, /) -> Vector2 | FRect:
        """Find where a point or a rect of the art is in the world, after flips, zoom and rotation.

        `part` is in the art's own pixels. A point gives a `Vector2`. A rect gives an `FRect`, which
        is the upright box round it if the art is turned. An anchor's name, such as "midtop", gives
        the point that it would name as `art_anchor`.
        """
        state = self._art_state
        return state.pose().in_world(part, state.placement.exact_position())

    @property
    def rect(self) -> FRect | Rect:
        """Where `image` is drawn, outline included.

        Moving this rect moves the sprite. Assigning another rect centres the sprite on that rect.
        """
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
        state = self._art_state
        art, job = state.current()
        drawn = state.drawn(art, job)
        return drawn.image or drawn.hand_out()

    @image.setter
    def image(self, image: Surface | None) -> None:
        raise AttributeError(
            "an OutlinedSprite makes its own image: assign art instead, as in self.art = surface"
        )

    @property
    def mask(self) -> Mask:
        """The art without its outline, aligned to `rect`, for `pygame.sprite.collide_mask`.

        To have `collide_mask` use other pixels, assign a Mask that is aligned to the art. Assign
        None to undo that.
        """
        state = self._art_state
        return state.collider.mask(*state.current())

    @mask.setter
    def mask(self, mask: Mask | None) -> None:
        if mask is not None:
            arguments.instance("mask", mask, Mask, "a pygame.Mask, or None")
        self._art_state.assign_mask(mask)


_IGNORE_FRAME = OutlinedSprite.on_art_frame
_ARGUMENTS = inspect.signature(OutlinedSprite).parameters.keys() - {"groups", "unknown"}
_ORDER = {name: index for index, name in enumerate(OutlinedSprite._setting_properties)}


def _assign_arguments(sprite: OutlinedSprite, given: dict[str, Any]) -> None:
    """Check the names of the constructor's keyword arguments, `given`, and assign each to `sprite`.

    They are assigned in a fixed order, so the order in which the game wrote them doesn't matter.

    `anchor` is assigned as `art_anchor`. An unknown name raises TypeError. If art is given, any art
    from the sprite's class is dropped first, so that it can't affect the sprite's size or place.
    """
    if unknown := given.keys() - _ARGUMENTS:
        name = min(unknown)
        meant = "art" if name == "image" else f"art_{name}"
        advice = arguments.suggestion(meant if meant in _ARGUMENTS else name, sorted(_ARGUMENTS))
        raise TypeError(f"OutlinedSprite has no argument {name!r}{advice}")
    if "anchor" in given:
        if "art_anchor" in given:
            raise TypeError("anchor is short for art_anchor: give only one of them")
        given["art_anchor"] = given.pop("anchor")
    if "art" in given or given.get("art_animation") is not None:
        sprite._art_state.forget_art()  # the argument replaces any art that the class gave
    for name in sorted(given, key=_ORDER.__getitem__):
        setattr(sprite, name, given[name])
