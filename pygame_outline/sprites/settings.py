"""`SpriteSettings`: the attributes of an `OutlinedSprite` that say how it looks.

The *art* is the sprite's own picture, without its outline. `art_rect` is the art's box in the
world. `art_anchor` is the point of the art that it turns and zooms about, and `art_position` is
where that point is in the world. A `Lighting`'s *walls* are the things that block its light.
"""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from operator import attrgetter
from typing import Any

from pygame import Surface
from pygame.sprite import Sprite
from pygame.typing import ColorLike, Point, RectLike

from ..base import arguments
from ..base.arguments import RGBA
from ..base.attributes import setting
from ..base.rects import XY
from ..lighting.lighting import Lighting, checked_lighting
from ..lighting.normals import NormalMap, checked_normals
from ..limits import MAX_SIDE
from ..outlines.outline import (
    DEFAULT_OUTLINE,
    Outline,
    Outlines,
    as_stack,
    checked_outlines,
    has_corners,
)
from ..outlines.paints import Paint
from ..rendering.art_effects import Effect, checked_effects
from ..rendering.emissive import checked_emissive
from ..rendering.geometry import Anchor
from . import setting_changes as changes
from .placement import as_anchor
from .state import SpriteState


@singledispatch
def corners_drawn_by(group: Any) -> bool:
    """Whether `group` draws outlines with square corners round its sprites.

    An ordinary group draws no outlines, and gives False. `OutlinedGroup` registers its own version.
    """
    return False


