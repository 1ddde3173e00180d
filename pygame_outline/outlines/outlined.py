"""Outlines on a plain Surface, with no sprite and no cache."""

from pygame import Surface

from ..base import arguments
from ..base.surfaces import opacity_of, read_pixels, to_surface
from ..limits import check_picture_size
from . import smoothness
from .outline import DEFAULT_OUTLINE, Outline, Outlines, for_renderer
from .pipeline import outline_pixels, padding_for
from .scaling import UNSCALED, scaled_outlines


def outlined(surface: Surface, *outlines: Outlines, art: bool = True) -> Surface:
    """Return a new Surface that shows `surface` with `outlines` drawn round it.

    Each of `outlines` is an `Outline`, a list of them, or None for no outline. If none are given,
    `Outline()` is used. Each outline is measured from the art's edge, and the first is drawn on
    top. `art=False` draws the outlines without the art.

    The result is larger than `surface` by the same amount on every side, so that no outline is cut
    off. It keeps the Surface's `set_alpha` value.
    """
    if not isinstance(surface, Surface) or type(art) is not bool:
        surface = arguments.surface("surface", surface)
        art = arguments.flag("art", art)
    stack: tuple[Outline, ...] = ()
    for outline in outlines or (DEFAULT_OUTLINE,):
        stack += for_renderer(outline)
    scaled = scaled_outlines(stack, UNSCALED)
    width, height = surface.get_size()
    growth = 2 * padding_for(scaled)
    check_picture_size("the outlined picture", width + growth, height + growth)
    picture = to_surface(outline_pixels(read_pixels(surface), scaled, art))
    if surface.get_alpha() != 255:
        picture.set_alpha(opacity_of(surface))
    return picture


def is_smooth(surface: Surface) -> bool:
    """Whether `surface` is taken for smooth (anti-aliased) art, and not for pixel art."""
    return smoothness.is_smooth(read_pixels(arguments.surface("surface", surface)))
