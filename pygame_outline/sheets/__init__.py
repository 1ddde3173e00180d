"""Loading sprite sheets: each kind of file is read into frames.

Read `sheet.py` first. It has the public class, `SpriteSheet`, which chooses a reader by the file's
suffix. Grids and atlases are read in this folder, Aseprite's files in `aseprite/`, and picture
files in `images/`.
"""
