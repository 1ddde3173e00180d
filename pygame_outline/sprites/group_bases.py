"""Which of pygame's groups a subclass of `OutlinedGroup` may have as a base too."""

from pygame.sprite import GroupSingle, LayeredDirty, LayeredUpdates, RenderUpdates

# Each base that can't work, with what to do instead.
_REFUSED = {
    LayeredDirty: "Use LayeredUpdates, or put OutlinedSprites in a plain LayeredDirty",
    GroupSingle: "Use a plain OutlinedGroup, or put an OutlinedSprite in a plain GroupSingle",
}


def check_bases(subclass: type, outlined_group: type) -> None:
    """Raise TypeError, with advice, if `subclass` has bases that would make it draw wrongly.

    `outlined_group` is the class `OutlinedGroup`, which can't be imported here without a cycle.
    """
    name = subclass.__name__
    for base, advice in _REFUSED.items():
        if issubclass(subclass, base):
            raise TypeError(
                f"{name} can't be both an OutlinedGroup and a {base.__name__}. {advice}"
            )
    searched_first = subclass.__mro__[: subclass.__mro__.index(outlined_group)]
    if LayeredUpdates in searched_first or RenderUpdates in searched_first:
        other = next(
            base.__name__
            for base in subclass.__bases__
            if issubclass(base, LayeredUpdates | RenderUpdates)
        )
        raise TypeError(
            f"{other} would draw {name} with no outlines. "
            f"Put OutlinedGroup first: class {name}(OutlinedGroup, {other})"
        )
