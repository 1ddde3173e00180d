"""The settings that decide the picture of some art."""

from pygame import Rect

from ..limits import check_picture_size
from ..maths.pipeline import padding_for
from ..maths.stroke import Stroke
from .pose import Point, Pose, Size, turned_box

AS_DRAWN = Pose()


class Look:
    """It is never changed. With the art's fingerprint, `key` is a picture's cache key.

    `grain` is for a picture made from smooth art: the size that one of that art's pixels has in it.
    """

    __slots__ = ("glows", "grain", "key", "padding", "pose", "show_art", "strokes")

    def __init__(
        self,
        strokes: tuple[Stroke, ...] = (),  # already zoomed
        pose: Pose = AS_DRAWN,
        show_art: bool = True,
        grain: int = 0,
    ) -> None:
        self.strokes, self.pose, self.show_art, self.grain = strokes, pose, show_art, grain
        self.padding = padding_for(strokes)
        self.key, self.glows = hash((pose, show_art, grain)), False
        for stroke in strokes:
            self.key = hash((self.key, stroke.key))
            self.glows |= not stroke.lit

    def dimmed(self) -> "Look":
        """With its unlit outlines black: the part of the picture that light acts on."""
        if not self.glows:
            return self
        strokes = tuple(each if each.lit else each.blackened() for each in self.strokes)
        return Look(strokes, self.pose, self.show_art, self.grain)

    def box(self, size: Size, pivot: Point = (0, 0), filtered: bool = False) -> Rect:
        """Where the picture lies from the top left of art that is zoomed to `size`."""
        x, y, (width, height), padding = 0, 0, size, self.padding
        if self.pose.rotation:
            x, y, width, height = turned_box(size, pivot, self.pose.rotation, filtered)
        width, height = width + 2 * padding, height + 2 * padding
        check_picture_size("the outlined picture", width, height)
        return Rect(x - padding, y - padding, width, height)
