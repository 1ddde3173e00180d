"""`ScreenNormals`: how much of a light each pixel catches, going by a normal map."""

import math

import numpy as np

from ...base.arrays import Floats, Pixels, channels_of
from .screen_light import ToLight


class ScreenNormals:
    """A normal map's vectors as they point on screen, after their sprite's flips and rotation."""

    def __init__(
        self, normals: Pixels, share: Floats, flips: tuple[bool, bool], degrees: float
    ) -> None:
        """Decode a normal map, and flip and turn its vectors to match the sprite.

        The pixels of `normals` have already been moved to their flipped and turned places, but
        their colours are unchanged. `flips` is (flip x, flip y), and `degrees` is the rotation,
        anticlockwise.

        `share` is how much of each pixel is art, from 0 to 1. The rest, such as the outline, is lit
        as though there were no normal map.

        This sets four arrays, each with a value for every pixel. `right`, `down` and `out` are the
        unit vector times `share`, and `plain` is 1 - `share`. Where the normal map is transparent,
        `share` is taken as 0.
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
        """Return the share of a light, from 0 to 1, that each pixel catches: Lambert's cosine.

        `here` is the (rows, columns) of the picture to work on. `to_light` is the vector (right,
        down, up) to the light, or None for a light from all round, which every pixel catches fully.

        A pixel that has no normal, such as one of the outline, catches all of any light.
        """
        if to_light is None:
            return np.ones_like(self.plain[here])
        dx, dy, height = (np.asarray(each, np.float32) for each in to_light)
        toward = self.right[here] * dx + self.down[here] * dy + self.out[here] * height
        toward /= np.sqrt(dx * dx + (dy * dy + height * height + 1e-9))
        share: Floats = np.maximum(toward, 0) + self.plain[here]
        return share
