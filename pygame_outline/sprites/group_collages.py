"""An `OutlinedGroup`'s general way to draw: each member, or each cluster of them, as a `Collage`.

It can merge members, light them, and draw any outline. `group_blits` is its fast path.

A `Collage` is several sprites' pictures, laid out to be drawn and outlined as one. A `Member` is
one sprite with its place in the world and its outlines. `GroupOutlines` holds the group's outline
settings, and an `OutlinePass` holds those outlines scaled for one picture. A *stage* is one step of
the renderer: a pure function and its settings.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pygame import Rect, Surface

from ..base.rects import disjoint_cover
from ..lighting.lighting import Lighting
from ..lighting.shading.standing import Standing
from ..lighting.walls.alpha_mask import AlphaMask
from ..lighting.walls.caster import caster_for
from ..rendering.body_maps import alpha_mask_after, outlines_alone
from ..rendering.collage import Collage, flatten
from ..rendering.finish import finished
from ..rendering.outline_pass import OutlinePass, draw_outlines
from ..rendering.runner import Stage, Stages, render
from ..rendering.trimming import trim_unturned
from .group_outlines import GroupOutlines, with_padding
from .pieces import image_area, piece_before_light, piece_of, whole_area_of
from .sprite import HasArtState


class Member(NamedTuple):
    """One of a group's sprites, where it lies in the world, and the group's outlines round it."""

    sprite: Any
    area: Rect  # where its picture would lie with no `art_trim`, which mustn't change what merges
    outline_pass: OutlinePass


def clusters_in_view(
    sprites: Iterable[Any], outlines: GroupOutlines, view: Rect, merge: bool
) -> Iterator[list[Member]]:
    """Yield the members to draw, as lists that each become one outlined picture.

    `view` is the rect of the world that is on screen, and lists wholly outside it are skipped.
    Without `merge`, each sprite is alone. With it, sprites share a list if their boxes, grown by
    the group's `outlines`, touch. Lists whose bounding boxes overlap are joined too. Sprites more
    than half a view outside `view` are left out.
    """
    if not merge:
        yield from ([member] for member in _in_view(sprites, outlines, view))
        return
    # Sprites far apart are outlined apart, and what is far off screen not at all, so the cost
    # does not follow the size of the world.
    near = list(_in_view(sprites, outlines, view.inflate(view.size)))
    boxes = [with_padding(member.area, member.outline_pass).inflate(2, 2) for member in near]
    for cover in disjoint_cover(boxes):
        if view.colliderect(cover):
            yield [near[index] for index in cover.collidelistall(boxes)]


def picture_of(
    members: list[Member], outlines: GroupOutlines, lighting: Lighting | None
) -> tuple[Surface, Rect] | None:
    """Draw `members` as one picture with the group's `outlines`, lit by any `lighting`.

    Return the picture and the rect of the world that it covers, or None if nothing shows.

    The picture is a new Surface, cropped to what shows. A `lighting` replaces each member's own.
    With None, each member keeps its own light, and the group's outlines are unlit.
    """
    sprites, areas, passes = zip(*members, strict=True)
    pieces = list(map(piece_of if lighting is None else piece_before_light, sprites))
    shown = [piece for piece in pieces if piece.opacity]
    if not shown:
        return None
    shown_areas = [area for area, piece in zip(areas, pieces, strict=True) if piece.opacity]
    collage = Collage(shown, shown_areas[0].unionall(shown_areas))
    outline_pass = outlines.for_merged(sprites, passes)
    stages, area = _outline_stages(collage, outline_pass, (draw_outlines, outline_pass))
    if not area:
        return None
    shading = None if lighting is None else lighting._shading_for(area, _standing(sprites))
    return finished(render(collage, stages), collage.opacity, shading), area


def outline_mask_of(sprite: Any, outlines: GroupOutlines) -> AlphaMask:
    """Return a mask of the pixels that a group's `outlines` cover round `sprite`.

    The mask is placed in the world. Lighting uses it to keep the sprite's shadow off those pixels.
    Drop shadows are left out.
    """
    outline_pass = outlines.for_member(sprite)
    piece = piece_before_light(sprite)._replace(opacity=255)
    alone = Collage([piece], piece.area)
    stages, area = _outline_stages(alone, outline_pass, outlines_alone(outline_pass))
    return alpha_mask_after(alone, stages).moved(*area.topleft)


def _in_view(sprites: Iterable[Any], outlines: GroupOutlines, view: Rect) -> Iterator[Member]:
    """Yield a `Member` for each sprite that, with its outlines, overlaps the world rect `view`."""
    plain = outlines.for_plain()
    plain_view = with_padding(view, plain)
    for sprite in sprites:
        if isinstance(sprite, HasArtState) or hasattr(sprite, "corners"):
            outline_pass, area = outlines.for_member(sprite), whole_area_of(sprite)
            if area and view.colliderect(with_padding(area, outline_pass)):
                yield Member(sprite, area, outline_pass)
        elif plain_view.colliderect(area := image_area(sprite)):  # most take this quicker way
            yield Member(sprite, area, plain)


def _outline_stages(
    collage: Collage, outline_pass: OutlinePass, stage: Stage
) -> tuple[Stages, Rect]:
    """Return the stages that draw and outline `collage`, and the world rect of their picture.

    The picture is cropped to what shows. `stage` is the stage that draws the outlines.
    `outline_pass` is their settings, which say how far they reach and whether the picture will be
    lit.
    """
    stages, box = trim_unturned((stage,), outline_pass, collage.area.size, collage.visible_box())
    return ((flatten, outline_pass.for_light), *stages), Rect(box).move(collage.area.topleft)


def _standing(sprites: Iterable[Any]) -> Standing | None:
    """Return a `Standing`, which says how to light one picture of all these sprites, or None.

    A footprint is the ground that an upright sprite stands on. The result has the bounding box of
    their footprints in the world, the height of the tallest sprite, and whether any footprint is
    solid, and so blocks lamps. It is None if no sprite has a footprint.
    """
    casters = list(filter(None, map(caster_for, sprites)))
    upright = {each: area for each in casters if (area := each.footprint()) is not None}
    if not upright:
        return None
    first, *others = upright.values()
    tallest = max(each.frame_height() for each in casters)
    return Standing(first.unionall(others), tallest, any(each.is_solid() for each in upright))
