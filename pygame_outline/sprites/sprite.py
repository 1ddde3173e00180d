"""`OutlinedSprite`. It checks arguments and hands each job to one of three parts."""

from collections.abc import Callable, Iterable
from typing import Any, Self

import pygame
from pygame import FRect, Mask, Rect, Surface
from pygame.typing import ColorLike, RectLike

from .. import arguments
from ..animation import Animation
from ..arguments import RGBA
from ..lighting.lighting import Lighting, checked_lighting
from ..lighting.normals import NormalMap
from ..limits import MAX_SIDE
from ..outline import DEFAULT_OUTLINE, Outline, Outlines, as_stack, strokes_of
from ..paints import Paint
from ..surfaces import blank, to_surface
from .appearance import Appearance
from .class_defaults import class_defaults
from .collisions import aligned_mask
from .pictures import Picture, distrust, picture_of
from .placement import ANCHORS, Placement
from .playhead import Playhead
from .prepare import prepare_pictures

Art = Surface | Iterable[Surface] | Animation

_NO_ART = blank((0, 0))
_NO_OUTLINE = Outline(thickness=0)


def _overridable_freely(method: Callable[..., None]) -> Callable[..., None]:
    """Lets a type checker accept any arguments in a subclass, as it does for Sprite.update."""
    return method


