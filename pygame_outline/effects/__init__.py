"""The built-in effects. Each takes a Surface and returns a new one, as a game's own would.

Read `effect` first. Each effect has a file. `colors`, `blotches` and `noise` are their maths.
"""
