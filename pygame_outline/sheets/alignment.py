"""Line up the frames of each run in an atlas, so that a figure stays still as the run plays.

A run is the frames whose names differ only in their number, such as walk0000 and walk0001. Adobe
Animate exports each of its animations, which it calls "symbols", as one run.

A region (`AtlasRegion`) describes one frame: its size, where its trimmed art lies in it, and its
pivot, which is the point that stays still as the run plays.
"""

from collections.abc import Sequence

from ..limits import check_picture_size
from .regions import AtlasRegion
from .timelines import runs_by_stem, split_animate_name


def lined_up(regions: Sequence[AtlasRegion], from_animate: bool) -> list[AtlasRegion]:
    """Return `regions` in the same order, each padded so that its art lies inside its frame.

    The frames of a run all get the same margins, so that they stay in line.

    `from_animate` says that Adobe Animate may have written the atlas. If any frame of a run has a
    pivot, all of its frames then get one. A run with four-digit numbers that start at 0 or 1 is
    also padded to one size, and its frames that repeat a drawing may share a Surface.
    """
    result = list(regions)
    for index, region in enumerate(regions):
        result[index] = region.with_margins(*region.overhang)  # a run replaces this below
        # Checked before the runs grow, so that the error names the frame that is to blame.
        check_picture_size(f"frame {region.name!r}", *result[index].whole_size)
    for numbered in runs_by_stem([region.name for region in regions], from_animate).values():
        first_number, first_index = numbered[0]
        indices = sorted(index for _, index in numbered)
        run = [regions[index] for index in indices]
        if from_animate:
            run = _with_pivots(run)
            # Animate counts from 0 or 1, so icon_1024 and icon_2048 are not one of its symbols.
            if first_number <= 1 and split_animate_name(regions[first_index].name):
                run = _as_one_symbol(run)
        for index, region in zip(indices, _with_room(run), strict=True):
            result[index] = region
    return result


def _with_pivots(run: list[AtlasRegion]) -> list[AtlasRegion]:
    """Give a pivot to every frame of a run, if any frame has one. Animate writes it only once.

    A frame with no pivot takes the last one before it in the file, or else the run's first.
    """
    pivot = next((region.pivot for region in run if region.pivot), None)
    result = []
    for region in run:
        pivot = region.pivot or pivot
        result.append(region if region.pivot == pivot else region._replace(pivot=pivot))
    return result


def _as_one_symbol(run: list[AtlasRegion]) -> list[AtlasRegion]:
    """Return the regions of `run`, one Animate symbol, padded to one size and marked `may_share`.

    Animate measures frames from their top left, but a sprite would centre frames of different
    sizes. It also lists a drawing again for each frame that the drawing lasts, and `may_share` lets
    those repeats be one Surface.
    """
    widths, heights = zip(*[region.whole_size for region in run], strict=True)
    size = max(widths), max(heights)
    return [region.grown_to(size)._replace(may_share=True) for region in run]


def _with_room(run: list[AtlasRegion]) -> list[AtlasRegion]:
    """Give all of these frames the same margins, wide enough for any art that sticks out.

    Opposite sides grow alike, so each frame's centre stays in line with those of other runs.
    """
    across, down = map(max, zip(*[region.overhang for region in run], strict=True))
    return [region.with_margins(across, down) for region in run]
