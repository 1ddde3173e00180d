"""Masks and normal maps, posed as the art is and aligned to its picture."""

import numpy as np
import pygame
from pygame import Mask, Surface

from ..lighting.normals import Relief
from ..maths.arrays import alpha_of, padded
from ..surfaces.pixels import read_pixels, to_surface
from .art import Art, frame_of
from .look import Look
from .picture import picture_cache
from .render import posed


def body_mask(art: Art, look: Look) -> Mask:
    """The body alone. It is shared, so it is for reading only."""
    threshold = look.strokes[0].threshold if look.strokes else 128
    key = "masks", art.fingerprint, look.pose, look.padding, threshold
    mask: Mask | None = picture_cache.get(key)
    if mask is None:
        pixels = padded(posed(art, look.pose), look.padding)
        mask = pygame.mask.from_surface(to_surface(pixels), threshold - 1)
        picture_cache.put(key, mask, len(pixels) * (pixels.shape[1] // 8 + 8))
    return mask


def aligned_mask(mask: Mask, art: Art, look: Look) -> Mask:
    """The game's own mask of the art."""
    pose, size = look.pose, art.size
    if not (pose.flip_x or pose.flip_y or pose.rotation):  # a mask may reach past the art
        size = max(size[0], mask.get_size()[0]), max(size[1], mask.get_size()[1])
    whole = Mask(size)
    whole.draw(mask, (0, 0))
    pixels = pose.applied(read_pixels(whole.to_surface(unsetcolor=(0, 0, 0, 0))), pose.filters(art))
    return pygame.mask.from_surface(to_surface(padded(pixels, look.padding)))


def relief_of(art: Art, normals: Surface, look: Look) -> Relief:
    pose, padding, bumps = look.pose, look.padding, frame_of(normals)
    key = "reliefs", art.fingerprint, bumps.fingerprint, pose, padding, look.show_art
    relief: Relief | None = picture_cache.get(key)
    if relief is None:
        vectors = padded(pose.applied(bumps.pixels, pose.filters(art)), padding)
        share = alpha_of(padded(posed(art, pose), padding)) / np.float32(255) * look.show_art
        relief = Relief(vectors, share, (pose.flip_x, pose.flip_y), pose.rotation)
        picture_cache.put(key, relief, 4 * share.nbytes)
    return relief
