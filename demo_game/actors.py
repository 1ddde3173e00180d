"""Everything in the clearing is an OutlinedSprite."""

import math
import random

from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import Point

from pygame_outline import Animation, Outline, OutlinedSprite, PointLight

from . import art

CLEARING = FRect(14, 34, 356, 166)


class Actor(OutlinedSprite):
    """`base` is the size of the ground that it stands on, which makes it upright in the light."""

    corners = False  # this sprite's own switch, which holds whatever outline it is given

    def __init__(
        self, name: str, look: Surface | Animation, feet: Point, base: Point = (8, 4)
    ) -> None:
        super().__init__(art=look, outline=Outline(art.INK), anchor="midbottom")
        self.name = name
        self.art_footprint = Rect((0, 0), base).move_to(midbottom=self.art.get_rect().midbottom)
        self.art_position = feet
        self.light: PointLight | None = None
        self.age = 0.0

    @property
    def feet(self) -> Vector2:
        return Vector2(self.art_position)

    def update(self, dt: float) -> None:
        super().update(dt)
        self.age += dt

    def walk(self, step: Vector2) -> None:
        if step.x:
            self.art_flip_x = step.x < 0
        self.art_position = FRect(self.feet + step, (0, 0)).clamp(CLEARING).topleft

    def keep_away(self, spot: Vector2, distance: float) -> None:
        away = self.feet - spot
        if 0 < away.length() < distance:
            self.art_position = spot + away.normalize() * distance


class Hero(Actor):
    SPEED = 62

    def __init__(self, feet: Point) -> None:
        super().__init__("hero", art.IDLE, feet)
        self.outline = Outline(art.CREAM, 2, shape="diamond")
        self.light = self.lantern = PointLight(
            feet, 104, "#ffe040", intensity=0.4, inner_radius=40, height=30
        )
        self.heading = Vector2()
        self.safe_for = 0.0

    def update(self, dt: float) -> None:
        self.safe_for -= dt
        self.play(art.WALK if self.heading else art.IDLE)
        if self.heading:
            self.walk(self.heading.normalize() * self.SPEED * dt)
        x, y = self.feet // 1  # in whole pixels, as the hero is drawn
        self.lantern.position = x + (-3 if self.art_flip_x else 3), y - 2
        self.art_flash = art.RED if self.safe_for > 0 and self.safe_for % 0.3 > 0.15 else None
        super().update(dt)


class Glowcap(Actor):
    def __init__(self, feet: Point) -> None:
        super().__init__("glowcap", art.GLOWCAP, feet)
        self.art_emissive = art.CAP_COLORS  # so the cap glows, and the stalk doesn't
        self.light = PointLight(feet, 26, "#50b4e0", intensity=0.4, shadows=False)
        self.age = feet[0]  # so that they don't all pulse together

    def update(self, dt: float) -> None:
        super().update(dt)
        thickness = self.outline_thickness
        pulse = thickness + 2 + 1.5 * math.sin(self.age * 4)
        glow = Outline(art.CYAN, pulse, softness=3, lit=False)
        self.outline = [Outline(art.INK, thickness), glow]


class Campfire(Actor):
    def __init__(self, feet: Point) -> None:
        super().__init__("campfire", art.CAMPFIRE, feet)
        self.lit = False
        self.light = self.glow = PointLight(self.feet - (0, 2), 110, "#ff9a4d", height=24)

    def update(self, dt: float) -> None:
        super().update(dt)
        flame = 0.6 * math.sin(self.age * 9) + 0.4 * math.sin(self.age * 14)
        self.glow.radius, self.glow.intensity = 110 + 4 * flame, 0.62 + 0.05 * flame


class Creature(Actor):
    """Its body is lit and its outline is not, so it can be seen coming in the dark."""

    def __init__(self, name: str, look: Animation, feet: Point, speed: float, hero: Hero) -> None:
        super().__init__(name, look, feet)
        self.outline = Outline(art.PINK, lit=False)
        self.speed, self.hero = speed, hero
        self.whim = random.Random(feet[0])
        self.goal = self.feet
        self.is_angry = False

    def update(self, dt: float) -> None:
        is_near = self.feet.distance_to(self.hero.feet) < 56
        hunting = self.is_angry and is_near and self.hero.safe_for <= 0
        if self.feet.distance_to(self.goal) < 2 or self.age > 5:
            self.goal = Vector2(self.whim.uniform(20, 364), self.whim.uniform(40, 196))
            self.age = 0
        goal = self.hero.feet if hunting else self.goal
        self.art_speed = 1.6 if hunting else 1
        self.walk(self.feet.move_towards(goal, self.speed * dt) - self.feet)
        super().update(dt)
