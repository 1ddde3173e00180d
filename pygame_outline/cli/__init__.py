"""The `pygame-outline` command. Read `main.py` first, and then `bake.py` or `view.py`.

This folder uses only the library's public names, as a game would.
"""
