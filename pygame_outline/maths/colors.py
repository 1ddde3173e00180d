"""Changes of colour that leave alpha alone."""

from collections.abc import Mapping

import numpy as np

from .arrays import ALPHA, RGB, UINT32, Floats, Pixels, channels_of, from_channels

LUMA = (0.114, 0.587, 0.299)  # how bright blue, green and red look (Rec. 601)
MAX_GAIN = 1e6  # every colour is clipped long before this, and more could overflow a float32


def swap_colors(pixels: Pixels, swaps: Mapping[int, int]) -> Pixels:
    """`swaps` maps opaque packed colours to new ones."""
    if not swaps:
        return pixels
    old, new = np.array(sorted(swaps.items()), UINT32).T & RGB
    colors, alpha = pixels & RGB, pixels & ALPHA
    # A binary search, so that a whole palette costs little more than one colour.
    entry = np.searchsorted(old, colors).clip(max=len(old) - 1)
    # Clear pixels are skipped: an additive blit would show a colour put there.
    swapped = (old[entry] == colors) & (alpha != 0)
    return np.where(swapped, new[entry] | alpha, pixels)


def adjust_colors(pixels: Pixels, hue: float, saturation: float, brightness: float) -> Pixels:
    """Turns the hue by degrees, scales each colour's distance from its grey, then multiplies."""
    channels = channels_of(pixels).copy()
    planes: Floats = np.moveaxis(channels[..., :3], -1, 0).astype(np.float32, order="C")
    if hue:
        planes = _turn_hue(planes, hue)
    if saturation != 1:
        grey = sum(weight * plane for weight, plane in zip(LUMA, planes, strict=True))
        planes = (grey + (planes - grey) * min(saturation, MAX_GAIN)).clip(0, 255)
    if brightness != 1:
        planes = (planes * min(brightness, MAX_GAIN)).clip(0, 255)
    for index, plane in enumerate(np.rint(planes)):
        channels[..., index] = plane
    return from_channels(channels)


def _turn_hue(planes: Floats, degrees: float) -> Floats:
    """A turn in HSV, on planes of blue, green and red. Hues are in sixths of a turn from red."""
    blue, green, red = planes
    value = planes.max(0)
    chroma = value - planes.min(0)
    divisor = np.maximum(chroma, 1)  # grey has no chroma, and any hue will do for it
    hue = np.select(
        [value == red, value == green],
        [(green - blue) / divisor, 2 + (blue - red) / divisor],
        4 + (red - green) / divisor,
    )
    turned = []
    for own_hue in (4, 2, 0):
        offset = hue + (degrees / 60 - own_hue)
        distance = np.abs(offset - 6 * np.rint(offset / 6))  # the shorter way round the wheel
        # A channel is full within one sixth of its own hue, and at its least beyond two.
        turned.append(value - chroma * (distance - 1).clip(0, 1))
    return np.stack(turned)
