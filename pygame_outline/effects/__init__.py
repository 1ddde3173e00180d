"""The built-in effects. Each takes a Surface and returns a new one, as a game's own effect does.

Read `effect` first: it has their base class. Each effect has its own file, and their maths is in
`colors`, `blotches` and `noise`.
"""
