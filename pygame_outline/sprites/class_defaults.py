"""Settings written in a subclass's body, as in `class Coin(OutlinedSprite): art = COIN`.

Such a value hides the property of the same name, and the sprite would silently ignore it. So the
property is put back behind it, and the value becomes what each new sprite starts with.
"""

from functools import cache
from typing import Any


class _Default:
    def __init__(self, value: object, setting: property) -> None:
        self.value, self.setting = value, setting

    def __get__(self, sprite: object, owner: type) -> Any:
        return self.value if sprite is None else self.setting.__get__(sprite)

    def __set__(self, sprite: object, value: object) -> None:
        self.setting.__set__(sprite, value)


def class_defaults(kind: type, base: type) -> dict[str, object]:
    """Looked for in every new sprite, since games also assign `Coin.art` once art can be loaded."""
    defaults = {}
    for name, setting in _settings(base):
        value = getattr(kind, name)
        if value is not setting and not hasattr(value, "__get__"):
            defaults[name] = value
            owner = next(each for each in kind.__mro__ if name in vars(each))
            if not isinstance(vars(owner)[name], _Default):
                # A mixin may serve other classes too, so it is left as it is.
                setattr(owner if issubclass(owner, base) else kind, name, _Default(value, setting))
    return defaults


@cache
def _settings(base: type) -> list[tuple[str, property]]:
    return [(name, each) for name, each in vars(base).items() if isinstance(each, property)]
