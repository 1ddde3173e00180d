"""The `pygame-outline` command, on public names alone. Read `main`, and then `bake` or `view`."""
