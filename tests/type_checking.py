"""How the tests run mypy on a game."""

ONLY_THE_GAME = "--follow-imports=silent"  # as for an installed library, whatever numpy's version
