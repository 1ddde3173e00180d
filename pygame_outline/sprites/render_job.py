"""From a sprite's settings, by their public names, to the values that the renderer takes."""

from typing import Any, NamedTuple

from pygame import FRect, Rect, Surface

from ..base.arguments import RGBA
from ..outlines.outline import rings_of, visible_rings_of
from ..outlines.ring import Ring
from ..rendering.art import Art, art_of, refresh_frames
from ..rendering.art_effects import NO_CHANGES, art_changes
from ..rendering.body_maps import without_rings
from ..rendering.geometry import Point, Pose, Size, pose_of
from ..rendering.plan import Look, plan_for
from ..rendering.prepare import prepare_pictures
from ..rendering.runner import Stage, Stages
from .animation import Animation
from .animation import pivots as sheet_pivots

Settings = dict[str, Any]


class Motion(NamedTuple):
    """While any of these keeps changing, a turned picture hardly ever comes round again."""

    flash: RGBA | None
    rings: tuple[Ring, ...]
    filtered_zoom: Point | None
    fraction_of_angle: float


class Recipe:
    """The `stages` that draw any frame of one size and kind, and the `box` where the picture lies.

    Their input is `changes.start(frame)`. `for_light` prepares the picture for light even if the
    sprite has no lighting of its own. A picture that would be past the limits raises ValueError.
    """

    __slots__ = (
        "_flash", "_opacity", "angle", "box", "box_follows_art", "changes", "is_fixed", "look",
        "plan", "stages",
    )  # fmt: skip

    def __init__(
        self, settings: Settings, pose: Pose, is_smooth: bool, for_light: bool = False
    ) -> None:
        rotation, smooth = settings["art_rotation"], settings["art_smooth"]
        is_resampled = pose.is_zoomed or rotation % 90 != 0
        filtered = is_resampled and (is_smooth if smooth is None else smooth)
        for_light = for_light or (settings["lighting"] is not None and settings["lit"])
        rings, angle = visible_rings_of(settings["outline"]), pose.rounded_angle(rotation)
        look = Look(pose, rings, is_smooth, filtered, settings["show_art"], for_light)
        self.plan = plan = plan_for(look, angle)
        self.look, self.angle = plan.look, angle
        self._opacity: float = settings["art_opacity"]
        self._flash: RGBA | None = settings["art_flash"]
        emissive = settings["art_emissive"] if for_light else None
        self.changes = changes = art_changes(settings["art_effects"], emissive, pose.size)
        stages, self.box = plan.at(angle, plan.from_rings(settings["art_tint"], self._flash))
        self.stages = changes.stages + stages
        # Once art is zoomed or turned, its box depends on whether it is smooth.
        self.box_follows_art = bool(angle) or pose.is_zoomed
        # Whether the image depends on the frame's pixels alone.
        self.is_fixed = not for_light and (changes is NO_CHANGES or not changes.is_live)

    def with_rings_replaced(self, stage: Stage) -> Stages:
        return self.changes.stages + self.plan.with_rings_replaced(stage, self.angle)

    def without_rings(self) -> Stages:
        return self.changes.stages + without_rings(self.plan, self.angle)

    def area_at(self, art_rect: FRect | Rect) -> Rect:
        """Where the picture lies in the world."""
        dx, dy = self.plan.origin(art_rect)
        return self.box.move(art_rect.x + dx, art_rect.y + dy)

    def opacity_for(self, art: Art) -> int:
        """`art_opacity` and the frame's own `set_alpha`, together."""
        return round(art.opacity * self._opacity / 255)

    def motion(self) -> Motion:
        flash, look = self._flash, self.look
        zoom = look.pose.zoom if look.filtered else None
        return Motion(flash if flash and flash[3] else None, look.rings, zoom, self.angle % 1)


def pose_for(settings: Settings, size: Size, sheets_pivot: Point | None) -> Pose:
    anchor = settings["art_anchor"] or sheets_pivot or "center"
    flip_x, flip_y = settings["art_flip_x"], settings["art_flip_y"]
    return pose_of(size, flip_x, flip_y, settings["art_zoom"], anchor)


def check_limits(settings: Settings, pose: Pose, frame: Surface | None) -> None:
    """Raises ValueError if the picture would be too large."""
    reach = 0.0
    for ring in rings_of(settings["outline"]):
        reach += ring.reach
    if reach > pose.safe_reach:  # only then is a recipe made, just for its error
        Recipe(settings, pose, is_smooth=frame is not None and art_of(frame).is_smooth)


def prepare(settings: Settings, art: Surface | Animation) -> None:
    """Cache the pictures of some art. It touches no sprite, so it may run on another thread."""
    if isinstance(art, Surface):
        frames, pivots = [art_of(art)], [sheet_pivots.get(art)]
        is_smooth = frames[0].is_smooth
    else:
        (frames, is_smooth), pivots = refresh_frames(art), list(art._pivots)
    alike: dict[tuple[Size, Point | None], list[Art]] = {}
    for frame, pivot in zip(frames, pivots, strict=True):
        alike.setdefault((frame.size, pivot), []).append(frame)
    for (size, pivot), batch in alike.items():
        recipe = Recipe(settings, pose_for(settings, size, pivot), is_smooth)
        prepare_pictures(batch, recipe.changes, recipe.stages)
