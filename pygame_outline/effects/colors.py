"""The maths of `Recolor`, `Colorize` and `Adjust`, which change colours and leave alpha alone.

Pixels and single colours are packed as 0xAARRGGBB. *Planes* are the same colours unpacked: a float
array whose first axis is blue, green and red, each from 0 to 255. A colour's *shades* run from
black, through that colour, to white. Its *chroma* is its greatest channel minus its least.
"""

from collections.abc import Mapping

import numpy as np

from ..base.arrays import ALPHA, RGB, UINT32, Floats, Pixels, channels_of, from_channels

LUMA = (0.114, 0.587, 0.299)  # how bright blue, green and red look (Rec. 601)
MAX_GAIN = 1e6  # every colour is clipped long before this, and more could overflow a float32
# These decide whether a pixel is a shade of a colour. At the first number of a pair, the pixel
# counts fully as a shade. At the second number, it doesn't count at all.
HUE_DISTANCE = 12, 25  # degrees between the pixel's hue and the colour's
SHARE_OF_CHROMA = 0.35, 0.15  # the pixel's chroma, divided by that of an equally light shade


def swap_colors(pixels: Pixels, swaps: Mapping[int, int]) -> Pixels:
    """Return `pixels` with each colour that is a key of `swaps` replaced by that key's value.

    Colours must match exactly, but alpha is ignored. Fully transparent pixels are left alone.
    """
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
    """Return `pixels` with the shades of each old colour replaced by shades of its new colour.

    `swaps` maps opaque old colours to new colours. A pixel keeps its place on the scale from black
    to white, so a highlight stays lighter than a midtone. An old colour that is grey has no hue to
    match, so only its exact pixels are swapped.

    A pixel counts as a shade if its hue is near the old colour's, and it isn't too grey. One that
    only nearly counts is partly changed. If several old colours match, the closest is used.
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
    """Return `pixels`, each blended toward a shade of `color` that is chosen by its brightness.

    Black stays black, middle grey becomes `color`, and white stays white. `amount` is the strength
    of the blend, from 0 to 1.
    """
    planes = _planes_of(pixels)
    shades = _shades(_planes_of(np.array([[color]], UINT32)), _luma(planes) / 255)
    return _with_planes(pixels, planes + (shades - planes) * amount)


def adjust_colors(pixels: Pixels, hue: float, saturation: float, brightness: float) -> Pixels:
    """Return `pixels` with their hue, saturation and brightness changed, in that order.

    hue: the degrees by which to turn each colour round the colour wheel.
    saturation: a factor for each colour's difference from the grey that is as bright. 0 gives grey.
    brightness: a factor for red, green and blue.
    """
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
    """Unpack `pixels` into planes, of shape (3, height, width). Alpha is dropped."""
    return np.moveaxis(channels_of(pixels)[..., :3], -1, 0).astype(np.float32, order="C")


def _with_planes(pixels: Pixels, planes: Floats) -> Pixels:
    """Pack the colours in `planes` into new pixels, which take their alpha from `pixels`."""
    channels = channels_of(pixels).copy()
    for index, plane in enumerate(np.rint(planes)):
        channels[..., index] = plane
    return from_channels(channels)


def _luma(planes: Floats) -> Floats:
    """Return how bright each pixel looks to the eye, from 0 to 255."""
    blue, green, red = planes
    luma: Floats = LUMA[0] * blue + LUMA[1] * green + LUMA[2] * red
    return luma


def _lightness(planes: Floats) -> Floats:
    """Return each pixel's HSL lightness: the mean of its greatest and least channels."""
    lightness: Floats = (planes.max(0) + planes.min(0)) / 2
    return lightness


def _shades(color: Floats, place: Floats) -> Floats:
    """Return planes that hold a shade of `color` for each value in the array `place`.

    `color` is the planes of a single pixel. A place of 0 gives black, 0.5 gives `color`, and 1
    gives white.
    """
    return np.where(place < 0.5, color * 2 * place, 255 - (255 - color) * 2 * (1 - place))


def _with_chroma_times(planes: Floats, gain: Floats) -> Floats:
    """Return `planes` with each pixel's chroma multiplied by its `gain`, and its lightness kept.

    The gain is limited so that no channel leaves the range 0 to 255, since clipping a channel would
    change the lightness.
    """
    grey = _lightness(planes)
    room = 2 * np.minimum(grey, 255 - grey) / np.maximum(np.ptp(planes, axis=0), 1e-6)
    result: Floats = grey + (planes - grey) * np.minimum(gain, room)
    return result


def _ramp(values: Floats, full: float, gone: float) -> Floats:
    """Map `values` linearly so that `full` gives 1 and `gone` gives 0, clipped to that range."""
    share: Floats = (gone - values) / (gone - full)
    return share.clip(0, 1)


def _hue(planes: Floats) -> Floats:
    """Return each pixel's hue, in sixths of a turn from red, from -1 up to 5.

    Green is 2 and blue is 4. A grey gives 0.
    """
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
    """Return `planes` with each pixel's hue turned by `degrees` round the colour wheel.

    Each pixel keeps its HSV saturation and value.
    """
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
