"""pygame's sprite protocol over the rest. Start at `sprite`."""
