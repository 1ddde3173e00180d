"""The cached stages: pose, measure, paint. A change of look redoes only the stages after it."""

import math

from pygame import Surface

from ..limits import check_picture_size
from ..maths.arrays import Pixels
from ..maths.body import REACH_STEP
from ..maths.compose import Painting
from ..maths.pipeline import Silhouette, plain_ring
from .art import Art, frame_of
from .look import Look
from .picture import Picture, picture_cache
from .pose import Pose, ready_to_tilt, tilted


def outlined_image(surface: Surface, look: Look) -> Surface:
    """A Surface as it is now, with a look, for one blit."""
    frame = frame_of(surface)
    opacity = surface.get_alpha()
    if opacity == 255 or opacity is None:
        image = frame.kept_copy(look.key)
        if image is None or image._buffer is None:  # such as by `set_alpha`, which must not last
            return frame.new_copy(look.key, picture_of(frame, look))
        if image._uses_to_go:
            image._use()
        return image
    faded = picture_of(frame, look).surface.copy()
    faded.set_alpha(opacity)
    return faded


def picture_of(art: Art, look: Look) -> Picture:
    key = art.fingerprint, look.key
    picture: Picture | None = picture_cache.find(key)
    if picture is None:
        picture = draw(art, look)
        picture_cache.put(key, picture, picture.nbytes)
    return picture


def draw(art: Art, look: Look) -> Picture:
    pose = look.pose
    filtered = pose.filters(art)
    if filtered and pose.is_tilted and (upright := _outlined_upright(art, look)):
        size = pose.zoomed(art.size)
        size = look.box(size, (size[0] / 2, size[1] / 2), filtered).size
        return Picture(tilted(upright, pose.rotation, size))
    return Picture(*_paint(art, look, filtered)) if look.strokes else _bare(art, look)


def posed(art: Art, pose: Pose) -> Pixels:
    """The art with no outline, for reading only."""
    filtered = pose.filters(art)
    if not filtered or pose.zoom == (1, 1):
        return pose.applied(art.pixels, filtered)
    key = "zoomed", art.fingerprint, pose.flip_x, pose.flip_y, pose.zoom
    upright: Pixels | None = picture_cache.get(key)
    if upright is None:
        upright = pose.upright(art.pixels, filtered)
        picture_cache.put(key, upright, upright.nbytes)
    return pose.turned(upright, filtered)


def grain_of(art: Art, look: Look) -> int:
    """0 if the art is outlined as pixel art, and else the size of one of its pixels."""
    if art.is_smooth or look.pose.filters(art):
        return max(math.ceil(max(look.pose.zoom)), look.grain, 1)
    return look.grain


def _outlined_upright(art: Art, look: Look) -> Surface | None:
    """Smooth art that is outlined once and then only turned, or None where that would be wrong."""
    rings = [stroke.key for stroke in look.strokes]
    key = art.fingerprint, "upright", look.pose[:3], look.show_art, look.grain, *rings
    upright: Surface | None = picture_cache.get(key)
    if upright is None and all(look.pose.zoomed(art.size)):
        # Rings inside the art are left out too, since tint needs to know how much of it they hide.
        if any(stroke.has_direction or stroke.start < 0 for stroke in look.strokes):
            return None
        pose = Pose(*look.pose[:3], 0, True)
        picture = draw(art, Look(look.strokes, pose, look.show_art, grain_of(art, look)))
        upright = ready_to_tilt(picture.pixels)
        picture_cache.put(key, upright, 4 * upright.width * upright.height)
    return upright


def _bare(art: Art, look: Look) -> Picture:
    pixels = posed(art, look.pose) if art.face is None else art.face
    return Picture(pixels if look.show_art else pixels * 0)


def _paint(art: Art, look: Look, filtered: bool) -> Painting:
    width, height = look.pose.zoomed(art.size)
    check_picture_size("the outlined picture", width + 2 * look.padding, height + 2 * look.padding)
    pixels = None
    if (
        look.strokes[0].is_plain
        and look.show_art
        and not (filtered or look.grain or art.face is not None)
    ):
        pixels = posed(art, look.pose)
        if (ringed := plain_ring(pixels, look.strokes)) is not None:
            return Painting(ringed)
    margin, grain = -(-look.padding // REACH_STEP) * REACH_STEP, grain_of(art, look)
    key = "silhouettes", art.fingerprint, look.pose, margin, grain
    silhouette: Silhouette | None = picture_cache.get(key)
    counted = silhouette.nbytes if silhouette else 0
    if silhouette is None:
        silhouette = Silhouette(posed(art, look.pose) if pixels is None else pixels, margin, grain)
    painting = silhouette.paint(look.strokes, look.show_art, art.face)
    if silhouette.nbytes != counted:
        picture_cache.put(key, silhouette, silhouette.nbytes)
    return painting
