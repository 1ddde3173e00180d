"""Which pixels are hidden from one light. There are three kinds of shadow:

ray_shadow    a lamp's rays, stopped by walls. Read this first; `ray_casting` is its maths.
swept         the sun's shadow of a wall: its shape, swept along the ground
silhouette    an upright thing's shape, laid on the ground by a lamp or by the sun
"""
