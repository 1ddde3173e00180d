"""Files to frames. Read `sheet` first: it is the public class, and picks each format's one reader.

Grids and atlases are read here, Aseprite's files in `aseprite/`, and pictures in `images/`.
"""
