"""Each light's picture, the sum of them, and the light on one sprite. All is in screen pixels.

Read `screen_light` first: it says what a `lamp`, an `area` and the `sun` have in common.
`light_map` adds them up for the ground, and `sprite_shading` lights one picture.
"""
