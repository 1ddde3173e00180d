"""Animated PNG. Pillow lowers the alpha where a soft frame is blended, so it only decodes."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..maths.arrays import Pixels
from ..maths.compose import over

_CLEAR_AFTER, _RESTORE_AFTER = 1, 2


def frames(
    image: Any, first: int, pixels_of: Callable[[Any], Pixels]
) -> Iterator[tuple[Pixels, float]]:
    canvas = np.zeros((image.height, image.width), np.uint32)
    for index in range(first, image.n_frames):
        image.seek(index)
        image.blend_op = 0
        left, top, right, bottom = image.info["bbox"]
        part = canvas[top:bottom, left:right]
        before, patch = part.copy(), pixels_of(image)[top:bottom, left:right]
        part[:] = over(patch, before) if image.info["blend"] else patch
        yield canvas, image.info.get("duration", 0)
        if image.info["disposal"] in (_CLEAR_AFTER, _RESTORE_AFTER):
            part[:] = before if image.info["disposal"] == _RESTORE_AFTER else 0
