"""`LightBody`: the shape of an `OutlinedSprite`'s art, with no outline, which casts its shadow.

A *wall* is a sprite that blocks a `Lighting`'s light. A *job* is the recipe for a sprite's picture,
made from its settings.
"""

from dataclasses import dataclass

from ..base import arguments
from ..lighting.walls.caster import CasterArt
from ..rendering.art import Art
from ..rendering.body_maps import alpha_mask_after
from .render_job import RenderJob
from .setting_values import SettingValues

LEVEL_SIDE = 256  # art this wide or high is taken for a level, and shades itself


@dataclass(slots=True)
class LightBody:
    """A sprite's shadow-casting shape, `caster_art`, with the job and frame it was made from."""

    # What it was made from
    job: RenderJob
    art: Art
    # What was made
    caster_art: CasterArt


def read_light_body(job: RenderJob, art: Art, settings: SettingValues) -> LightBody:
    """Return a `LightBody`, which says how the frame `art`, drawn by `job`, blocks light.

    Its `caster_art` has a mask of the art with no outline, an opacity from 0 to 255, and whether
    the art casts shadows on itself. It also holds `job` and `art`, to tell when it is out of date.

    `settings` is the sprite's. They say which alpha counts as art, and whether it shades itself. If
    `show_art` is False, the opacity is 0.
    """
    source = job.changes.start(art)
    body = alpha_mask_after(source, job.without_outlines(), settings.threshold(), job.grain)
    opacity = job.opacity_for(art) if settings.show_art else 0
    self_shadows = shades_itself(settings.art_self_shadows, art.size)
    return LightBody(job, art, CasterArt(body, opacity, self_shadows))


def shades_itself(art_self_shadows: object, art_size: tuple[int, int]) -> bool:
    """Whether one part of a wall's art casts shadows on another part.

    `art_self_shadows` is the sprite's setting, and is the answer if it is True or False. If it is
    None, the answer is whether either side of `art_size`, the unzoomed (width, height), is at least
    256 pixels. Such art is taken to be a whole level.
    """
    if art_self_shadows is None:
        return max(art_size) >= LEVEL_SIDE
    return arguments.flag("art_self_shadows", art_self_shadows)
