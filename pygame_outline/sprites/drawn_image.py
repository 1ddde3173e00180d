"""`DrawnImage`: what a sprite last showed, with all that it was made from.

A *job* is the recipe for a sprite's picture: the renderer's steps, or *stages*, that the sprite's
settings call for. `art` is a snapshot of the frame's pixels. `source` is that frame after any of
the game's own effects, and its `fingerprint` stands for it in cache keys.
"""

from collections.abc import Hashable
from dataclasses import dataclass

from pygame import Surface

from ..lighting.shading.screen_normals import ScreenNormals
from ..lighting.shading.sprite_shading import Shading
from ..rendering.art import Art
from ..rendering.blittable import Blittable
from ..rendering.finish import finished
from ..rendering.outline_pass import OutlinePass
from ..rendering.picture import Picture
from ..rendering.runner import StageInput, render
from .render_job import RenderJob

# The light that falls on a sprite, and its frame's normal map if it has one.
SpriteLight = tuple[Shading, Art | None]

_NO_PICTURE = Picture(Surface((0, 0)))


@dataclass(slots=True)
class DrawnImage:
    """A sprite's latest picture, what it was made from, and what has been made of it since.

    `job`, `art`, `fingerprint` and `light` are the inputs, which `SpriteState.drawn` compares to
    see whether to `redraw`. `picture` is outlined, but not yet lit or faded. `image` is the game's
    own lit and faded copy, and is None until the game reads `sprite.image`.
    """

    # What it was made from
    job: RenderJob | None = None  # None until there is a picture
    art: Art | None = None
    fingerprint: Hashable = None  # of the art after any live effects
    light: SpriteLight | None = None
    # What was made
    picture: Picture = _NO_PICTURE  # before light and fade. It may be shared through the cache.
    opacity: int = 255
    normals: ScreenNormals | None = None
    image: Surface | None = None  # None until the game reads it. The game may then draw on it.
    # What an `OutlinedGroup` made of the picture, and the group's outlines that it added
    blittable: Blittable | None = None
    group_pass: OutlinePass | None = None

    def redraw(
        self, job: RenderJob, art: Art, source: StageInput, light: SpriteLight | None
    ) -> None:
        """Set `picture` to what `job` draws, and drop the `image` and `blittable` of the old one.

        This also sets `opacity` and `normals`, and stores the inputs, to be compared at the next
        read.

        art: the frame.
        source: the frame after any of the game's own effects. It is the input of the job's stages.
        light: (the light on the sprite, its frame's normal map or None), or None if it isn't lit.
        """
        picture = self._outlined_picture(job, source)
        _, normal_map = light or (None, None)
        self.normals = None if normal_map is None else job.normals_of(source, normal_map)
        self.picture, self.opacity = picture, job.opacity_for(art)
        self.job, self.art, self.fingerprint, self.light = job, art, source.fingerprint, light
        self.image = self.blittable = None

    @property
    def key(self) -> Hashable:
        """A cache key for `picture`. Sprites with equal keys have equal pictures."""
        return self.fingerprint, self.job and self.job.stages

    def finish(self) -> Surface:
        """Return a new copy of `picture`, faded to `opacity`, and lit if there is a `light`."""
        shading, _ = self.light or (None, None)
        return finished(self.picture, self.opacity, shading, self.normals)

    def hand_out(self) -> Surface:
        """Return the sprite's `image`. At the first call since `redraw`, make it and store it.

        That call drops `blittable`, since the game may draw on `image`. An unlit sprite also lets
        go of `picture`, which is empty until the next `redraw`.
        """
        if self.image is None:
            self.image, self.blittable = self.finish(), None
            if self.light is None:  # a lit sprite reuses its picture when only the light changes
                self.picture = _NO_PICTURE
        return self.image

    def _outlined_picture(self, job: RenderJob, source: StageInput) -> Picture:
        """Return the picture that `job` draws from `source`, before light and fade.

        If the sprite is lit, and has the same job and source as before, that is the present
        `picture`. Otherwise it is looked up in `picture_cache`, and drawn if it is missing. A new
        picture is cached too, unless its angle and zoom are unlikely to recur.
        """
        if job is self.job:
            if self.light is not None and self.fingerprint == source.fingerprint:
                return self.picture
        elif self.job is not None and not job.is_worth_caching_after(self.job):
            return render(source, job.stages, keep=None)
        return render(source, job.stages)
