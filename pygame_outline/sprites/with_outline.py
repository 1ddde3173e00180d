"""`with_outline`: an outline for a game that exists, added where it blits."""

from typing import Any, Literal

from pygame import Rect, Surface

from .. import arguments
from ..outline import DEFAULT_OUTLINE, Outline, Outlines, as_stack, strokes_of
from ..pictures.look import AS_DRAWN, Look
from ..pictures.render import outlined_image


def with_outline(
    image: Surface,
    dest: Any,
    outline: Outlines | Literal[False] = DEFAULT_OUTLINE,
    *,
    art: bool = True,
) -> tuple[Surface, Any]:
    """The two arguments of a blit, as those of an outlined one.

        screen.blit(*with_outline(sprite.image, position, Outline("white")))

    The art lands where it would have. A false `outline` gives `image` and `dest` back untouched,
    and `art=False` draws the outline alone. The result is cached, and follows changes to `image`.
    """
    if not outline:
        return image, dest
    if not isinstance(image, Surface) or type(art) is not bool:
        image, art = arguments.surface("image", image), arguments.flag("art", art)
    looks = outline._looks if type(outline) is Outline else {}
    if (look := looks.get(art)) is None:
        look = looks[art] = Look(strokes_of(as_stack(outline)), AS_DRAWN, art)
    try:
        x, y = int(+dest[0]), int(+dest[1])  # the plus refuses text
    except (TypeError, LookupError):
        x, y = _corner_of(dest)
    return outlined_image(image, look), (x - look.padding, y - look.padding)


def _corner_of(dest: Any) -> tuple[int, int]:
    """The rarer things that a blit takes: a sprite, or a position inside a sequence."""
    try:
        return Rect(dest).topleft if hasattr(dest, "rect") else Rect(dest[0], (0, 0)).topleft
    except (TypeError, LookupError):
        raise TypeError(arguments.complaint("dest", dest, "a position or a rect")) from None
