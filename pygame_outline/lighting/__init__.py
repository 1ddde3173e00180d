"""2D lights on the CPU. Read `lighting` first, and then `scene`, which joins these three folders:

walls/      what is in the light's way, and noticing that it has changed
shadows/    which pixels that hides from one light
shading/    each light's picture less its shadows, their sum, and the light on one sprite

One lamp's shadow goes through these files, in order:

    lighting             `apply` compares the lights and walls. Any change starts a new `Scene`.
    walls/wall_list      Each wall becomes a `Wall`, an `Upright` thing, or if it is solid, both.
    scene                Each light in view becomes a `ScreenLight`, and is given the walls near it.
    shadows/ray_origin   A lamp that is just inside a wall is moved out of it.
    shadows/ray_casting  Rays go out all round. Each stops at the far side of the first wall.
    shadows/ray_shadow   A pixel is lit if its ray gets that far.
    shadows/silhouette   Upright things' silhouettes are laid on the ground, and filled.
    shading/lamp         The lamp's strength, less both kinds of shadow, is its `LightTexture`.
    shading/light_map    The textures are added to the ambient light, which multiplies the screen.
"""
