"""Masks, alpha masks and normal maps. They go through a picture's own transforms, to line up."""

from functools import lru_cache

import numpy as np
from pygame import Mask

from ..base.arrays import ALPHA, alpha_of
from ..base.surfaces import to_mask
from ..lighting.shading.screen_normals import ScreenNormals
from ..lighting.walls.alpha_mask import AlphaMask
from ..outlines.body_rules import HALF_OPAQUE, body_pixels
from .art import Art
from .geometry import geometry_of
from .outline_pass import OutlinePass, draw_outlines
from .picture import Picture
from .plan import PlanInputs, RenderPlan, plan_for
from .runner import Fingerprinted, Stage, StageInput, Stages, Weighed, run
from .transforms import pad


def body_mask(art: StageInput, stages: Stages, threshold: int | None, grain: int) -> Mask:
    """The body of the picture that `stages` make. It is shared, so it is for reading only."""
    mask: Weighed[Mask] = run(art, (*stages, (_to_body_mask, threshold, grain)))
    return mask.value


def alpha_mask_after(
    source: StageInput, stages: Stages, threshold: int | None = 1, grain: int = 0
) -> AlphaMask:
    """The pixels of the picture that `stages` make that have at least that alpha.

    By default that is all that shows. A `threshold` of None gives the art's body.
    """
    alpha_mask: AlphaMask = run(source, (*stages, (_to_alpha_mask, threshold, grain)))
    return alpha_mask


@lru_cache(64)
def outlines_alone(outline_pass: OutlinePass) -> Stage:
    """Draws outlines in black, with no art. Drop shadows are left out: they are on the ground."""
    outlines = tuple(
        each._replace(paint=0 if each.offset else int(ALPHA)) for each in outline_pass.outlines
    )
    return draw_outlines, outline_pass._replace(outlines=outlines, show_art=False, for_light=False)


def without_outlines(plan: RenderPlan, angle: float) -> Stages:
    """The stages of a picture, with clear pixels in place of its outlines."""
    return plan.with_outlines_replaced((pad, plan.outline_pass.padding), angle)


def aligned_mask(mask: Mask, inputs: PlanInputs, angle: float) -> Mask:
    """The game's own mask of the art, lined up with the picture. It is for reading only."""
    geometry = inputs.geometry
    if not (geometry.flip_x or geometry.flip_y or angle or inputs.filtered):
        # With no flip, turn or filter, any part of the mask outside the art can be kept.
        size = max(geometry.size[0], mask.get_size()[0]), max(geometry.size[1], mask.get_size()[1])
        geometry = geometry_of(size, zoom=geometry.zoom)
    whole = Mask(geometry.size)
    whole.draw(mask, (0, 0))
    art = Art(whole.to_surface(unsetcolor=(0, 0, 0, 0)))
    plan = plan_for(inputs._replace(geometry=geometry), angle)
    return body_mask(art, without_outlines(plan, angle), HALF_OPAQUE, grain=0)


def screen_normals_of(
    art: StageInput, normals: Art, effects: Stages, plan: RenderPlan, angle: float
) -> ScreenNormals:
    source = Fingerprinted((art, normals), (art.fingerprint, normals.fingerprint))
    geometry = plan.inputs.geometry
    transforms = without_outlines(plan, angle)
    flips = geometry.flip_x, geometry.flip_y
    stage = _to_screen_normals, effects, transforms, flips, angle, plan.inputs.show_art
    screen_normals: ScreenNormals = run(source, (stage,))
    return screen_normals


def _to_alpha_mask(picture: Picture, threshold: int | None, grain: int) -> AlphaMask:
    alpha = alpha_of(picture.pixels)
    solid = body_pixels(alpha, threshold, grain)
    rows, columns = np.flatnonzero(solid.any(1)), np.flatnonzero(solid.any(0))
    if not rows.size:
        return AlphaMask(0, 0, 0, 0, b"", 0)
    cropped = solid[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = cropped.shape
    return AlphaMask(
        int(columns[0]), int(rows[0]), width, height, cropped.tobytes(), int(alpha.max())
    )


def _to_body_mask(picture: Picture, threshold: int | None, grain: int) -> Weighed[Mask]:
    body = body_pixels(alpha_of(picture.pixels), threshold, grain)
    mask = to_mask(body)
    width, height = mask.get_size()
    return Weighed(mask, height * (width // 8 + 8))


def _to_screen_normals(
    source: Fingerprinted[tuple[StageInput, Art]],
    effects: Stages,
    transforms: Stages,
    flips: tuple[bool, bool],
    angle: float,
    show_art: bool,
) -> ScreenNormals:
    frame, normal_map = source.value
    art: Picture = run(frame, effects + transforms)
    normals: Picture = run(normal_map, transforms)
    share = alpha_of(art.pixels) / np.float32(255) * show_art
    return ScreenNormals(normals.pixels, share, flips, angle)
