"""`with_outline`: an outline for a game that exists, added where it blits.

This is a fast path. It must draw just what an `OutlinedSprite` with the same settings would, and
`tests/sprites/test_with_outline` compares them. It lists its own stages, since making a `RenderJob`
for each call is three times slower.
"""

from collections.abc import Iterable
from typing import Any, Literal

from pygame import FRect, Rect, Surface
from pygame.typing import ColorLike, RectLike

from ..base import arguments
from ..base.rects import Box
from ..base.surfaces import blank_for_game, cell_of
from ..lighting.lighting import Lighting, checked_lighting
from ..outlines.outline import DEFAULT_OUTLINE, Outlines, for_renderer
from ..rendering.art import Art, art_of
from ..rendering.art_effects import (
    NO_CHANGES,
    Effect,
    art_changes,
    box_after,
    checked_effects,
)
from ..rendering.emissive import checked_emissive
from ..rendering.finish import finished
from ..rendering.outline_pass import OutlinePass, draw_outlines, outline_pass_for
from ..rendering.picture import Picture
from ..rendering.runner import Stages, render
from ..rendering.tint import WHITE, coloring_stage, draw_in_parts
from ..rendering.trimming import trim_unturned

_NO_TINT = "white"


def with_outline(
    image: Surface,
    dest: Any,
    outline: Outlines | Literal[False] = DEFAULT_OUTLINE,
    *,
    art: bool = True,
    area: RectLike | None = None,
    lighting: Lighting | None = None,
    footprint: RectLike | None = None,
    effects: Effect | Iterable[Effect] | None = None,
    tint: ColorLike = _NO_TINT,
    flash: ColorLike | None = None,
    emissive: ColorLike | Iterable[ColorLike] | Surface | None = None,
) -> tuple[Surface, Any]:
    """Turn the two arguments of a blit into those of an outlined blit.

        screen.blit(*with_outline(sprite.image, position, Outline("white")))

    The art lands where it would have. The result is a new Surface and the position to blit it at.
    The Surface is cut down to what shows, unless `effects` has one of your own. With nothing to
    add and no `area`, `image` and `dest` are returned as they are.

    outline: an `Outline` or a list of them. None or False draws no outline.
    art: False draws the outline alone, if there is one.
    area: the part of `image` to draw, as for `blit`.
    lighting: lights the picture as that place was lit by the last `lighting.apply(screen)`.
    footprint: the part that stands on the ground, in the pixels of what is drawn. See
        `OutlinedSprite.art_footprint`.
    effects, tint, flash, emissive: as a sprite's `art_effects`, `art_tint`, `art_flash` and
        `art_emissive`. They work with no outline too.
    """
    is_styled = not (effects is None and flash is None and emissive is None and tint is _NO_TINT)
    is_plain_blit = not outline and not is_styled and lighting is None
    if is_plain_blit and area is None:
        return image, dest
    # A quick test, so that good arguments skip the slower checks.
    if not isinstance(image, Surface) or type(art) is not bool:
        image = arguments.surface("image", image)
        art = arguments.flag("art", art)
    try:
        # Unary + raises TypeError for strings, which int() would accept.
        x, y = int(+dest[0]), int(+dest[1])
    except (TypeError, LookupError):
        x, y = _corner_of(dest)
    ground = None
    if footprint is not None:
        ground = FRect(arguments.part_of_art("footprint", footprint)).move(x, y)
    if area is not None:
        cell = Rect(arguments.rect("area", area))
        if isinstance(emissive, Surface):
            emissive = _mask_for_cell(emissive, image, cell)
        image, x, y = _cut_out(image, cell, x, y)
        if is_plain_blit:
            return image, (x, y)

    outlines = for_renderer(outline) if outline else ()
    show_art = art or not outlines
    outline_pass = outline_pass_for(outlines, show_art, lighting is not None)
    frame = art_of(image)
    if is_styled:
        picture, box = _styled(frame, outline_pass, effects, tint, flash, emissive)
    else:
        outlining = ((draw_outlines, outline_pass),)
        stages, box = trim_unturned(outlining, outline_pass, frame.size, frame.visible_box)
        picture = render(frame, stages)
    corner = x + box[0], y + box[1]
    shading = None
    if lighting is not None:
        checked_lighting("lighting", lighting)
        covered = Rect(corner, picture.surface.get_size())
        shading = lighting._shading_on_screen(covered, ground, image.get_height())
    return finished(picture, frame.opacity, shading), corner


