"""The only place that knows pixel formats, and the traps of SDL's Surfaces."""
