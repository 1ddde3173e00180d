"""Glowcap Clearing: a small game on the public names of pygame_outline. Start at `actors`."""
