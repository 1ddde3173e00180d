"""Aseprite's blend modes, in its own integer arithmetic so that every level matches."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...maths.arrays import Bytes

Ints = NDArray[Any]

MODE_NAMES = (
    "Normal", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "Color Dodge", "Color Burn",
    "Hard Light", "Soft Light", "Difference", "Exclusion", "Hue", "Saturation", "Color",
    "Luminosity", "Addition", "Subtract", "Divide",
)  # fmt: skip


def times(a: Any, b: Any) -> Any:
    """a * b / 255, rounded."""
    product = a * b + 128
    return (product + (product >> 8)) >> 8


def _screen(below: Ints, above: Ints) -> Any:
    return below + above - times(below, above)


def _hard_light(below: Ints, above: Ints) -> Any:
    return np.where(above < 128, times(below, 2 * above), _screen(below, 2 * above - 255))


MIXERS: dict[str, Callable[[Ints, Ints], Ints]] = {
    "Multiply": times,
    "Screen": _screen,
    "Overlay": lambda below, above: _hard_light(above, below),
    "Darken": np.minimum,
    "Lighten": np.maximum,
    "Hard Light": _hard_light,
    "Difference": lambda below, above: np.abs(below - above),
    "Addition": lambda below, above: np.minimum(below + above, 255),
    "Subtract": lambda below, above: np.maximum(below - above, 0),
}


def blend(canvas: Bytes, source: Bytes, opacity: int, mode: str) -> None:
    """Draw RGBA `source` on `canvas`, which is the same size."""
    drawn = source[..., 3] > 0
    if mode == "Normal" and opacity == 255:
        replaced = drawn & ((source[..., 3] == 255) | (canvas[..., 3] == 0))
        np.copyto(canvas, source, where=replaced[..., None])
        drawn &= ~replaced
    below, above = canvas[drawn].astype(np.int32), source[drawn].astype(np.int32)
    backing, alpha = below[:, 3:], times(above[:, 3:], opacity)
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
