"""Collision masks, shadow masks and normal maps that line up with a sprite's picture.

They line up because they go through the same stages that flip, zoom and turn the picture. A *stage*
is one step of the renderer: a tuple of a pure function and its settings, which is run as
`function(input, *settings)` and whose result can be cached. A `StageInput` is what the first stage
takes, which is usually a frame.

The *body* is the pixels that count as the art. With a `threshold`, it is those that have at least
that alpha. With None, `outlines/body_rules` chooses them, and needs `grain`: 0 for pixel art, or
else how many of the picture's pixels one pixel of the smooth (anti-aliased) art spans.
"""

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
    """Run `stages` on `art`, and return a Mask of the resulting picture's body.

    The Mask is shared through the cache, so don't change it.
    """
    mask: Weighed[Mask] = run(art, (*stages, (_to_body_mask, threshold, grain)))
    return mask.value


def alpha_mask_after(
    source: StageInput, stages: Stages, threshold: int | None = 1, grain: int = 0
) -> AlphaMask:
    """Run `stages` on `source`, and return the resulting picture's body, in the form for shadows.

    That form, an `AlphaMask`, is an immutable mask that is cropped to the body and knows its place
    in the picture. With the default `threshold`, the body is every pixel that isn't clear.
    """
    alpha_mask: AlphaMask = run(source, (*stages, (_to_alpha_mask, threshold, grain)))
    return alpha_mask


@lru_cache(64)
def outlines_alone(outline_pass: OutlinePass) -> Stage:
    """Return a stage that draws just the outlines, in black, to show which pixels they cover.

    `outline_pass` holds the outlines and their settings. The art isn't drawn. Nor are drop shadows,
    since they lie flat on the ground and are no part of the sprite.
    """
    outlines = tuple(
        each._replace(paint=0 if each.offset else int(ALPHA)) for each in outline_pass.outlines
    )
    return draw_outlines, outline_pass._replace(outlines=outlines, show_art=False, for_light=False)


def no_outlines(plan: RenderPlan) -> Stages:
    """Return stages to use in place of `plan`'s outlines, which add their padding but draw nothing.

    `plan` holds the stages that zoom, outline and turn a frame. Pass the result to `plan.at`. The
    picture then has the same size and place as the outlined one, and shows just the art.
    """
    return (pad, plan.outline_pass.padding), *plan.after


def aligned_mask(mask: Mask, inputs: PlanInputs, angle: float) -> Mask:
    """Flip, zoom and turn a game's own `mask` of the art, so that it lines up with the picture.

    `inputs` holds the settings that the picture is drawn with, such as its flips, zoom and
    outlines. `angle` is its rotation, in degrees anticlockwise. The outlines add only their padding
    to the result, and set no bits.

    Any part of `mask` that lies beyond the frame is cut off, unless the art isn't flipped, turned
    or smoothly zoomed. The result is shared through the cache, so don't change it.
    """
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
    """Return a frame's normal map, transformed to line up with the sprite's picture.

    art: the frame.
    normals: its normal map.
    effects: the stages of the frame's effects, which may change which pixels show.
    transforms: the stages that flip, zoom, pad and turn both the frame and the map.
    inputs: the picture's settings. Only its flips, and whether it shows the art, are used.
    angle: the picture's rotation, in degrees anticlockwise.

    The result holds the direction that each pixel faces on screen, so the directions are flipped
    and turned too. A pixel where no art shows, such as an outline's, is lit as if it had no map.
    """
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
    """The stage that lines a normal map up with a sprite's picture, ready for lighting.

    source: its `value` is (the frame, the frame's normal map).
    effects: the stages of the frame's effects, which may change which pixels show.
    transforms: the stages that flip, zoom, pad and turn both the frame and the map.
    flips, angle: the picture's (flip_x, flip_y), and its rotation in degrees anticlockwise. The
        normals' directions are flipped and turned by these.
    show_art: whether the art is drawn. The normals apply only where the art shows.
    """
    frame, normal_map = source.value
    art: Picture = run(frame, effects + transforms)
    normals: Picture = run(normal_map, transforms)
    share = alpha_of(art.pixels) / np.float32(255) * show_art
    return ScreenNormals(normals.pixels, share, flips, angle)
