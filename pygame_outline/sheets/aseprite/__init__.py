"""Reading Aseprite's files.

`document` parses a native .aseprite file, and `render` draws its frames. `exports` interprets the
JSON of an exported sprite sheet. No library is used for native files. Those on PyPI need Python
3.12, and either loop over pixels in Python and draw every blend mode as Normal, or can't draw
groups and tilemaps.
"""
