"""`SpriteSettings`: the attributes of an `OutlinedSprite` that say how it looks."""

from collections.abc import Iterable, Sequence
from typing import Any

from pygame import Surface
from pygame.typing import ColorLike, Point, RectLike

from ..base import arguments
from ..base.arguments import RGBA
from ..base.attributes import attribute
from ..lighting.lighting import Lighting, checked_lighting
from ..lighting.normals import NormalMap, checked_normals
from ..limits import MAX_SIDE
from ..outlines.outline import (
    DEFAULT_OUTLINE,
    KeptOutlines,
    Outline,
    Outlines,
    as_stack,
    checked_outlines,
)
from ..outlines.paints import Paint
from ..rendering.art_effects import Effect, art_changes, checked_effects
from ..rendering.emissive import checked_emissive
from ..rendering.geometry import Anchor
from ..rendering.tint import WHITE
from .declaring import DEFAULTS, sprite_setting
from .placement import as_anchor
from .state import SpriteState

# "outline" is what is drawn: "given_outline", with the sprite's own "corners" if that isn't None.
DEFAULTS.update(
    art_anchor=None,
    art_effects=None,
    outline=DEFAULT_OUTLINE,
    given_outline=DEFAULT_OUTLINE,
    corners=None,
)


class SpriteSettings:
    """Each `sprite_setting` here is a method that checks a new value and returns the value to keep.

    A colour's type includes `Any` because mypy checks a value in a subclass's body, such as
    `art_tint = "red"`, against the type that is read.
    """

    _art_state: SpriteState

    # The art's geometry

    @sprite_setting(False, SpriteState.change_geometry)
    def art_flip_x(self, flip: bool) -> bool:
        """True mirrors the art from left to right."""
        return arguments.flag("art_flip_x", flip)

    @sprite_setting(False, SpriteState.change_geometry)
    def art_flip_y(self, flip: bool) -> bool:
        """True turns the art upside down."""
        return arguments.flag("art_flip_y", flip)

    @sprite_setting(1, SpriteState.change_geometry)
    def art_zoom(self, zoom: float | Point) -> float | tuple[float, float]:
        """The art's scale: a number, or (x, y) to stretch it. A negative zoom mirrors.

        `art_rect` grows with it, about `art_anchor`.
        """
        if type(zoom) is float or isinstance(zoom, str) or not isinstance(zoom, Iterable):
            return arguments.number("art_zoom", zoom, -MAX_SIDE, MAX_SIDE)
        return arguments.pair("art_zoom", zoom, -MAX_SIDE, MAX_SIDE)

    @sprite_setting(0, SpriteState.change_rotation)
    def art_rotation(self, degrees: float) -> float:
        """Degrees anticlockwise, about `art_anchor`. `art_rect` doesn't turn."""
        return arguments.number("art_rotation", degrees)

    @sprite_setting(None, SpriteState.change_within_limits)
    def art_smooth(self, smooth: bool | None) -> bool | None:
        """Whether zoom and rotation blend pixels (True) or keep them blocky (False).

        None, the default, blends anti-aliased art and keeps pixel art blocky.
        """
        return None if smooth is None else arguments.flag("art_smooth", smooth)

    def _get_anchor(self) -> Anchor:
        state = self._art_state
        anchor: Anchor = state.settings["art_anchor"] or state.playhead.pivot or "center"
        return anchor

    @attribute(_get_anchor)
    def art_anchor(self, anchor: str | Point | None) -> None:
        """The point that the art turns about, and that stays put when its size changes.

        It is a name such as "midbottom", or (x, y) in the art's own pixels. Assign None for the
        sprite sheet's pivot, or else the centre.
        """
        checked = as_anchor("art_anchor", anchor)
        if checked != self._art_state.settings["art_anchor"]:
            self._art_state.change_geometry("art_anchor", checked)

    # The art's colours

    def _get_effects(self) -> Effect | Sequence[Effect] | None:
        effects: Effect | Sequence[Effect] | None = self._art_state.settings["art_effects"]
        return effects

    @attribute(_get_effects)
    def art_effects(self, effects: Effect | Iterable[Effect] | None) -> None:
        """Changes to the art before it is outlined: an effect, a list of them in order, or None.

        An effect is a `Recolor`, `Colorize`, `Adjust` or `Dissolve`, or your own function that
        takes a Surface and returns one of the same size. Your own runs at every draw.
        """
        state = self._art_state
        if effects is state.settings["art_effects"]:  # as games assign None at every tick
            return
        checked = checked_effects("art_effects", effects)
        old, new = (
            art_changes(each, None, state.geometry.size)
            for each in (state.settings["art_effects"], checked)
        )
        if new == old and not new.is_live:
            state.settings["art_effects"] = checked
        else:
            state.change("art_effects", checked)

    @sprite_setting(True)
    def show_art(self, show: bool) -> bool:
        """False draws the outline alone."""
        return arguments.flag("show_art", show)

    @sprite_setting(WHITE)
    def art_tint(self, color: ColorLike) -> RGBA | Any:
        """A colour that multiplies the art, but not its outline. White changes nothing."""
        return arguments.color("art_tint", color)

    @sprite_setting(None)
    def art_flash(self, color: ColorLike | None) -> RGBA | Any | None:
        """A colour that covers the art, as when it is hit, or None. It shows in the dark too.

        The colour's alpha is the strength: (255, 255, 255, 128) is half way to white.
        """
        return None if color is None else arguments.color("art_flash", color)

    @sprite_setting(255)
    def art_opacity(self, opacity: float) -> float:
        """From 0 (invisible) to 255 (solid), for the art and its outline.

        A value below 0 or above 255 counts as 0 or 255.
        """
        return arguments.clamped("art_opacity", opacity, 0, 255)

    # Its animation

    @sprite_setting(1, SpriteState.change_speed)
    def art_speed(self, speed: float) -> float:
        """How fast the animation plays: 2 is twice as fast, 0 pauses, and -1 plays backwards."""
        return arguments.number("art_speed", speed, -1e6, 1e6)

    # Light

    @sprite_setting(None)
    def lighting(self, lighting: Lighting | None) -> Lighting | None:
        """The `Lighting` that lights this sprite, or None."""
        return checked_lighting("lighting", lighting)

    @sprite_setting(True)
    def lit(self, lit: bool) -> bool:
        """False keeps the whole sprite bright, whatever its `lighting`."""
        return arguments.flag("lit", lit)

    @sprite_setting(None)
    def art_emissive(
        self, emissive: ColorLike | Iterable[ColorLike] | Surface | None
    ) -> RGBA | Sequence[RGBA] | Surface | Any | None:
        """The pixels that light doesn't darken, such as a house's windows, or None.

        Give their exact colour, or a list of colours. Or give a Surface of the frame's size, whose
        alpha says how much of each pixel stays bright. If it has no transparent pixel, its
        brightness does.
        """
        return checked_emissive("art_emissive", emissive)

    @sprite_setting(None)
    def art_normals(self, normals: NormalMap | None) -> NormalMap | None:
        """A `NormalMap`, which makes light show the art's bumps, or None."""
        return checked_normals("art_normals", normals)

    @sprite_setting(None)
    def art_footprint(self, rect: RectLike | None) -> RectLike | None:
        """The part of the art that stands on the ground, as a rect in its own pixels, or None.

        It makes the sprite upright, like a tree in a game seen at a slant. It is then lit as its
        feet are. In a `Lighting`'s walls, it casts a shadow of its own shape.
        """
        return None if rect is None else arguments.footprint("art_footprint", rect)

    @sprite_setting(None)
    def art_self_shadows(self, shades_itself: bool | None) -> bool | None:
        """As a wall, whether one part of it shades another, as a level in one picture must.

        None, the default, means that it does if its art is 256 pixels or more on a side.
        """
        return None if shades_itself is None else arguments.flag("art_self_shadows", shades_itself)

    # The outline

    def _get_outline(self) -> Outline | Sequence[Outline] | None:
        outline: Outline | Sequence[Outline] | None = self._art_state.settings["outline"]
        return outline

    @attribute(_get_outline)
    def outline(self, outline: Outlines) -> None:
        """An `Outline`, a list of them with the top one first, or None."""
        checked, settings = checked_outlines("outline", outline), self._art_state.settings
        if checked != settings["given_outline"]:
            self.__set_outline(checked, settings["corners"])

    def _get_corners(self) -> bool:
        corners: bool | None = self._art_state.settings["corners"]
        return self.__stack()[0].corners if corners is None else corners

    @attribute(_get_corners)
    def corners(self, corners: bool | None) -> None:
        """Whether outlines fill the diagonals, which makes their corners square.

        True or False holds for every outline that this sprite has or is later given. Assign None,
        which is how a sprite starts, to leave the choice to each `Outline`.
        """
        checked = None if corners is None else arguments.flag("corners", corners)
        if checked != self._art_state.settings["corners"]:
            self.__set_outline(self._art_state.settings["given_outline"], checked)

    def _get_outline_color(self) -> RGBA | Paint | Any:
        return self.__stack()[0].color

    @attribute(_get_outline_color)
    def outline_color(self, color: ColorLike | Paint) -> None:
        """The top outline's colour or paint."""
        top, *rest = self.__stack()
        self.__restack([top.replace(color=color), *rest])

    @property
    def outline_thickness(self) -> float:
        """The top outline's thickness, in pixels."""
        return self.__stack()[0].thickness if self.outline else 0

    @outline_thickness.setter
    def outline_thickness(self, thickness: float) -> None:
        top, *rest = self.__stack()
        self.__restack([top.replace(thickness=thickness), *rest])

    def __stack(self) -> tuple[Outline, ...]:
        """The outlines as they were given. With none, the shortcuts start from the default."""
        return as_stack(self._art_state.settings["given_outline"]) or (DEFAULT_OUTLINE,)

    def __restack(self, stack: list[Outline]) -> None:
        self.outline = stack if isinstance(self.outline, tuple) else stack[0]

    def __set_outline(self, given: KeptOutlines, corners: bool | None) -> None:
        self._art_state.change_within_limits("outline", _with_corners(given, corners))
        self._art_state.settings.update(given_outline=given, corners=corners)


def _with_corners(given: KeptOutlines, corners: bool | None) -> KeptOutlines:
    if given is None or corners is None:
        return given
    stack = tuple([outline.replace(corners=corners) for outline in as_stack(given)])
    return stack if isinstance(given, tuple) else stack[0]
