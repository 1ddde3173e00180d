"""Draws docs/images: python docs/draw_pictures.py (it needs Pillow).

The gallery's pictures are made by running the code that gallery.md shows beside them.
"""

import re
import runpy
from itertools import islice
from pathlib import Path

import pygame
from PIL import Image, ImageDraw

import pygame_outline
from demo_game import art
from demo_game.main import scripted
from pygame_outline import Lighting, NormalMap, Outline, OutlinedSprite, PointLight, SpotLight

DOCS = Path(__file__).parent
BACKDROP = "#56608a"


def teapot():
    """Smooth art with curves, a point and a hole: drawn large, then shrunk."""
    image = Image.new("RGBA", (1040, 800))
    draw = ImageDraw.Draw(image)
    draw.ellipse((690, 270, 1030, 640), outline="#d9643a", width=62)
    draw.polygon([(10, 250), (130, 270), (300, 470), (260, 660), (130, 520)], "#d9643a")
    draw.rounded_rectangle((330, 700, 680, 790), 40, "#b04a30")
    draw.ellipse((450, 20, 560, 130), "#ffe07a")
    draw.ellipse((350, 110, 660, 320), "#b04a30")
    draw.ellipse((190, 200, 820, 760), "#f59a3c")
    draw.arc((250, 260, 760, 700), 195, 245, "#ffe9b8", 36)
    for x in (400, 570):
        draw.ellipse((x, 430, x + 48, 510), "#4a2f35")
    draw.arc((440, 480, 580, 600), 20, 160, "#4a2f35", 24)
    return pygame.image.frombytes(image.resize((104, 80), Image.BOX).tobytes(), (104, 80), "RGBA")


def plain(image, **place):
    sprite = pygame.sprite.Sprite()
    sprite.image, sprite.rect = image, image.get_rect(**place)
    return sprite


