"""Aseprite. `document` parses a native file and `render` draws it; `exports` reads its JSON.

The readers on PyPI need Python 3.12, and either loop over pixels in Python and draw every blend
mode as Normal, or can't draw groups and tilemaps.
"""
