"""The other ways to outline a frame. Each gives a function from Surface to Surface."""

import cv2
import numpy as np
import pygame

COLOR = (250, 200, 40, 255)


def _kernel(thickness, corners):
    kernel = np.full((2 * thickness + 1,) * 2, corners, np.uint8)
    kernel[thickness] = kernel[:, thickness] = 1
    return kernel


def convolve(thickness, corners):
    kernel = pygame.Mask((2 * thickness + 1,) * 2)
    for point in np.argwhere(_kernel(thickness, corners)).tolist():
        kernel.set_at(point)

    def outline(surface):
        grown = pygame.mask.from_surface(surface).convolve(kernel)
        result = grown.to_surface(setcolor=COLOR, unsetcolor=None)
        result.blit(surface, (thickness, thickness))
        return result

    return outline


def opencv(thickness, corners):
    """cv2.dilate, with this library's own ways in and out: no copy that can be avoided."""
    kernel, border = _kernel(thickness, corners), [thickness] * 4
    color = np.array([*COLOR[2::-1], COLOR[3]], np.uint8).view(np.uint32)[0]

    def outline(surface):
        source = np.ndarray((surface.height, surface.width, 4), np.uint8, surface.get_buffer())
        canvas = cv2.copyMakeBorder(source, *border, cv2.BORDER_CONSTANT)
        alpha = cv2.extractChannel(canvas, 3)
        np.copyto(canvas.view(np.uint32)[..., 0], color, where=cv2.dilate(alpha, kernel) > alpha)
        return pygame.image.frombuffer(canvas, alpha.shape[::-1], "BGRA")

    return outline


def distance(thickness):
    """A round, anti-aliased ring from cv2.distanceTransform, with the art blitted over it."""
    border = [thickness] * 4
    color = np.array([*COLOR[2::-1], 0], np.uint8).view(np.uint32)[0]

    def outline(surface):
        source = np.ndarray((surface.height, surface.width, 4), np.uint8, surface.get_buffer())
        alpha = cv2.copyMakeBorder(cv2.extractChannel(source, 3), *border, cv2.BORDER_CONSTANT)
        del source
        field = cv2.distanceTransform(
            (alpha < 128).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE
        )
        ring = (255 * (thickness + 1 - field)).clip(0, 255).astype(np.uint32) << 24 | color
        result = pygame.image.frombuffer(ring, ring.shape[::-1], "BGRA")
        result.blit(surface, (thickness, thickness))
        return result

    return outline


def offsets(thickness, corners):
    """Right only while no feature is thinner than the outline."""
    places = [(x * thickness, y * thickness) for y, x in np.argwhere(_kernel(1, corners)).tolist()]
    places.remove((thickness, thickness))

    def outline(surface):
        silhouette = surface.copy()
        silhouette.fill((0, 0, 0, 255), None, pygame.BLEND_RGBA_MULT)
        silhouette.fill(COLOR, None, pygame.BLEND_RGB_ADD)
        result = pygame.Surface([side + 2 * thickness for side in surface.size], pygame.SRCALPHA)
        result.fblits([(silhouette, place) for place in places], pygame.BLEND_RGBA_MAX)
        result.blit(surface, (thickness, thickness))
        return result

    return outline


def traced(thickness, corners):
    """mask.outline(): a different picture, with no holes and only the first piece."""

    def outline(surface):
        result = pygame.Surface([side + 2 * thickness for side in surface.size], pygame.SRCALPHA)
        points = [
            (x + thickness, y + thickness) for x, y in pygame.mask.from_surface(surface).outline()
        ]
        pygame.draw.lines(result, COLOR, True, points, 2 * thickness + 1)
        result.blit(surface, (thickness, thickness))
        return result

    return outline


SAME_PICTURE = {"Mask.convolve": convolve, "OpenCV": opencv, "offset blits": offsets}