class SpriteSettings:
    """The base class that gives `OutlinedSprite` its settings.

    Each `@setting` method becomes an attribute, which its docstring describes. The method checks a
    new value, and returns the value to store in the sprite's `SettingValues`.

    A colour's type includes `Any` because mypy checks a value in a subclass's body, such as
    `art_tint = "red"`, against the type that is read.
    """

    _art_state: SpriteState

    # What `setting` needs of its holder.
    _setting_values = property(attrgetter("_art_state.settings"))
    _change_setting = changes.keep

    # The art's geometry

    @setting(change=changes.flip_or_zoom)
    def art_flip_x(self, flip: bool) -> bool:
        """True mirrors the art from left to right."""
        return arguments.flag("art_flip_x", flip)

    @setting(change=changes.flip_or_zoom)
    def art_flip_y(self, flip: bool) -> bool:
        """True turns the art upside down."""
        return arguments.flag("art_flip_y", flip)

    @setting(change=changes.flip_or_zoom)
    def art_zoom(self, zoom: float | Point) -> float | XY:
        """The art's scale: a number, or (x, y) to stretch it. A negative zoom mirrors.

        `art_rect` grows with it, about `art_anchor`.
        """
        if type(zoom) is float or isinstance(zoom, str) or not isinstance(zoom, Iterable):
            return arguments.number("art_zoom", zoom, -MAX_SIDE, MAX_SIDE)
        return arguments.pair("art_zoom", zoom, -MAX_SIDE, MAX_SIDE)

    @setting(change=changes.turn)
    def art_rotation(self, degrees: float) -> float:
        """Degrees anticlockwise, about `art_anchor`. `art_rect` doesn't turn."""
        return arguments.number("art_rotation", degrees)

    @setting(change=changes.keep_within_limits)
    def art_smooth(self, smooth: bool | None) -> bool | None:
        """Whether zoom and rotation blend pixels (True) or keep them blocky (False).

        None, the default, blends anti-aliased art and keeps pixel art blocky.
        """
        return None if smooth is None else arguments.flag("art_smooth", smooth)

    def _anchor_in_use(self) -> Anchor:
        state = self._art_state
        return state.settings.art_anchor or state.pivot or "center"

    @setting(change=changes.move_anchor, read=_anchor_in_use)
    def art_anchor(self, anchor: str | Point | None) -> Anchor | None:
        """The point of the art that is at `art_position`. The art turns and zooms about it.

        It is a name such as "midbottom", or (x, y) in the art's own pixels. Assign None to use the
        point that the sprite sheet gave the frame (its pivot), or else the centre. Reading it gives
        the anchor that is in use, and never None.
        """
        return as_anchor("art_anchor", anchor)

    @setting(change=changes.store_hitbox)
    def art_hitbox(self, rect: RectLike | None) -> RectLike | Any | None:
        """The rect that collides, in the art's own pixels, or None.

        `collide_art` and `collide_point` use it. It flips, zooms and turns with the art, and
        `art_to_world(art_hitbox)` says where it is in the world.
        """
        return None if rect is None else arguments.part_of_art("art_hitbox", rect)

    @setting
    def art_trim(self, trim: bool) -> bool:
        """True cuts `image` and `rect` down to what shows, for a frame with wide, clear margins.

        The screen looks the same, and every other setting keeps the whole frame's coordinates.
        """
        return arguments.flag("art_trim", trim)

    # The art's colours

    @setting(change=changes.swap_effects)
    def art_effects(
        self, effects: Effect | Iterable[Effect] | None
    ) -> Effect | Sequence[Effect] | None:
        """Changes to the art before it is outlined: an effect, a list of them in order, or None.

        An effect is a `Recolor`, `Colorize`, `Adjust` or `Dissolve`, or your own function that
        takes a Surface and returns one of the same size. Your own runs at every draw.
        """
        return checked_effects("art_effects", effects)

    @setting
    def show_art(self, show: bool) -> bool:
        """False draws the outline alone."""
        return arguments.flag("show_art", show)

    @setting
    def art_tint(self, color: ColorLike) -> RGBA | Any:
        """A colour that multiplies the art, but not its outline. White changes nothing."""
        return arguments.color("art_tint", color)

    @setting
    def art_flash(self, color: ColorLike | None) -> RGBA | Any | None:
        """A colour that covers the art, as when it is hit, or None. It shows in the dark too.

        The colour's alpha is the strength: (255, 255, 255, 128) is half way to white.
        """
        return None if color is None else arguments.color("art_flash", color)

    @setting
    def art_opacity(self, opacity: float) -> float:
        """From 0 (invisible) to 255 (solid), for the art and its outline.

        A value below 0 or above 255 counts as 0 or 255.
        """
        return arguments.clamped("art_opacity", opacity, 0, 255)

    # Its animation

    @setting(change=changes.set_speed)
    def art_speed(self, speed: float) -> float:
        """How fast the animation plays: 2 is twice as fast, 0 pauses, and -1 plays backwards."""
        return arguments.number("art_speed", speed, -1e6, 1e6)

    # Light

    @setting
    def lighting(self, lighting: Lighting | None) -> Lighting | None:
        """The `Lighting` that lights this sprite, or None."""
        return checked_lighting("lighting", lighting)

    @setting
    def lit(self, lit: bool) -> bool:
        """False keeps the whole sprite bright, whatever its `lighting`."""
        return arguments.flag("lit", lit)

    @setting
    def art_emissive(
        self, emissive: ColorLike | Iterable[ColorLike] | Surface | None
    ) -> RGBA | Sequence[RGBA] | Surface | Any | None:
        """The pixels that stay bright in the dark, such as a house's windows, or None.

        Give their exact colour, or a list of colours. Or give a mask: a Surface of the frame's
        size, whose alpha says how much of each pixel stays bright. If the mask is wholly opaque,
        its brightness is used instead, so white stays bright and black doesn't.
        """
        return checked_emissive("art_emissive", emissive)

    @setting
    def art_normals(self, normals: NormalMap | None) -> NormalMap | None:
        """A `NormalMap`, which makes light show the art's bumps, or None."""
        return checked_normals("art_normals", normals)

    @setting
    def art_footprint(self, rect: RectLike | None) -> RectLike | None:
        """The part of the art that stands on the ground, as a rect in the art's pixels, or None.

        A footprint makes the sprite *upright*, like a tree in a game that is seen at a slant. The
        whole sprite then gets the light that falls on its footprint. If it is among a `Lighting`'s
        walls, it casts a shadow in the shape of its art.
        """
        return None if rect is None else arguments.part_of_art("art_footprint", rect)

    @setting
    def art_solid(self, solid: bool | None) -> bool:
        """Whether light can't pass the sprite's `art_footprint`, as for a house or a palisade.

        If the sprite is among a `Lighting`'s walls, its footprint then blocks every lamp. A lamp
        behind the sprite hardly lights its front.
        """
        return arguments.flag("art_solid", False if solid is None else solid)

    @setting
    def art_self_shadows(self, shades_itself: bool | None) -> bool | None:
        """Whether one part of the art casts shadows on another, in a `Lighting`'s walls.

        A whole level that is drawn as one picture needs this. None, the default, means True if the
        art, before any zoom, is 256 pixels or more on a side.
        """
        return None if shades_itself is None else arguments.flag("art_self_shadows", shades_itself)

    # The outline

    @setting(change=changes.keep_within_limits)
    def outline(self, outline: Outlines) -> Outline | Sequence[Outline] | None:
        """An `Outline`, a list of them with the top one first, or None."""
        return checked_outlines("outline", outline)

    def _has_corners(self) -> bool:
        settings = self._art_state.settings
        if settings.corners is None and not settings.outline:  # any outline is then a group's
            sprite: Any = self
            return any(map(corners_drawn_by, Sprite.groups(sprite)))
        return has_corners(settings.outline, settings.corners)

    @setting(change=changes.keep_within_limits, read=_has_corners)
    def corners(self, corners: bool | None) -> bool | None:
        """Whether outlines fill the diagonals, which makes their corners square.

        True or False holds for every outline that this sprite has or is later given. Assign None,
        which is how a sprite starts, to leave the choice to each `Outline`.

        While this is None, it reads as the top outline's `corners`. If the sprite has no outline,
        it reads as whether any of its groups draws corners.
        """
        return None if corners is None else arguments.flag("corners", corners)

    def _top_outline_color(self) -> RGBA | Paint | Any:
        return self.__stack()[0].color

    @setting(change=changes.assign_outline, read=_top_outline_color)
    def outline_color(self, color: ColorLike | Paint) -> Outlines:
        """The top outline's colour, or its paint, such as a `Gradient`.

        Assigning it replaces `outline` with a copy that has the new colour. A sprite with no
        outline reads as black, and assigning gives it an outline of one pixel.
        """
        return self.__with_top_changed(color=color)

    def _top_outline_thickness(self) -> float:
        return self.__stack()[0].thickness if self.outline else 0

    @setting(change=changes.assign_outline, read=_top_outline_thickness)
    def outline_thickness(self, thickness: float) -> Outlines:
        """The top outline's thickness in pixels, or 0 if there is no outline.

        Assigning it replaces `outline` with a copy that has the new thickness. A sprite with no
        outline gets a black one.
        """
        return self.__with_top_changed(thickness=thickness)

    def __stack(self) -> tuple[Outline, ...]:
        """Return the outlines that `outline_color` and `outline_thickness` use, the top one first.

        For a sprite with no outline, that is the default outline.
        """
        return as_stack(self._art_state.settings.outline) or (DEFAULT_OUTLINE,)

    def __with_top_changed(self, **settings: object) -> Outlines:
        """Return a new value for `outline`, in which the top outline has these `settings`.

        It is a list if `outline` is one, and otherwise a single `Outline`. A sprite with no outline
        starts from the default one. Nothing is stored.
        """
        top, *rest = self.__stack()
        top = top.replace(**settings)
        return [top, *rest] if isinstance(self.outline, tuple) else top
