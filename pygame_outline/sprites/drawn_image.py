"""`DrawnImage`: a sprite's `image`, with all that it was made from, and how it is made again."""

from collections.abc import Hashable
from dataclasses import dataclass

from pygame import Surface

from ..lighting.shading.sprite_shading import Shading
from ..rendering.art import Art
from ..rendering.finish import finished
from ..rendering.picture import Picture
from ..rendering.runner import StageInput, render
from .render_job import RenderJob

# The light that falls on a sprite, and its frame's normal map if it has one.
SpriteLight = tuple[Shading, Art | None]

_NO_IMAGE = Surface((0, 0))


@dataclass(slots=True)
class DrawnImage:
    # What it was made from
    job: RenderJob | None = None  # None until there is an image
    art: Art | None = None
    fingerprint: Hashable = None  # of the art after any live effects
    light: SpriteLight | None = None
    # What was made
    before_light: Picture | None = None  # kept by a lit sprite, for when only the light changes
    image: Surface = _NO_IMAGE

    def redraw(
        self, job: RenderJob, art: Art, source: StageInput, light: SpriteLight | None
    ) -> None:
        """Get the outlined picture, then copy, light and fade it. The stages start at `source`."""
        picture = self._outlined_picture(job, source)
        shading, normal_map = light or (None, None)
        normals = None if normal_map is None else job.normals_of(source, normal_map)

        # The old image goes first, so that the new one reuses its memory. Crowds draw 5% faster.
        self.image = _NO_IMAGE
        self.job = None  # so that the next read tries again, should this one fail
        self.image = finished(picture, job.opacity_for(art), shading, normals)
        self.before_light = None if light is None else picture
        self.job, self.art, self.fingerprint, self.light = job, art, source.fingerprint, light

    def _outlined_picture(self, job: RenderJob, source: StageInput) -> Picture:
        """The picture before light. It is the last one, if only the light has changed.

        Otherwise `render` looks it up in `picture_cache`, and draws it if it is missing.
        """
        if job is self.job:
            if self.before_light is not None and self.fingerprint == source.fingerprint:
                return self.before_light
        elif self.job is not None and not job.is_worth_caching_after(self.job):
            return render(source, job.stages, keep=None)
        return render(source, job.stages)
