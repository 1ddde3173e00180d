"""Art, lights and settings that change at random, for property tests."""

import inspect
import random
from functools import partial

import pygame
from pygame import FRect, Rect

from pygame_outline import (
    Adjust,
    Animation,
    AreaLight,
    ArtColor,
    Dissolve,
    Gradient,
    ImageLight,
    Lighting,
    NormalMap,
    Outline,
    OutlinedSprite,
    Pattern,
    PointLight,
    Recolor,
    SunLight,
)
from tests.pictures import art, block, plain_sprite, smooth_disc

OUTLINE_VALUES = {
    "color": [
        "red",
        (0, 90, 255, 140),
        Gradient("red", "blue"),
        Gradient("red", "blue", direction=90),
        Pattern.stripes("white", "black", width=2),
        Pattern.stripes("white", "black", width=2, phase=1),
        Pattern.stripes("white", "green", width=2),
        ArtColor(),
    ],
    "thickness": [0, 1, 2, 2.5, 9],
    "corners": [False, True],
    "shape": ["auto", "auto", "cross", "diamond", "round", "shader"],
    "side": ["outside", "outside", "inside", "center"],
    "threshold": [None, 30, 200],
    "offset": [(0, 0), (0, 0), (-1, 2), (-2, 2)],  # Python hashes -1 as it does -2
    "holes": [False, True],
    "softness": [0, 0, 3],
    "gap": [0, 0, 1],
    "edges": [Outline().edges, Outline().edges, "top"],
    "units": ["art", "screen"],
    "lit": [False, True],
}
EFFECTS = [Adjust(hue=-1), Adjust(hue=-2), Dissolve(0.3), Dissolve(0.6), Recolor({"red": "blue"})]
EFFECTS.append(partial(pygame.transform.flip, flip_x=True, flip_y=False))  # which is live
EMISSIVE = [None, "red", "blue", ["red", (0, 200, 0)]]