class OutlinedSprite(pygame.sprite.Sprite):
    """A sprite whose `image` is its `art` transformed, outlined and lit.

    The game uses `art` and `art_rect`, which no outline changes. `image` and `rect` are for
    drawing, and any Group draws them. Every setting shows at the next draw.
    """

    # Private names are mangled, so that a subclass can call its own attributes anything.
    __appearance: Appearance
    __placement: Placement
    __playhead: Playhead
    __outline: Outline | tuple[Outline, ...] | None = None
    __rotation: float = 0
    __opacity: float = 255
    __assigned_mask: Mask | None = None
    __mask: tuple[object, Mask] | None = None

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        # Not in __init__: a ported class may still call pygame.sprite.Sprite.__init__(self).
        sprite = super().__new__(cls)
        sprite.__appearance = Appearance()
        sprite.__placement = Placement()
        sprite.__playhead = Playhead(_NO_ART)
        settings = {"outline": DEFAULT_OUTLINE} | class_defaults(cls, OutlinedSprite)
        for name, value in settings.items():
            if value is not None or name == "outline":
                setattr(sprite, name, value)
        return sprite

    def __init__(
        self,
        *groups: Any,
        art: Art | None = None,
        outline: Outlines = DEFAULT_OUTLINE,
        lighting: Lighting | None = None,
        anchor: str = "center",
    ) -> None:
        for group in groups:
            if isinstance(group, Surface | Animation | Outline | str):
                wanted = "Groups (name the others: art=..., outline=...)"
                raise TypeError(arguments.complaint("the first arguments", group, wanted))
        # What is left at its default keeps any value from the class's body.
        if anchor != "center":
            self.art_anchor = anchor
        if outline is not DEFAULT_OUTLINE:
            self.outline = outline
        if lighting is not None:
            self.lighting = lighting
        if art is not None:
            self.art = art
        super().__init__(*groups)

    # The art and its animation

    @property
    def art(self) -> Surface | Any:
        """The current frame, or None before there is any. Drawing on it shows."""
        frame = self.__playhead.frame
        self.__appearance.touch(frame)
        return None if frame is _NO_ART else frame

    @art.setter
    def art(self, art: Art | None) -> None:
        if art is None or isinstance(art, Surface):
            self.__switch(_NO_ART if art is None else art)
        else:
            animation = _as_animation("art", art)
            self.__switch(animation, carry_on=animation == self.__playhead.animation)

    def play(self, animation: Animation | Iterable[Surface], *, restart: bool = False) -> None:
        """Switch to `animation`. An equal one carries on, so this can be called every tick."""
        playing = self.__playhead.animation
        if restart or animation is not playing or playing is None:
            animation = _as_animation("animation", animation)
            if arguments.flag("restart", restart) or animation != playing:
                self.__switch(animation)

    @property
    def animation_finished(self) -> bool:
        """True once an animation that does not loop has run out."""
        return self.__playhead.finished

    @_overridable_freely
    def update(self, dt: Any = None, *args: Any, **kwargs: Any) -> None:
        """Advance the animation by `dt` seconds, or by pygame's clock where `dt` is no number."""
        playhead = self.__playhead
        if type(dt) is float and 0.0 <= dt < playhead.left:
            playhead.left -= dt
            return
        size = playhead.frame.get_size()
        if playhead.advance(dt):
            self.__appearance.forget_picture()
            if playhead.frame.get_size() != size:
                self.__fit(playhead.frame, resize=True)

    def prepare(self, *arts: Art) -> None:
        """Outline frames now, with the present settings, so that their first showing is free.

        Give it sheets, animations or Surfaces. With none it takes the sprite's own art.
        """
        frames: list[Surface] = []
        for art in arts or [self.__playhead.animation or self.__playhead.frame]:
            frames += [art] if isinstance(art, Surface) else _as_animation("art", art).frames
        prepare_pictures(frames, self.__appearance.look)

    # Where it is

    @property
    def art_rect(self) -> FRect | Rect:
        """Where the art is. Use it for all game logic."""
        placement = self.__placement
        if placement.rect != placement.seen:
            placement.sync()
        return placement.art_rect

    @art_rect.setter
    def art_rect(self, rect: RectLike) -> None:
        self.__placement.assign_art_rect(rect)

    @property
    def rect(self) -> FRect | Rect:
        """Where `image` is drawn. Moving it moves the art; assigning it centres the art."""
        return self.__placement.sync()

    @rect.setter  # type: ignore[override]
    def rect(self, rect: RectLike) -> None:
        self.__placement.assign_rect(rect)

    @property
    def art_anchor(self) -> str:
        """The pivot of rotation, and the point that stays put when `art_rect` is resized."""
        return self.__placement.anchor

    @art_anchor.setter
    def art_anchor(self, anchor: str) -> None:
        self.__placement.anchor = arguments.choice("anchor", anchor, ANCHORS)
        self.__fit(self.__playhead.frame, resize=False)

    # What is drawn

    @property
    def image(self) -> Surface:
        """The finished picture. Sprites share it, so it is for reading only."""
        image = self.__appearance.ready
        if image is None:
            return self.__appearance.image(self.__playhead, self.__placement)
        return image

    @image.setter
    def image(self, image: Surface | None) -> None:
        raise AttributeError(
            "an OutlinedSprite makes its own image: assign art instead, as in self.art = surface"
        )

    @property
    def mask(self) -> Mask:
        """The body alone, aligned to `rect`. Assign one aligned to the art, or None to undo."""
        picture = self.__appearance.picture(self.__playhead)
        if self.__mask is None or self.__mask[0] is not picture:
            mask = aligned_mask(self.__playhead.frame, self.__assigned_mask, self.__appearance.look)
            self.__mask = picture, mask
        return self.__mask[1]

    @mask.setter
    def mask(self, mask: Mask | None) -> None:
        if mask is not None:
            arguments.instance("mask", mask, Mask, "a pygame.Mask, or None")
        self.__assigned_mask, self.__mask = mask, None

    # Settings

    @property
    def outline(self) -> Outline | tuple[Outline, ...] | None:
        """An `Outline`, a sequence of them with the top one first, or None."""
        return self.__outline

    @outline.setter
    def outline(self, outline: Outlines) -> None:
        stack = as_stack(outline)
        self.__restyle(strokes=strokes_of(stack, self.art_zoom))
        self.__outline = outline if outline is None or isinstance(outline, Outline) else stack

    @property
    def corners(self) -> bool:
        """Whether the diagonals are outlined. Setting it changes every outline of a stack."""
        return self.__stack()[0].corners

    @corners.setter
    def corners(self, corners: bool) -> None:
        self.__restack([outline.replace(corners=corners) for outline in self.__stack()])

    @property
    def outline_color(self) -> RGBA | Paint:
        """The top outline's colour or paint."""
        return self.__stack()[0].color

    @outline_color.setter
    def outline_color(self, color: ColorLike | Paint) -> None:
        top, *rest = as_stack(self.__outline) or [DEFAULT_OUTLINE]
        self.__restack([top.replace(color=color), *rest])

    @property
    def outline_thickness(self) -> float:
        """The top outline's thickness."""
        return self.__stack()[0].thickness

    @outline_thickness.setter
    def outline_thickness(self, thickness: float) -> None:
        top, *rest = self.__stack()
        self.__restack([top.replace(thickness=thickness), *rest])

    @property
    def art_flip_x(self) -> bool:
        return self.__appearance.look.flip_x

    @art_flip_x.setter
    def art_flip_x(self, flip: bool) -> None:
        self.__restyle(flip_x=arguments.flag("art_flip_x", flip))

    @property
    def art_flip_y(self) -> bool:
        return self.__appearance.look.flip_y

    @art_flip_y.setter
    def art_flip_y(self, flip: bool) -> None:
        self.__restyle(flip_y=arguments.flag("art_flip_y", flip))

    @property
    def art_zoom(self) -> float:
        """How many times its size the art is drawn. It resizes `art_rect` about the anchor."""
        return self.__appearance.look.zoom

    @art_zoom.setter
    def art_zoom(self, zoom: float) -> None:
        zoom = arguments.number("art_zoom", zoom, 0, MAX_SIDE)
        if self.__restyle(zoom=zoom, strokes=strokes_of(as_stack(self.__outline), zoom)):
            self.__fit(self.__playhead.frame, resize=True)

    @property
    def art_rotation(self) -> float:
        """Degrees anticlockwise about the anchor. It leaves `art_rect` alone."""
        return self.__rotation

    @art_rotation.setter
    def art_rotation(self, degrees: float) -> None:
        degrees = arguments.number("art_rotation", degrees)
        self.__restyle(rotation=degrees % 360)
        self.__rotation = degrees

    @property
    def show_art(self) -> bool:
        """False draws the outline alone."""
        return self.__appearance.look.show_art

    @show_art.setter
    def show_art(self, show: bool) -> None:
        self.__restyle(show_art=arguments.flag("show_art", show))

    @property
    def art_opacity(self) -> float:
        """0 to 255. It fades art and outline as one picture."""
        return self.__opacity

    @art_opacity.setter
    def art_opacity(self, opacity: float) -> None:
        self.__opacity = arguments.number("art_opacity", opacity, 0, 255)
        self.__appearance.opacity = round(self.__opacity)
        self.__appearance.ready = None

    @property
    def lighting(self) -> Lighting | None:
        return self.__appearance.lighting

    @lighting.setter
    def lighting(self, lighting: Lighting | None) -> None:
        self.__appearance.lighting = checked_lighting(lighting)
        self.__appearance.ready = None

    @property
    def lit(self) -> bool:
        """False ignores `lighting`."""
        return self.__appearance.lit

    @lit.setter
    def lit(self, lit: bool) -> None:
        self.__appearance.lit = arguments.flag("lit", lit)
        self.__appearance.ready = None

    @property
    def art_normals(self) -> NormalMap | None:
        """Gives relief, under lights, to the frames that it has a map for."""
        return self.__appearance.normals

    @art_normals.setter
    def art_normals(self, normals: NormalMap | None) -> None:
        if normals is not None:
            wanted = "a NormalMap(art, normals), or None"
            arguments.instance("art_normals", normals, NormalMap, wanted)
        self.__appearance.normals = normals
        self.__appearance.forget_picture()

    def _unlit_picture(self) -> tuple[Picture, int]:
        """The picture and its opacity, for `OutlinedGroup` and `XRay`."""
        return self.__appearance.picture(self.__playhead), self.__appearance.total_opacity()

    def _bare_picture(self) -> Surface:
        """The art transformed, with no outline, for `XRay`."""
        self._unlit_picture()  # notices any drawing on the art
        look = self.__appearance.look._replace(strokes=(), show_art=True)
        return to_surface(picture_of(self.__playhead.frame, look, restyled=True).pixels)

    def __stack(self) -> tuple[Outline, ...]:
        return as_stack(self.__outline) or (_NO_OUTLINE,)

    def __restack(self, stack: list[Outline]) -> None:
        self.outline = stack if isinstance(self.__outline, tuple) else stack[0]

    def __restyle(self, **changes: Any) -> bool:
        appearance, placement = self.__appearance, self.__placement
        look = appearance.look._replace(**changes)
        if look == appearance.look:
            return False
        placement.box = look.box(self.__playhead.frame.get_size(), placement.anchor)
        appearance.look = look
        appearance.forget_picture()
        return True

    def __switch(self, art: Surface | Animation, carry_on: bool = False) -> None:
        if not carry_on:
            first = art if isinstance(art, Surface) else art.frames[0]
            before, sized = self.__playhead.frame, self.__placement.sized
            if first.get_size() != before.get_size() or not sized:
                animating_on = isinstance(art, Animation) and before is not _NO_ART
                self.__fit(first, resize=animating_on or not sized)
            self.__playhead.start(art)
        for each in () if isinstance(art, Surface) else art.frames:
            distrust(each)
        self.__appearance.touch(self.__playhead.frame)

    def __fit(self, frame: Surface, resize: bool) -> None:
        look, placement = self.__appearance.look, self.__placement
        placement.box = look.box(frame.get_size(), placement.anchor)
        if resize and frame is not _NO_ART:
            placement.resize(look.zoomed(frame.get_size()))


def _as_animation(name: str, art: object) -> Animation:
    if isinstance(art, Animation):
        return art
    wanted = "an Animation or a sequence of Surfaces"
    if name == "art":
        wanted = f"a Surface (see pygame.image.load), {wanted}"
    frames = arguments.several(name, art, Surface, wanted)
    if not frames:
        raise ValueError(arguments.complaint(name, art, "one Surface or more"))
    return Animation(frames)
