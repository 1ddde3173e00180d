"""pygame's sprite protocol. Each part says what to draw and where, and `pictures` draws it."""
