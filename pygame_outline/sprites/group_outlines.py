"""`GroupOutlines`: which outlines an `OutlinedGroup` draws round each of its members.

The answer is an `OutlinePass`: the outlines with their corners chosen and their lengths scaled,
ready for the renderer. A *plain* sprite is any sprite but an `OutlinedSprite`.

A *member* is a sprite in the group. `corners` is True for square corners, False for none, and None
to leave the choice to someone else: a member leaves it to the group, and the group to each
`Outline`. A pass's *padding* is the pixels that its outlines add to each side of a picture.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pygame import Rect

from ..outlines.outline import Outline, overrule_corners
from ..rendering.outline_pass import OutlinePass, outline_pass_for, scaled_within_limits
from ..rendering.plan import PlanInputs, grain_at, screen_scale
from .sprite import HasArtState


class GroupOutlines(NamedTuple):
    """A group's `outline` and `corners` at one moment, from which it makes each `OutlinePass`.

    `outlines` has the top one first. `for_light` is whether the group lights what it draws.
    """

    outlines: tuple[Outline, ...]
    corners: bool | None
    for_light: bool

    def for_plain(self, corners: bool | None = None) -> OutlinePass:
        """The outlines round a plain sprite whose own choice of corners is `corners`."""
        return outline_pass_for(self._with_corners(corners), True, self.for_light)

    def for_member(self, sprite: Any) -> OutlinePass:
        """The outlines round one member. They grow with an `OutlinedSprite`'s zoom."""
        return self._for_member_with(sprite, own_corners(sprite))

    def for_merged(self, sprites: Sequence[Any], passes: Sequence[OutlinePass]) -> OutlinePass:
        """Return the outlines to draw round `sprites` when they are merged into one picture.

        `passes[i]` is the outlines that `sprites[i]` would get alone, and the widest are used.
        Corners are square if any member's own `corners` is True. Failing that, they aren't if any
        is False. Otherwise the group chooses.
        """
        wishes = set(map(own_corners, sprites))
        if len(wishes) > 1:
            corners = True in wishes
            passes = [self._for_member_with(sprite, corners) for sprite in sprites]
        return _widest(passes)

    def _for_member_with(self, sprite: Any, corners: bool | None) -> OutlinePass:
        """Return the outlines round the member `sprite`, as if its own `corners` were `corners`.

        They grow with an `OutlinedSprite`'s zoom.
        """
        if not (self.outlines and isinstance(sprite, HasArtState)):
            return self.for_plain(corners)
        _, job = sprite._art_state.current()
        return _zoomed_pass(job.inputs, self._with_corners(corners), self.for_light)

    def _with_corners(self, corners: bool | None) -> tuple[Outline, ...]:
        """The outlines with a member's own `corners`, or with the group's if that is None."""
        return overrule_corners(self.outlines, self.corners if corners is None else corners)


def own_corners(sprite: Any) -> bool | None:
    """A member's own `corners`, or None. A plain sprite's counts only if it is a bool."""
    if isinstance(sprite, HasArtState):
        return sprite._art_state.settings.corners
    corners = getattr(sprite, "corners", None)
    return corners if isinstance(corners, bool) else None


def with_padding(area: Rect, outline_pass: OutlinePass) -> Rect:
    """`area`, grown on every side by as much as the outlines add."""
    return area.inflate(2 * outline_pass.padding, 2 * outline_pass.padding)


@lru_cache(64)
def _zoomed_pass(inputs: PlanInputs, outlines: tuple[Outline, ...], for_light: bool) -> OutlinePass:
    """Return a group's `outlines`, scaled to the zoom of one `OutlinedSprite`.

    `inputs` holds the settings that the sprite is drawn with, such as its zoom and its own
    outlines. `for_light` is whether the group will light the result.
    """
    scale = screen_scale(inputs)
    grain: int | None = grain_at(scale)
    if scale.is_pixel_art and any(
        not each.is_plain for each in scaled_within_limits(inputs.outlines, scale)
    ):
        grain = None  # its own outlines may have given it a smooth edge
    return outline_pass_for(outlines, True, for_light, scale, grain)


def _widest(of_parts: Sequence[OutlinePass]) -> OutlinePass:
    """Return the pass with the most padding in `of_parts`, which has one for each merged member.

    Its `grain`, which is the width in pixels of a picture's anti-aliased edges, is replaced by the
    greatest among the passes. If that is 0, for pixel art, and any pass has None, it is None. The
    renderer then judges the merged picture by its own pixels.
    """
    first = of_parts[0]
    if of_parts.count(first) == len(of_parts):  # as is usual
        return first
    grains = {each.grain for each in of_parts}
    smooth_grains = [grain for grain in grains if grain]
    # If a part isn't known to be pixel art, None has the merged picture judged by itself.
    grain = max(smooth_grains, default=None if None in grains else 0)
    return max(of_parts, key=lambda each: each.padding)._replace(grain=grain)
