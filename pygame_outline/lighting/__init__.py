"""2D lights on the CPU: lights and walls, their stamps and shadows, and the sum of them."""
