"""`with_outline`: an outline for a game that exists, added where it blits."""

from typing import Any, Literal

from pygame import FRect, Rect, Surface
from pygame.typing import RectLike

from .. import arguments
from ..lighting.lighting import Lighting, checked_lighting
from ..outline import DEFAULT_OUTLINE, Outlines, rings_of
from ..pictures.art import art_of
from ..pictures.finish import finished
from ..pictures.rings import paint_rings, ring_settings
from ..pictures.runner import render
from ..surfaces.pixels import blank, cell_of


def with_outline(
    image: Surface,
    dest: Any,
    outline: Outlines | Literal[False] = DEFAULT_OUTLINE,
    *,
    art: bool = True,
    area: RectLike | None = None,
    lighting: Lighting | None = None,
    footprint: RectLike | None = None,
) -> tuple[Surface, Any]:
    """Turn the two arguments of a blit into those of an outlined blit.

        screen.blit(*with_outline(sprite.image, position, Outline("white")))

    The art lands where it would have. The result is a new Surface, made from a cached picture.

    outline: an `Outline` or a list of them. None or False draws no outline.
    art: False draws the outline alone, if there is one.
    area: the part of `image` to draw, as for `blit`.
    lighting: lights the picture as that place was lit by the last `lighting.apply(screen)`.
    footprint: the part that stands on the ground, in the pixels of what is drawn. See
        `OutlinedSprite.art_footprint`.
    """
    if not outline and area is None and lighting is None:
        return image, dest
    if not isinstance(image, Surface) or type(art) is not bool:
        image, art = arguments.surface("image", image), arguments.flag("art", art)
    try:
        # Unary + raises TypeError for strings, which int() would accept.
        x, y = int(+dest[0]), int(+dest[1])
    except (TypeError, LookupError):
        x, y = _corner_of(dest)
    ground = None
    if footprint is not None:
        ground = FRect(arguments.footprint("footprint", footprint)).move(x, y)
    if area is not None:
        image, x, y = _cut_out(image, Rect(arguments.rect("area", area)), x, y)
        if not outline and lighting is None:
            return image, (x, y)

    rings = rings_of(outline) if outline else ()
    settings = ring_settings(rings, art or not rings, lighting is not None)
    frame, corner, shading = art_of(image), (x - settings.padding, y - settings.padding), None
    picture = render(frame, ((paint_rings, settings),))
    if lighting is not None:
        checked_lighting("lighting", lighting)
        shading = lighting._shading_on_screen(Rect(corner, picture.surface.get_size()), ground)
    return finished(picture, frame.opacity, shading), corner


def _cut_out(sheet: Surface, area: Rect, x: int, y: int) -> tuple[Surface, int, int]:
    """As in a blit, the part of `area` that is off the sheet is not drawn, but keeps its place."""
    part = area.clip(sheet.get_rect())
    if not part or area.w < 0 or area.h < 0:
        return blank((0, 0)), x, y
    return cell_of(sheet, part), x + part.x - area.x, y + part.y - area.y


def _corner_of(dest: Any) -> tuple[int, int]:
    """The rarer things that a blit takes: a sprite, or a position inside a sequence."""
    try:
        return Rect(dest).topleft if hasattr(dest, "rect") else Rect(dest[0], (0, 0)).topleft
    except (TypeError, LookupError):
        raise TypeError(arguments.complaint("dest", dest, "a position or a rect")) from None
