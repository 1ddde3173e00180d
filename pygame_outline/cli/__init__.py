"""The `pygame-outline` command, on the public names alone."""
