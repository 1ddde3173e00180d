"""A saved game with every kind of public value.

`python -m tests.pickles.saved_game NAME` stores it, and what it draws, beside this file. Store one
whenever what a pickle holds changes, and never replace an older one.
"""

import copyreg
import io
import pickle
import sys
from pathlib import Path

import pygame

import pygame_outline as po
from pygame_outline.sheets.records import BrokenTag
from tests.pictures import art, block

FOLDER = Path(__file__).parent
STRIPES = po.Pattern.stripes("white", "blue", width=2, phase=1)
STACK = [po.Outline(STRIPES), po.Outline(po.Gradient("red", "gold"), 2, lit=False)]
EFFECTS = [
    po.Adjust(hue=40),
    po.Colorize("skyblue", 0.3),
    po.Recolor({"red": "green"}),
    po.Dissolve(0.1, edge="orange"),
]


def dumps(value, protocol=4):
    """As a game does that has taught pickle about Surfaces."""

    def reduce_surface(surface):
        return pygame.image.frombytes, (pygame.image.tobytes(surface, "RGBA"), surface.size, "RGBA")

    pickler = pickle.Pickler(file := io.BytesIO(), protocol)
    pickler.dispatch_table = copyreg.dispatch_table | {pygame.Surface: reduce_surface}
    pickler.dump(value)
    return file.getvalue()


def new_game():
    sheet = po.SpriteSheet.grid(art("#r#g.#ww ###g##ww r##.##w. ###.#.ww"), (2, 4))
    lamp = po.PointLight((8, 30), 70, "wheat", shadow_softness=2)
    spot = po.SpotLight((60, 4), 50, "teal", direction=220, angle=60)
    night = po.Lighting("gray20", [lamp, spot, po.SunLight(300, intensity=0.2)], wall_depth=9)

    hero = po.OutlinedSprite(art=sheet.animation(), outline=STACK, corners=True, anchor="midbottom")
    hero.art_zoom, hero.art_flip_x, hero.art_effects, hero.art_speed = 3, True, EFFECTS, 2
    hero.art_rect.midbottom, hero.art_footprint = (24.5, 30), (0, 3, 2, 1)
    hero.art_normals, hero.lighting, hero.health = po.NormalMap.bevel(sheet), night, 3
    hero.update(0.07)

    crate = po.OutlinedSprite(art=block(8), outline=po.Outline(po.ArtColor(0.3)))
    crate.art_rect = crate.hit_box = pygame.Rect(24, 22, 8, 8)
    group = po.OutlinedGroup(crate, outline=po.Outline("white"), merge=True, lighting=night)
    night.walls = [pygame.Rect(44, 20, 4, 12), hero, group]
    night.lights += [
        po.AreaLight([(40, 44), (62, 40)], "red", fade=12, bands=3, dither=True),
        po.ImageLight((10, 8), art("w. #w"), "blue", direction=30, zoom=5),
    ]
    crate.mask, crate.art_solid = pygame.Mask((3, 2), fill=True), True
    xray = po.XRay(target=hero, covers=group, fill="red")
    hero.art_trim = group.corners = True
    hero.art_hitbox, hero.home = (0, 1, 2, 3), hero.art_position
    functions = [po.art_rect_of, po.collide_art, po.collide_point, po.is_smooth]
    functions += [po.outlined, po.with_outline]
    others = po.Tag("walk", range(2)), BrokenTag("fall", "it has no frames"), po.SheetError("no")
    return {
        "sheet": sheet,
        "night": night,
        "lamp": lamp,
        "hero": hero,
        "group": group,
        "xray": xray,
        "others": [*others, *functions],
    }


def picture_of(game):
    screen = pygame.Surface((64, 48), 0, 32)
    screen.fill("white")
    game["night"].apply(screen)
    screen.blit(game["hero"].image, game["hero"].rect)
    game["group"].draw(screen)
    screen.blit(game["xray"].image, game["xray"].rect)
    return screen


if __name__ == "__main__":
    (FOLDER / f"{sys.argv[1]}.pickle").write_bytes(dumps(game := new_game()))
    pygame.image.save(picture_of(game), FOLDER / f"{sys.argv[1]}.png")
