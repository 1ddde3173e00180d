"""Turns the game's walls into immutable values, and notices when they change.

Read `wall` first. A `Wall` blocks rays. An `Upright` thing is a sprite that stands on a footprint,
and casts its silhouette. A solid sprite is both. `wall_list` keeps up with the game's list of them.

All places and lengths are in world pixels.
"""
