"""The renderer: art and its settings go in, and a cached Surface comes out.

    art -> effects, glow -> zoom -> trim -> outline -> tint, flash -> turn -> light, fade

Read `runner` first: it runs a list of stages and caches the slow ones. `plan` lists the stages
for some settings. `finish` lights and fades the game's own copy, which is never cached.
"""
