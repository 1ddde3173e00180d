"""`FrameArt`: the pixels of the frame that a sprite shows, as they were last read."""

from collections.abc import Container
from dataclasses import dataclass

from pygame import Surface

from ..rendering.art import Art, art_of
from .animation import Animation, refresh_frames
from .playhead import Playhead

NO_FRAME = Surface((0, 0))  # stands for the frame of a sprite that has no art


@dataclass(slots=True)
class FrameArt:
    """A snapshot, `art`, of the Surface `frame`.

    `animation` is the one that `frame` was playing in, or None for a single Surface. `is_smooth`
    says whether the art is anti-aliased. An animation's frames all get the same answer.
    """

    # What it was read from
    frame: Surface
    animation: Animation | None
    # What was read
    art: Art
    is_smooth: bool


def read_frame(playhead: Playhead, unchanged: Container[Art]) -> FrameArt:
    """Return a `FrameArt` for the frame that a sprite shows now.

    That holds the frame's Surface, its animation or None, a snapshot of its pixels, and whether it
    is anti-aliased. With no art, the Surface is `NO_FRAME`, which has no pixels.

    `playhead` is the sprite's place in its art, which says which frame that is. `unchanged` holds
    snapshots that are known to be up to date. If an animation's frame has one of those, it isn't
    compared with its Surface again.
    """
    frame = playhead.frame or NO_FRAME
    animation = playhead.animation
    if animation is None:
        art = art_of(frame)
        return FrameArt(frame, None, art, art.is_smooth)
    arts, is_smooth = animation._arts_and_smoothness or refresh_frames(animation)
    art = arts[playhead.index]
    if not (art in unchanged or art.snapshot.matches(frame)):  # the game has drawn on it
        arts, is_smooth = refresh_frames(animation)
    return FrameArt(frame, animation, arts[playhead.index], is_smooth)
