"""Changes of colour that leave alpha alone."""

from collections.abc import Mapping

import numpy as np

from ..base.arrays import ALPHA, RGB, UINT32, Floats, Pixels, channels_of, from_channels

LUMA = (0.114, 0.587, 0.299)  # how bright blue, green and red look (Rec. 601)
MAX_GAIN = 1e6  # every colour is clipped long before this, and more could overflow a float32
# Two limits each: where a pixel counts wholly as a shade of a colour, and where it stops counting.
HUE_DISTANCE = 12, 25  # degrees
SHARE_OF_CHROMA = 0.35, 0.15  # of the chroma that a pure shade of that lightness has


def swap_colors(pixels: Pixels, swaps: Mapping[int, int]) -> Pixels:
    """Swap exact colours. `swaps` maps opaque packed colours to new ones."""
    if not swaps:
        return pixels
    old, new = np.array(sorted(swaps.items()), UINT32).T & RGB
    colors, alpha = pixels & RGB, pixels & ALPHA
    # A binary search, so that a whole palette costs little more than one colour.
    entry = np.searchsorted(old, colors).clip(max=len(old) - 1)
    # Clear pixels are skipped: an additive blit would show a colour put there.
    swapped = (old[entry] == colors) & (alpha != 0)
    return np.where(swapped, new[entry] | alpha, pixels)


def swap_shades(pixels: Pixels, swaps: Mapping[int, int]) -> Pixels:
    """Swap each old colour, and every shade of it. A grey has no hue, and so no shades.

    A colour's *pure shades* run from black through it to white. A pixel takes the same place among
    the new colour's that it had among the old's, so a highlight stays lighter than a midtone.
    """
    planes = _planes_of(pixels)
    hue = _hue(planes) * 60
    lightness = _lightness(planes)
    chroma = np.ptp(planes, axis=0)
    result = planes.copy()
    best_match = np.full(pixels.shape, np.inf)
    for packed_old, packed_new in swaps.items():
        old, new = (_planes_of(np.array([[each]], UINT32)) for each in (packed_old, packed_new))
        if not np.ptp(old):
            continue
        place = np.interp(lightness, (0, _lightness(old).item(), 255), (0, 0.5, 1))
        vividness = chroma / np.maximum(np.ptp(_shades(old, place), axis=0), 1)
        distance = np.abs((hue - _hue(old) * 60 + 180) % 360 - 180)
        share = _ramp(distance, *HUE_DISTANCE) * _ramp(vividness, *SHARE_OF_CHROMA)
        # Of several old colours, a pixel goes with the one that it is most like.
        match = distance / HUE_DISTANCE[0] + np.abs(place - 0.5)
        is_best = (share > 0) & (match < best_match)
        np.copyto(best_match, match, where=is_best)
        shade = _with_chroma_times(_shades(new, place), vividness)
        np.copyto(result, planes + (shade - planes) * share, "same_kind", is_best)
    is_exact = np.isin(pixels | ALPHA, list(swaps)) | (pixels <= RGB)
    return np.where(is_exact, swap_colors(pixels, swaps), _with_planes(pixels, result))


def in_shades_of(pixels: Pixels, color: int, amount: float) -> Pixels:
    """Mixes each pixel toward the shade of `color` that is as far from black as it is bright."""
    planes = _planes_of(pixels)
    shades = _shades(_planes_of(np.array([[color]], UINT32)), _luma(planes) / 255)
    return _with_planes(pixels, planes + (shades - planes) * amount)


def adjust_colors(pixels: Pixels, hue: float, saturation: float, brightness: float) -> Pixels:
    """Turns the hue by degrees, scales each colour's distance from its grey, then multiplies."""
    planes = _planes_of(pixels)
    if hue:
        planes = _turn_hue(planes, hue)
    if saturation != 1:
        grey = _luma(planes)
        planes = (grey + (planes - grey) * min(saturation, MAX_GAIN)).clip(0, 255)
    if brightness != 1:
        planes = (planes * min(brightness, MAX_GAIN)).clip(0, 255)
    return _with_planes(pixels, planes)


def _planes_of(pixels: Pixels) -> Floats:
    """The blue, green and red of the pixels, as three arrays of floats."""
    return np.moveaxis(channels_of(pixels)[..., :3], -1, 0).astype(np.float32, order="C")


def _with_planes(pixels: Pixels, planes: Floats) -> Pixels:
    channels = channels_of(pixels).copy()
    for index, plane in enumerate(np.rint(planes)):
        channels[..., index] = plane
    return from_channels(channels)


def _luma(planes: Floats) -> Floats:
    blue, green, red = planes
    luma: Floats = LUMA[0] * blue + LUMA[1] * green + LUMA[2] * red
    return luma


def _lightness(planes: Floats) -> Floats:
    lightness: Floats = (planes.max(0) + planes.min(0)) / 2
    return lightness


def _shades(color: Floats, place: Floats) -> Floats:
    """The shade of `color` at `place`: black at 0, the colour at a half, and white at 1."""
    return np.where(place < 0.5, color * 2 * place, 255 - (255 - color) * 2 * (1 - place))


def _with_chroma_times(planes: Floats, gain: Floats) -> Floats:
    """Multiply each colour's distance from its grey by `gain`.

    The gain is limited so that no channel clips, which would change the lightness.
    """
    grey = _lightness(planes)
    room = 2 * np.minimum(grey, 255 - grey) / np.maximum(np.ptp(planes, axis=0), 1e-6)
    result: Floats = grey + (planes - grey) * np.minimum(gain, room)
    return result


def _ramp(values: Floats, full: float, gone: float) -> Floats:
    share: Floats = (gone - values) / (gone - full)
    return share.clip(0, 1)


def _hue(planes: Floats) -> Floats:
    """Each pixel's hue, in sixths of a turn from red."""
    blue, green, red = planes
    value = planes.max(0)
    divisor = np.maximum(value - planes.min(0), 1)  # grey has no chroma, and any hue will do for it
    hue: Floats = np.select(
        [value == red, value == green],
        [(green - blue) / divisor, 2 + (blue - red) / divisor],
        4 + (red - green) / divisor,
    )
    return hue


def _turn_hue(planes: Floats, degrees: float) -> Floats:
    """Turn each pixel's hue, and keep its HSV saturation and value."""
    value = planes.max(0)
    chroma = np.ptp(planes, axis=0)
    hue = _hue(planes)
    turned = []
    for own_hue in (4, 2, 0):
        offset = hue + (degrees / 60 - own_hue)
        distance = np.abs(offset - 6 * np.rint(offset / 6))  # the shorter way round the wheel
        # A channel is full within one sixth of its own hue, and at its least beyond two.
        turned.append(value - chroma * (distance - 1).clip(0, 1))
    return np.stack(turned)
