"""`Outline`, and the maths that draws outlines. Read `sampling` first: it is the basic effect.

`outline`, `paints` and `outlined` hold the public names. The other files are maths on numpy arrays.
`pipeline` joins them to draw what sampling alone can't: round, soft and painted outlines, and
outlines on smooth (anti-aliased) art.
"""
