"""What an outline is, and the maths that draws one. Read `sampling` first: it is the whole effect.

`outline`, `paints` and `outlined` are the public side. The other files use numpy alone. `pipeline`
joins them to draw what sampling can't: round, soft and painted outlines, and those on smooth art.
"""
