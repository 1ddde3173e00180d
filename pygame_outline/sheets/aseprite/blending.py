"""Aseprite's blend modes, in Aseprite's own integer arithmetic so that the colours match exactly.

A "level" is the value of one colour or alpha channel, from 0 to 255. `below` is the colour that is
on the canvas already, and `above` is the colour being drawn over it.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Bytes, from_channels

Ints = NDArray[Any]

MODE_NAMES = (
    "Normal", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "Color Dodge", "Color Burn",
    "Hard Light", "Soft Light", "Difference", "Exclusion", "Hue", "Saturation", "Color",
    "Luminosity", "Addition", "Subtract", "Divide",
)  # fmt: skip


def times(a: Any, b: Any) -> Any:
    """Multiply two levels, or arrays of levels, as fractions of 255: round(a * b / 255)."""
    product = a * b + 128
    return (product + (product >> 8)) >> 8


def _screen(below: Ints, above: Ints) -> Any:
    """The Screen blend mode: invert both colours, multiply them, and invert the result."""
    return below + above - times(below, above)


def _hard_light(below: Ints, above: Ints) -> Any:
    """The Hard Light blend mode: Multiply where `above` is dark, and Screen where it is light."""
    return np.where(above < 128, times(below, 2 * above), _screen(below, 2 * above - 255))


def _quotient(a: Ints, b: Ints) -> Any:
    """Divide levels as fractions of 255: round(255 * a / b), but at most 255. 0 / 0 is 0."""
    return np.minimum((a * 255 + b // 2) // np.maximum(b, 1), 255)


def _soft_light(below: Ints, above: Ints) -> Any:
    """The Soft Light blend mode: darken `below` where `above` is dark, and lighten it elsewhere."""
    b, s = below / 255, above / 255
    lightened = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    mixed = b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lightened - b)
    return (mixed * 255 + 0.5).astype(np.int32)


def _with_luminosity(colors: Ints, of: Ints) -> Any:
    """Return `colors`, each changed to have the luminosity of the matching colour in `of`.

    Both are arrays with one RGB colour in each row. A colour that would leave the range of 0 to 255
    is moved toward grey until it fits.
    """
    weights = np.array([[0.3], [0.59], [0.11]])
    light = of @ weights
    chroma = colors - colors @ weights
    lowest, highest = chroma.min(1, keepdims=True), chroma.max(1, keepdims=True)
    room = np.minimum(light / np.maximum(-lowest, 1e-9), (255 - light) / np.maximum(highest, 1e-9))
    return (light + chroma * np.minimum(room, 1) + 1e-9).astype(np.int32)


MIXERS: dict[str, Callable[[Ints, Ints], Ints]] = {
    "Multiply": times,
    "Screen": _screen,
    "Overlay": lambda below, above: _hard_light(above, below),
    "Darken": np.minimum,
    "Lighten": np.maximum,
    "Color Dodge": lambda below, above: _quotient(below, 255 - above),
    "Color Burn": lambda below, above: 255 - _quotient(255 - below, above),
    "Hard Light": _hard_light,
    "Soft Light": _soft_light,
    "Difference": lambda below, above: np.abs(below - above),
    "Exclusion": lambda below, above: below + above - 2 * times(below, above),
    "Color": lambda below, above: _with_luminosity(above, below),
    "Luminosity": _with_luminosity,
    "Divide": _quotient,
    "Addition": lambda below, above: np.minimum(below + above, 255),
    "Subtract": lambda below, above: np.maximum(below - above, 0),
}


def blend(canvas: Bytes, source: Bytes, opacity: int, mode: str) -> None:
    """Draw `source` over `canvas`, changing `canvas` in place. Both are RGBA arrays of one size.

    `opacity` is from 0 to 255. `mode` is "Normal" or a key of `MIXERS`.
    """
    drawn = source[..., 3] > 0
    if mode == "Normal" and opacity == 255:
        replaced = drawn & ((source[..., 3] == 255) | (canvas[..., 3] == 0))
        np.copyto(canvas.view(np.uint32)[..., 0], from_channels(source), where=replaced)
        drawn &= ~replaced
    if not drawn.any():
        return
    below, above = canvas[drawn].astype(np.int32), source[drawn].astype(np.int32)
    backing = below[:, 3:]
    alpha = times(above[:, 3:], opacity)
    total = alpha + backing - times(backing, alpha)

    def laid_over(color: Ints) -> Any:
        change = (color - below[:, :3]) * alpha
        return below[:, :3] + np.sign(change) * (np.abs(change) // np.maximum(total, 1))

    color = laid_over(above[:, :3])
    if mode != "Normal":
        # A mode counts only as far as there is something below to blend with.
        mixed = laid_over(MIXERS[mode](below[:, :3], above[:, :3]))
        for share in (backing, times(backing, alpha)):
            color += times(mixed - color, share)
    canvas[drawn] = np.hstack([color, total])
