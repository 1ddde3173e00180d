"""Draws each light's picture, adds those pictures up, and works out the light on one sprite.

All places and lengths are in screen pixels, which are world pixels times the camera's zoom.

Read `screen_light` first: it says what a `lamp`, an `area` and the `sun` have in common.
`light_map` adds them up for the ground, and `sprite_shading` lights one picture.
"""