def cell(code, source, hat_image, side):
    surface = pygame.Surface((side, side))
    surface.fill(BACKDROP)
    hero = plain(source, center=surface.get_rect().center)
    hat = plain(hat_image, center=(side // 2, hero.rect.top))
    wall = plain(pygame.Surface((side // 2, side)), right=side)
    wall.image.fill("#24564a")
    names = {"art": source, "hero": hero, "hat": hat, "wall": wall}
    shown = eval(code, vars(pygame_outline) | names)
    if callable(shown):  # an effect
        sprite = OutlinedSprite(art=source, outline=Outline("white"))
        sprite.art_effects, sprite.art_rect = shown, hero.rect
        shown = pygame.sprite.Group(sprite)
    if isinstance(shown, Outline | list | tuple):
        shown = pygame_outline.outlined(source, shown)
    if isinstance(shown, pygame.Surface):
        shown = pygame.sprite.Group(plain(shown, center=hero.rect.center))
    if isinstance(shown, pygame_outline.XRay):
        shown = pygame.sprite.Group(hero, wall, shown)
    shown.draw(surface)
    return surface


def gallery():
    smooth = teapot()
    rows = re.findall(r"\((images/\S+)\) \| `(.+)` \|", (DOCS / "gallery.md").read_text("utf-8"))
    for name, code in rows:
        picture = pygame.Surface((330, 170))
        picture.blit(
            cell(code, smooth, pygame.transform.smoothscale_by(smooth, 0.4), 170), (160, 0)
        )
        picture.blit(
            pygame.transform.scale_by(cell(code, art.WALK.frames[0], art.GLOWCAP.frames[0], 34), 5)
        )
        yield name, picture


def lit_strip(scenes):
    strip, source = pygame.Surface((170 * len(scenes), 150)), teapot()
    for index, (lights, outline, relief) in enumerate(scenes):
        panel, lighting = (
            strip.subsurface(170 * index, 0, 166, 150),
            Lighting("gray15", lights, ceiling=None),
        )
        sprite = OutlinedSprite(art=source, outline=outline, lighting=lighting)
        sprite.art_rect.center = 83, 75
        sprite.art_normals = NormalMap.bevel(source, 14) if relief else None
        panel.fill("#8088a8")
        lighting.apply(panel)
        panel.blit(sprite.image, sprite.rect)
    return strip


def lighting():
    line = Outline("white", 2, shape="round")
    spot = SpotLight((0, 0), 260, direction=-40, angle=44, inner_angle=16, intensity=1.5)
    colored = [PointLight((40, 60), 120, "red", intensity=2), PointLight((130, 90), 120, "cyan")]
    scenes = [[PointLight((50, 50), 120)], [spot], colored]
    glow = Outline("cyan", 8, shape="round", softness=8, lit=False)
    yield "images/lights.png", lit_strip([*((s, line, False) for s in scenes), ([], glow, False)])
    sides = [(0, 75), (83, 0), (166, 75), (83, 150)]
    yield (
        "images/relief.png",
        lit_strip([([PointLight(at, 300, intensity=1.8)], None, True) for at in sides]),
    )


def set_up(example):
    """An example's globals."""
    pygame.display.quit()
    pygame.display.init()
    pygame.event.post(pygame.Event(pygame.QUIT))  # so that its own loop ends at once
    return runpy.run_path(str(DOCS.parent / "examples" / example))


def cave():
    example = set_up("cave.py")
    example["body"].midbottom = 334, 176
    example["draw"](0)
    yield "images/cave.png", pygame.transform.scale_by(example["screen"], 2)


def village():
    """The example at dawn, noon, dusk and night: two by two, and a part of each in a strip."""
    example = set_up("village.py")
    grid, strip = pygame.Surface((768, 432)), pygame.Surface((4 * 130, 140))
    for index, hour in enumerate([7.2, 12, 17.1, 22]):
        example["set_the_time"](hour)
        example["draw"]()
        grid.blit(example["screen"], (index % 2 * 384, index // 2 * 216))
        strip.blit(example["screen"], (130 * index, 0), (68, 14, 128, 140))
    yield "images/village.png", pygame.transform.scale_by(grid, 2)
    yield "images/day.png", pygame.transform.scale_by(strip, 2)


def save_animation(name, surfaces, zoom, **options):
    larger = [pygame.transform.scale_by(each, zoom) for each in surfaces]
    first, *rest = (
        Image.frombytes("RGB", each.size, pygame.image.tobytes(each, "RGB")) for each in larger
    )
    first.save(DOCS / name, save_all=True, append_images=rest, duration=83, **options)


def looks():
    """The README's sprite, five ways, frame by frame."""
    night, line = Lighting("#30346c", [PointLight((2, 6), 34, "#ffc070")]), Outline("white")
    ways = {
        "plain": {"outline": None},
        "outlined": {"outline": line},
        "corners": {"outline": line, "corners": True},
        "lit": {"outline": line, "lighting": night},
        "unlit": {"outline": line, "lighting": night, "lit": False},
    }
    for frame in art.WALK.frames:
        strip = pygame.Surface((5 * 84, 78))
        for index, (name, settings) in enumerate(ways.items()):
            sprite, panel = OutlinedSprite(art=frame, **settings), pygame.Surface((28, 26))
            sprite.art_rect.topleft = 4, 1
            panel.fill(BACKDROP)
            if sprite.lighting:
                night.apply(panel)
            panel.blit(sprite.image, sprite.rect)
            strip.blit(pygame.transform.scale_by(panel, 3), (84 * index, 0))
            strip.blit(label := art.text(name), label.get_rect(center=(84 * index + 42, 72)))
        yield strip


if __name__ == "__main__":
    for name, picture in [*gallery(), *lighting(), *cave(), *village()]:
        pygame.image.save(picture, DOCS / name)
    save_animation("images/looks.webp", looks(), 2, lossless=True)
    save_animation("images/demo.webp", islice(scripted(300), 0, None, 5), 2, quality=88)
