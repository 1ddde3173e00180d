"""The built-in effects. Each takes a Surface and returns a new one, as a game's own would."""