def _styled(
    frame: Art,
    outline_pass: OutlinePass,
    effects: object,
    tint: object,
    flash: object,
    emissive: object,
) -> tuple[Picture, Box]:
    """Draw `frame` with its outlines, and with any effects, tint, flash and emissive pixels.

    frame: a snapshot of the image.
    outline_pass: the outlines to draw, and whether the picture will be lit.
    effects: functions that change the art before it is outlined, or None.
    tint, flash: a colour that multiplies the art, and a colour that covers it or None.
    emissive: the colours, or a mask, of the pixels that stay bright in the dark, or None.
        It has no effect unless the picture will be lit.

    The last four come from the game, and are checked here. Return the picture, cropped to what
    shows, and the (x, y, width, height) that it covers, measured from the frame's top left.
    """
    glowing = checked_emissive("emissive", emissive)
    if not outline_pass.for_light:
        glowing = None
    checked = checked_effects("effects", effects)
    changes = art_changes(checked, glowing, frame.size)
    if changes != NO_CHANGES:  # whether the art is smooth is decided before any effects
        outline_pass = outline_pass._replace(grain=int(frame.is_smooth))
    tint_color = WHITE if tint is _NO_TINT else arguments.color("tint", tint)
    flash_color = None if flash is None else arguments.color("flash", flash)
    coloring = coloring_stage(tint_color, flash_color, outline_pass)
    stages: Stages = ((draw_outlines, outline_pass),)
    if coloring is not None:
        stages = (draw_in_parts, outline_pass), coloring
    stages, box = trim_unturned(stages, outline_pass, frame.size, box_after(checked, frame))
    return render(changes.start(frame), changes.stages + stages), box


def _cut_out(sheet: Surface, area: Rect, x: int, y: int) -> tuple[Surface, int, int]:
    """Copy `area` out of `sheet`, for a blit at (x, y). Return the copy, and its own x and y.

    As in a blit, any part of `area` that is off the sheet is left out. The position that is
    returned is moved to make up for that.

    If none of `area` is on the sheet, the result is one clear pixel, at (x, y).
    """
    part = area.clip(sheet.get_rect())
    if not part or area.w < 0 or area.h < 0:
        return blank_for_game((0, 0)), x, y
    return cell_of(sheet, part), x + part.x - area.x, y + part.y - area.y


def _mask_for_cell(mask: Surface, sheet: Surface, area: Rect) -> Surface:
    """Return the part of `mask` that matches the pixels that a blit takes from `area` of `sheet`.

    `mask` marks the pixels that stay bright in the dark. It may have the size of the whole sheet,
    or of `area`. One of any other size is returned as it is, and the renderer refuses it.
    """
    if mask.size == sheet.size:
        part = area
    elif mask.size == area.size:
        part = area.clip(sheet.get_rect()).move(-area.x, -area.y)
    else:
        return mask  # the renderer will refuse its size
    cell, _, _ = _cut_out(mask, part, 0, 0)
    return cell


def _corner_of(dest: Any) -> tuple[int, int]:
    """Return the top left, (x, y), of a blit's `dest` that doesn't simply start with two numbers.

    Such a `dest` is a sprite, or a nested rect such as ((x, y), size). Any other raises TypeError.
    """
    try:
        if hasattr(dest, "rect"):
            return Rect(dest).topleft
        return Rect(dest[0], (0, 0)).topleft
    except (TypeError, LookupError):
        raise TypeError(arguments.complaint("dest", dest, "a position or a rect")) from None
