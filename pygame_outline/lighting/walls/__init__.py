"""The game's walls as immutable values, and noticing that they changed. All is in world pixels.

Read `wall` first. A `Wall` blocks rays, and an `Upright` thing casts its silhouette. A solid thing
is both. `wall_list` keeps up with the game's list of them.
"""
