"""`outlined`: the effect with no sprite and no cache."""

from pygame import Surface

from . import arguments
from .limits import check_picture_size
from .maths.pipeline import outline_pixels, padding_for
from .outline import DEFAULT_OUTLINE, Outline, Outlines, as_stack, strokes_of
from .surfaces import opacity_of, read_pixels, to_surface


def outlined(surface: Surface, *outlines: Outlines, art: bool = True) -> Surface:
    """A new Surface of `surface` with its outlines, padded equally so that nothing is cut off.

    Each outline is measured from the art's edge, and the first is on top. With none, it is
    `Outline()`. `art=False` leaves the art out.
    """
    width, height = arguments.surface("surface", surface).get_size()
    stack: list[Outline] = []
    for outline in outlines or (DEFAULT_OUTLINE,):
        stack += as_stack(outline)
    strokes = strokes_of(stack)
    growth = 2 * padding_for(strokes)
    check_picture_size("the outlined picture", width + growth, height + growth)
    show_art = arguments.flag("art", art)
    picture = to_surface(outline_pixels(read_pixels(surface), strokes, show_art))
    picture.set_alpha(opacity_of(surface))
    return picture
