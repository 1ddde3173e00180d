"""2D lights on the CPU. Read `lighting` first, and then `scene`, which joins these three folders:

walls/      what is in the light's way, and noticing that it has changed
shadows/    which pixels that hides from one light
shading/    each light's picture less its shadows, their sum, and the light on one sprite
"""
