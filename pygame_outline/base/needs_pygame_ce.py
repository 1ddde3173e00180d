"""Importing this raises ImportError, with instructions, if `pygame` is not pygame-ce."""

import pygame

if not getattr(pygame, "IS_CE", False):
    raise ImportError(
        "pygame_outline needs pygame-ce, but the original pygame is installed over it. Mend it:\n"
        "    python -m pip uninstall -y pygame pygame-ce\n"
        "    python -m pip install pygame-ce"
    )
