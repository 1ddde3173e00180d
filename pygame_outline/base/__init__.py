"""What every feature stands on: argument checks, the caches, and arrays to and from Surfaces.

Read `arrays` first, for the types that the maths passes around. `surfaces` is the only file that
knows pixel formats.
"""
