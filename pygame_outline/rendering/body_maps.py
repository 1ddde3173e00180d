"""Masks, alpha masks and normal maps. They go through a picture's own transforms, to line up."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Mask

from ..base.arrays import ALPHA, alpha_of
from ..lighting.shading.screen_normals import ScreenNormals
from ..lighting.walls.alpha_mask import AlphaMask, cropped
from ..outlines.body import HALF_OPAQUE, default_threshold
from .art import Art
from .geometry import geometry_of
from .outline_pass import OutlinePass, draw_outlines
from .picture import Picture
from .plan import PlanInputs, RenderPlan, plan_for
from .runner import Fingerprinted, Stage, StageInput, Stages, Weighed, run
from .transforms import pad


class _NormalSettings(NamedTuple):
    effects: Stages
    transforms: Stages
    flips: tuple[bool, bool]
    angle: float
    show_art: bool


def body_mask(art: StageInput, stages: Stages, threshold: int | None, is_pixel_art: bool) -> Mask:
    """The body of the picture that `stages` make. It is shared, so it is for reading only."""
    mask: Weighed[Mask] = run(art, (*stages, (_to_mask, (threshold, is_pixel_art))))
    return mask.value


def alpha_mask_after(source: StageInput, stages: Stages) -> AlphaMask:
    alpha_mask: AlphaMask = run(source, (*stages, (_to_alpha_mask, None)))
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
    return body_mask(art, without_outlines(plan, angle), HALF_OPAQUE, is_pixel_art=False)


def screen_normals_of(
    art: StageInput, normals: Art, effects: Stages, plan: RenderPlan, angle: float
) -> ScreenNormals:
    source = Fingerprinted((art, normals), (art.fingerprint, normals.fingerprint))
    inputs = plan.inputs
    flips = inputs.geometry.flip_x, inputs.geometry.flip_y
    transforms = without_outlines(plan, angle)
    settings = _NormalSettings(effects, transforms, flips, angle, inputs.show_art)
    screen_normals: Weighed[ScreenNormals] = run(source, ((_to_screen_normals, settings),))
    return screen_normals.value


def _to_alpha_mask(picture: Picture, _: None) -> AlphaMask:
    return cropped(alpha_of(picture.pixels))


def _to_mask(picture: Picture, settings: tuple[int | None, bool]) -> Weighed[Mask]:
    threshold, is_pixel_art = settings
    threshold = threshold or default_threshold(alpha_of(picture.pixels), is_pixel_art)
    mask = pygame.mask.from_surface(picture.surface, threshold - 1)
    width, height = mask.get_size()
    return Weighed(mask, height * (width // 8 + 8))


def _to_screen_normals(
    source: Fingerprinted[tuple[StageInput, Art]], settings: _NormalSettings
) -> Weighed[ScreenNormals]:
    frame, normal_map = source.value
    art: Picture = run(frame, settings.effects + settings.transforms)
    normals: Picture = run(normal_map, settings.transforms)
    share = alpha_of(art.pixels) / np.float32(255) * settings.show_art
    screen_normals = ScreenNormals(normals.pixels, share, settings.flips, settings.angle)
    return Weighed(screen_normals, 4 * share.nbytes)
