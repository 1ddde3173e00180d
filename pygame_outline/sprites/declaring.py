"""How a sprite's settings are declared."""

from collections.abc import Callable
from typing import Any

from ..base.attributes import Attribute, Given, Kept
from .state import SpriteState

DEFAULTS: dict[str, object] = {}  # of every `sprite_setting`, by name


def sprite_setting(
    default: object, change: Callable[[SpriteState, str, Any], None] = SpriteState.change
) -> Callable[[Callable[[Any, Given], Kept]], Attribute[Given, Kept]]:
    """Turns a method that checks a value into an attribute, kept in `SpriteState.settings`."""

    def declare(check: Callable[[Any, Given], Kept]) -> Attribute[Given, Kept]:
        name = check.__name__
        DEFAULTS[name] = default

        def get(sprite: Any) -> Any:
            return sprite._art_state.settings[name]

        def assign(sprite: Any, value: Given) -> None:
            state = sprite._art_state
            present = state.settings[name]
            if type(value) is type(present) and value == present:  # as games do at every tick
                return
            if (kept := check(sprite, value)) != present:
                change(state, name, kept)

        return property(get, assign, doc=check.__doc__)

    return declare
