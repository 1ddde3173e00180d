"""What pygame draws: the sprite, the group, the x-ray and `with_outline`. Read `sprite` first.

Each says what to draw and where, and `rendering` draws it.
"""
