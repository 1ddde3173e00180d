"""One holder's way through all the stages. It keeps what it made until something changes."""

from typing import Any

from pygame import BLEND_RGB_ADD, BLEND_RGB_SUB, FRect, Rect, Surface

from ..arguments import RGBA
from ..lighting.lighting import Lighting
from ..lighting.normals import NormalMap, Relief
from ..surfaces.encoded import EncodedSurface
from ..surfaces.pixels import view_of
from .art import Art, frame_of, now, ready_copy
from .body_maps import relief_of
from .collage import Piece
from .look import Look
from .picture import Picture
from .pose import Pose
from .render import picture_of
from .tint import WHITE, tinted

NO_ART = Surface((0, 0))

_SETTINGS = ("source", "look", "tint", "flash", "opacity", "lighting", "lit", "normals")


class Appearance:
    """After assigning `source` or `look`, call `changed`. The other settings go through `set`."""

    __slots__ = (
        *_SETTINGS, "ready", "_since", "_art", "_made_from", "_own_opacity", "_restyled", "_unlit",
        "_dimmed", "_glow", "_relief", "_lit", "_lit_from",
    )  # fmt: skip

    def __init__(self) -> None:
        self.source: Surface | Art | None = None
        self.look = Look()
        self.tint = WHITE
        self.flash: RGBA | None = None
        self.opacity: float = 255
        self.lighting: Lighting | None = None
        self.lit = True
        self.normals: NormalMap | None = None
        self._made_from: tuple[object, ...] = ()
        self._unlit: Surface | None = None
        self._dimmed: Surface | None = None
        self.changed()

    def __getstate__(self) -> list[Any]:
        return [getattr(self, name) for name in _SETTINGS]

    def __setstate__(self, settings: list[Any]) -> None:
        Appearance.__init__(self)
        for name, value in zip(_SETTINGS, settings, strict=True):
            setattr(self, name, value)

    def changed(self) -> None:
        """The source or the look has changed, or the game may draw on the source."""
        self.ready: Surface | None = None  # the image, while nothing can have changed it
        self._art: Art | None = None
        self._since = now()

    def set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.ready = self._unlit = self._dimmed = None

    def next_frame(self, frame: Surface | None) -> None:
        """An animation has moved on. Its frames are trusted not to have changed by themselves."""
        self.source, self._art = frame, None
        if type(self.ready) is EncodedSurface and frame is not None:
            self.ready = ready_copy(frame, self._since, self.look.key)
        else:
            self.ready = None

    def art(self) -> Art:
        """The source as it is now."""
        if self._art is not None:
            return self._art
        source, own, before = self.source or NO_ART, None, self._made_from
        if isinstance(source, Surface):
            art: Art = frame_of(source, self._since)
            own = source.get_alpha()
        else:
            art = source
        self._art, self._made_from = art, (self.look.key, source, art.fingerprint, own)
        if self._made_from != before:
            self._own_opacity = 1 if own is None else own / 255
            self._restyled = bool(before) and before[0] != self.look.key
            self._unlit = self._dimmed = None
        return art

    def filters(self, frame: Surface, pose: Pose) -> bool:
        return pose.filters(frame_of(frame, self._since))

    def unlit(self) -> Surface:
        art, image = self._art or self.art(), self._unlit
        if image is None:
            look, opacity = self.look, self.opacity * self._own_opacity
            # A look that has just changed is likely to again, so its copy is not worth sharing.
            if self._restyled or opacity != 255 or self.flash or self.tint != WHITE:
                image = tinted(art, look, self.tint, self.flash).copy()
                if opacity != 255:
                    image.set_alpha(round(opacity))
            elif (image := art.kept_copy(look.key)) is None:
                image = art.new_copy(look.key, picture_of(art, look))
            self._unlit = image
        if type(image) is EncodedSurface and image._uses_to_go:
            image._use()
        elif self.lighting is None or not self.lit:
            self.ready = image
        return image

    def under(
        self, lighting: Lighting, area: Rect, footprint: FRect | None, sprites: tuple[Any, ...]
    ) -> Surface:
        """The image where it covers `area` of the world. It is made again if the light changes."""
        art = self._art or self.art()
        dimmed = self._dimmed or self._split(art)
        lit_from = shading = lighting._shading_for(area, footprint, sprites)
        if lit_from == self._lit_from:
            return self._lit
        self._lit_from: object = lit_from
        opacity = self.opacity * self._own_opacity
        # Ambient light is the same everywhere, so sprites in it share a copy as unlit ones do.
        key = None
        if shading.is_ambient and opacity == 255 and not self._restyled:
            key = hash((self.look.key, shading, self.tint, self.flash))
            if (shared := art.kept_copy(key)) is not None:
                if shared._uses_to_go:
                    shared._use()
                self._lit: Surface = shared
                return shared
        image = dimmed.copy()
        shading.shade(image, self._relief)
        if self._glow:
            image.blit(self._glow, (0, 0), None, BLEND_RGB_ADD)
        if opacity != 255:
            image.set_alpha(round(opacity))
        self._lit = image if key is None else art.new_copy(key, Picture(view_of(image)))
        return self._lit

    def piece(self, area: Rect) -> Piece:
        """What it shows before its own lighting."""
        shown, opacity = frame_of(self.unlit()), round(self.opacity * self._own_opacity)
        if not self.lit:
            return Piece(shown, None, opacity, area)
        if not self.look.glows:
            return Piece(shown, shown, opacity, area)
        return Piece(shown, frame_of(self._dimmed or self._split(self.art())), opacity, area)

    def _split(self, art: Art) -> Surface:
        """Light multiplies the picture with its unlit parts black, and they are added back."""
        dim_art, dim_look = art.dimmed, self.look.dimmed()
        self._dimmed = tinted(dim_art, dim_look, self.tint, self.flash)
        self._glow: Surface | None = None
        if dim_art is not art or dim_look is not self.look:
            self._glow = picture_of(art, self.look).surface.copy()
            self._glow.blit(picture_of(dim_art, dim_look).surface, (0, 0), None, BLEND_RGB_SUB)
        self._relief: Relief | None = None
        if self.normals and isinstance(self.source, Surface) and self.source in self.normals:
            self._relief = relief_of(art, self.normals[self.source], self.look)
        self._lit_from = None
        return self._dimmed
