"""The sizes past which input is refused, before any memory is taken for it."""

MAX_THICKNESS = 1024
MAX_SIDE = 16_384
MAX_WALL_PIXELS = 2**26
MAX_BANDS = 255
MAX_LIGHT_POINTS = 1024
MAX_FRAMES = 65_536
MAX_SHEET_BYTES = 2**30
MAX_ATLAS_BYTES = 32_000_000


def check_picture_size(what: str, width: float, height: float) -> None:
    if width > MAX_SIDE or height > MAX_SIDE:
        raise ValueError(
            f"{what} is {width:.0f}x{height:.0f} pixels; the limit is {MAX_SIDE:,} a side"
        )