class World:
    """Art, lights and outlines, which change at random."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        pixel_art = [art("#g#. #.#r ###r"), art(".g#. r.#r ##.r"), art("#g ## r. rr")]
        pixel_art.append(art("...... ...#g. ...#r. ......"))  # which can be trimmed
        smooth_art = [smooth_disc(14, radius) for radius in (5.3, 6.2)]
        for disc in smooth_art:
            disc.fill("red", (6, 4, 3, 2))
        self.frames = [*pixel_art, *smooth_art, block(5, color=(9, 200, 9, 100))]
        self.animations = [Animation(pixel_art), Animation(smooth_art, loop=False)]
        self.normals = NormalMap.bevel(self.frames)
        lights = [PointLight((20, 20), 30, "wheat"), PointLight((40, 25), 25, intensity=2)]
        self.sun, self.post = SunLight(0, intensity=0.3), plain_sprite(self.frames[3], 12, 12)
        self.post.art_footprint = 4, 10, 6, 4
        self.pool = AreaLight(Rect(10, 24, 20, 5), "teal", fade=9)
        self.window = ImageLight((28, 20), art("w.w r#. .ww"), "navy", zoom=6)
        walls = [Rect(24, 14, 3, 12), self.post]
        self.lighting = Lighting(
            "gray30", [*lights, self.sun, self.pool, self.window], walls=walls, ceiling=None
        )
        self.outline = Outline()

    def pick(self, *values):
        return self.rng.choice(values)

    def some_outlines(self):
        """Mostly one setting away from the last, which is what a short cache key would miss."""
        name = self.pick(*OUTLINE_VALUES)
        start = self.pick(*[self.outline] * 5, Outline())
        self.outline = start.replace(**{name: self.pick(*OUTLINE_VALUES[name])})
        stack = [self.outline, Outline("gold", 3, softness=3, lit=False)]
        return self.pick(*[self.outline] * 4, stack, None)

    def change_a_frame(self):
        frame = self.pick(*self.frames)
        self.pick(
            lambda: frame.fill([self.rng.randrange(90)] * 3, None, pygame.BLEND_RGB_SUB),
            lambda: pygame.transform.invert(frame, frame),
            lambda: frame.scroll(*self.pick((1, 0), (0, -1))) if frame.width < 5 else None,
            lambda: frame.set_alpha(self.pick(255, 255, 99)),
            lambda: self.normals[frame].scroll(1, 0),
        )()

    def change_the_light(self):
        light = self.pick(*self.lighting.lights[:2])
        self.pick(
            lambda: light.position.update(self.rng.randrange(50), self.rng.randrange(50)),
            lambda: setattr(light, "intensity", self.pick(0.5, 1, 2)),
            lambda: setattr(self.lighting, "ambient", self.pick("gray30", "navy")),
            lambda: setattr(self.sun, "direction", self.pick(0, -20, 200)),
            lambda: setattr(light, "bands", self.pick(None, 3)),
            lambda: setattr(self.pool, "dither", self.pick(False, True)),
            lambda: self.pool.shape.move_ip(self.pick(-3, 3), 0),
            lambda: self.window.image.scroll(1, 0, pygame.SCROLL_REPEAT),
            lambda: self.post.rect.move_ip(0, self.pick(-2, 2)),
            lambda: self.lighting.walls[0].move_ip(self.pick(-3, 3), 0),
        )()

    def values(self):
        """For each attribute of a sprite, a way to choose a new value."""
        pick = self.pick
        lists = {
            "art": [*self.frames, *self.animations],
            "art_animation": [*self.animations, None],
            "art_index": [0],
            "art_trim": [False, True, True],
            "art_position": [(24, 22), (27.5, 19.25)],
            "art_speed": [1, 0, -1, 2],
            "art_flip_x": [False, True],
            "art_flip_y": [False, True],
            "art_zoom": [1, 1, 2, 0.6, 1.1, 1.4, -1, -2, (0.3, 1), (2, 1), 0],
            "art_rotation": [0, 0, 0.3, 90, 30, 31, -1, -2],
            "art_smooth": [None, None, False, True],
            "art_anchor": [None, "midbottom", (1, 2), (30, 2)],
            "art_effects": [None, *EFFECTS, EFFECTS[1:3], EFFECTS[::-2]],
            "art_emissive": EMISSIVE,
            "show_art": [True, True, False],
            "art_tint": ["white", "red", "gray50"],
            "art_flash": [None, "white", (255, 0, 0, 90)],
            "art_opacity": [255, 255, 100],
            "lighting": [None, self.lighting],
            "lit": [True, True, False],
            "art_solid": [False, True],
            "art_hitbox": [None, (1, 0, 2, 3)],
            "art_self_shadows": [None, True],
            "art_normals": [None, self.normals],
            "art_footprint": [None, (0, 2, 3, 1), (1, 0, 1, 1)],
            "corners": [None, False, True],
            "outline_color": OUTLINE_VALUES["color"],
            "outline_thickness": OUTLINE_VALUES["thickness"],
            "mask": [None, None, pygame.Mask((2, 1), fill=True)],
        }
        return {name: partial(pick, *values) for name, values in lists.items()} | {
            "outline": self.some_outlines,
            "art_rect": lambda: pick(Rect, FRect)(pick(18, 27.5), pick(15, 22.25), 4, 4),
            "rect": lambda: FRect(pick(18, 30), 20, 9, 9),
        }

    def change(self, sprite):
        name, value = self.pick(*self.values().items())
        self.pick(
            *[lambda: setattr(sprite, name, value())] * 7,
            lambda: setattr(sprite, "outline", self.some_outlines()),
            lambda: setattr(sprite, "art_rotation", self.values()["art_rotation"]()),
            lambda: sprite.update(0.07),
            lambda: sprite.art_rect.move_ip(self.pick(-1, 1), 0),
            self.change_a_frame,
            self.change_the_light,
        )()

    def sprite(self):
        sprite = OutlinedSprite(art=self.pick(*self.frames, *self.animations))
        sprite.art_rect.topleft = 22, 20
        return sprite


ASSIGNABLE = {
    name
    for name, member in inspect.getmembers(OutlinedSprite)
    if isinstance(member, property) and member.fset and name not in ("layer", "image")
}
# These are other ways to assign `outline`, `art` or `art_rect`. `mask` can't be read back.
SHORTCUTS = {
    "corners", "outline_color", "outline_thickness", "art_animation", "art_position", "rect", "mask"
}  # fmt: skip


def state_of(sprite):
    state = {name: getattr(sprite, name) for name in sorted(ASSIGNABLE - SHORTCUTS)}
    corners = sprite._art_state.settings.corners  # which reads back as a bool even while it is None
    return state | {"art": sprite.art_animation or sprite.art, "corners": corners}
