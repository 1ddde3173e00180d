"""Masks, alpha masks and normal maps. They go through a picture's own transforms, to line up."""

from functools import lru_cache

import numpy as np
from pygame import Mask

from ..base.arrays import ALPHA, alpha_of, box_round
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
    """A stage that draws just the outlines, in black. Drop shadows, being flat, are left out."""
    outlines = tuple(
        each._replace(paint=0 if each.offset else int(ALPHA)) for each in outline_pass.outlines
    )
    return draw_outlines, outline_pass._replace(outlines=outlines, show_art=False, for_light=False)


def no_outlines(plan: RenderPlan) -> Stages:
    """A plan's stages from the outlines to the turn, with clear pixels in place of the outlines."""
    return (pad, plan.outline_pass.padding), *plan.after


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
    stages, _ = plan.at(angle, no_outlines(plan))
    return body_mask(art, stages, HALF_OPAQUE, grain=0)


def screen_normals_of(
    art: StageInput,
    normals: Art,
    effects: Stages,
    transforms: Stages,
    inputs: PlanInputs,
    angle: float,
) -> ScreenNormals:
    """A frame's normal map, once it has gone through the same `transforms` as the frame."""
    source = Fingerprinted((art, normals), (art.fingerprint, normals.fingerprint))
    flips = inputs.geometry.flip_x, inputs.geometry.flip_y
    stage = _to_screen_normals, effects, transforms, flips, angle, inputs.show_art
    screen_normals: ScreenNormals = run(source, (stage,))
    return screen_normals


def _to_alpha_mask(picture: Picture, threshold: int | None, grain: int) -> AlphaMask:
    alpha = alpha_of(picture.pixels)
    solid = body_pixels(alpha, threshold, grain)
    x, y, width, height = box_round(solid)
    cropped = solid[y : y + height, x : x + width]
    return AlphaMask(x, y, width, height, cropped.tobytes(), int(alpha.max()) if width else 0)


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
