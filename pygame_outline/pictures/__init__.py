"""The renderer: the one way from art and its settings to a finished Surface.

    art -> effects, glow -> zoom -> measure, paint the rings -> tint, flash -> turn -> light, fade

`plan` lists the stages for some settings, and `runner` runs and caches them. `finish` lights and
fades the game's own copy, which is never cached.
"""
