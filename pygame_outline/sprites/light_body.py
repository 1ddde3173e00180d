"""`LightBody`: a sprite's body as light sees it, which is what casts its shadow."""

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
    # What it was made from
    job: RenderJob
    art: Art
    # What was made
    caster_art: CasterArt


def read_light_body(job: RenderJob, art: Art, settings: SettingValues) -> LightBody:
    source = job.changes.start(art)
    body = alpha_mask_after(source, job.without_outlines(), settings.threshold(), job.grain)
    opacity = job.opacity_for(art) if settings.show_art else 0
    self_shadows = shades_itself(settings.art_self_shadows, art.size)
    return LightBody(job, art, CasterArt(body, opacity, self_shadows))


def shades_itself(art_self_shadows: object, art_size: tuple[int, int]) -> bool:
    if art_self_shadows is None:
        return max(art_size) >= LEVEL_SIDE
    return arguments.flag("art_self_shadows", art_self_shadows)
