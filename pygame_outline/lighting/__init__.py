"""2D lights on the CPU: lights, their stamps, a map of them, and normal maps."""
