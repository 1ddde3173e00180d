"""What a normal map does to light."""

import math

import numpy as np

from ...base.arrays import Floats, Pixels, channels_of
from .screen_light import ToLight


class ScreenNormals:
    """A normal map as it lies on screen."""

    def __init__(
        self, normals: Pixels, share: Floats, flips: tuple[bool, bool], degrees: float
    ) -> None:
        """Turn a normal map's vectors to match its picture, which is flipped and turned already.

        `share` is how much of each pixel is art. The rest, such as the outline, is lit as the
        ground is.
        """
        channels = channels_of(normals)
        out, up, right = (channels[..., channel] / np.float32(127.5) - 1 for channel in range(3))
        right, up = -right if flips[0] else right, -up if flips[1] else up
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        share = share * (channels[..., 3] > 0)
        scale = share / np.sqrt(right * right + up * up + out * out)
        self.right, self.down = (right * cos - up * sin) * scale, -(right * sin + up * cos) * scale
        self.out, self.plain = out * scale, 1 - share
        self.nbytes = 4 * share.nbytes

    def facing(self, to_light: ToLight | None, here: tuple[slice, slice]) -> Floats:
        """Lambert's cosine for some of the pixels, given the way to the light."""
        if to_light is None:
            return np.ones_like(self.plain[here])
        dx, dy, height = (np.asarray(each, np.float32) for each in to_light)
        toward = self.right[here] * dx + self.down[here] * dy + self.out[here] * height
        toward /= np.sqrt(dx * dx + (dy * dy + height * height + 1e-9))
        share: Floats = np.maximum(toward, 0) + self.plain[here]
        return share
