"""The game's walls as immutable values, and noticing that they changed. All is in world pixels.

Read `wall` first. A wall is a `Wall`, which blocks rays, or else an `Upright` thing, which
casts its silhouette. `wall_list` keeps up with the game's list of them.
"""
