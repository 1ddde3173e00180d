"""Filling polygons, such as a shadow's, with no loop over rows or pixels."""

import numpy as np

from ...base.arrays import Flags, Floats


def enclosed_pixels(edges: Floats, size: tuple[int, int]) -> Flags:
    """The pixels whose centres are inside any of some polygons, which all go the same way round.

    `edges` are rows of (x0, y0, x1, y1), and may reach far outside the picture.

    The picture's rows are taken as one long line. Wherever an edge crosses a row, a new run of
    pixels starts. A count of the crossings, +1 going in and -1 coming out, says which are inside.
    """
    (width, height), (x0, y0, x1, y1) = size, edges.T
    # One crossing for each row that each edge spans.
    rows = np.ceil(edges[:, 1::2].T - 0.5).clip(0, height).astype(np.intp)
    first_row = np.minimum(*rows)
    spans = np.abs(rows[1] - rows[0])
    edge = np.arange(len(edges)).repeat(spans)
    row = np.arange(len(edge)) + (first_row - (spans.cumsum() - spans))[edge]
    slope = (x1 - x0) / np.where(spans, y1 - y0, 1)
    column = np.ceil(((x0 - 0.5 + (0.5 - y0) * slope)[edge] + row * slope[edge]).clip(0, width))
    # Its direction rides in the lowest bit, since sorting is far quicker than `argsort`.
    crossings = np.sort(2 * (row * width + column.astype(np.intp)) + (y1 < y0)[edge])
    winding = (2 * (crossings & 1) - 1).cumsum()
    bounds = np.concatenate([(0,), crossings >> 1, (width * height,)])
    return np.append(False, winding != 0).repeat(bounds[1:] - bounds[:-1]).reshape(height, width)
