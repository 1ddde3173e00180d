"""`DrawnImage`: a sprite's `image`, with all that it was made from. `draw_image` makes one."""

from collections.abc import Hashable
from dataclasses import dataclass

from pygame import Surface

from ..lighting.shading.sprite_shading import Shading
from ..rendering.art import Art
from ..rendering.body_maps import screen_normals_of
from ..rendering.finish import finished
from ..rendering.picture import Picture
from ..rendering.runner import StageInput, render
from .render_job import RenderJob

# The light that falls on a sprite, and its frame's normal map if it has one.
SpriteLight = tuple[Shading, Art | None]


@dataclass(slots=True)
class DrawnImage:
    # What it was made from
    job: RenderJob
    art: Art
    fingerprint: Hashable  # of the art after any live effects
    light: SpriteLight | None
    # What was made
    before_light: Picture | None  # kept by a lit sprite, for when only the light changes
    image: Surface


def draw_image(
    job: RenderJob, art: Art, source: StageInput, light: SpriteLight | None, last: DrawnImage | None
) -> DrawnImage:
    """Get the outlined picture, then copy, light and fade it. `source` is what the stages take."""
    picture = _outlined_picture(job, source, last)
    if light is None:
        image = finished(picture, job.opacity_for(art))
        return DrawnImage(job, art, source.fingerprint, None, None, image)

    shading, normal_map = light
    normals = None
    if normal_map is not None:
        normals = screen_normals_of(source, normal_map, job.changes.stages, job.plan, job.angle)
    image = finished(picture, job.opacity_for(art), shading, normals)
    return DrawnImage(job, art, source.fingerprint, light, picture, image)


def _outlined_picture(job: RenderJob, source: StageInput, last: DrawnImage | None) -> Picture:
    """`render` looks it up in `picture_cache`, and draws it only if it is missing."""
    if last is None or last.job is not job:
        is_worth_caching = last is None or job.is_worth_caching_after(last.job)
        return render(source, job.stages, "if used" if is_worth_caching else None)
    if last.before_light is not None and last.fingerprint == source.fingerprint:
        return last.before_light
    return render(source, job.stages)
