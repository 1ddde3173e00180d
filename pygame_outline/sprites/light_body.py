"""`LightBody`: a sprite's body as light sees it, which is what casts its shadow."""

from typing import NamedTuple

from ..lighting.walls.alpha_mask import AlphaMask
from ..rendering.art import Art
from ..rendering.body_maps import alpha_mask_after
from .render_job import RenderJob


class LightBody(NamedTuple):
    # What it was made from
    job: RenderJob
    art: Art
    # What was made
    pixels: AlphaMask  # lined up with `rect`
    opacity: int


def light_body(
    job: RenderJob, art: Art, threshold: int | None, last: LightBody | None
) -> LightBody:
    """`last` itself, if that is still right."""
    if last is not None and last.job is job and last.art is art and not job.is_live:
        return last
    pixels = alpha_mask_after(job.changes.start(art), job.without_outlines(), threshold, job.grain)
    return LightBody(job, art, pixels, job.opacity_for(art) if job.inputs.show_art else 0)
