"""The clearing and its rules."""

import pygame
from pygame import Surface, Vector2

from pygame_outline import Lighting, SunLight, XRay, collide_point

from . import art
from .actors import Actor, Campfire, Creature, Glowcap, Hero

SIZE = 384, 216
NIGHT, DAWN = pygame.Color(44, 46, 88), pygame.Color(210, 184, 150)
TREES = [
    (6, 58), (44, 40), (84, 30), (124, 38), (166, 26), (208, 34), (250, 28), (292, 40), (334, 52),
    (372, 70), (-4, 112), (96, 104), (262, 112), (386, 132), (2, 196), (186, 206), (382, 216),
    (44, 240), (130, 250), (300, 248),
]  # fmt: skip
GLOWCAPS = [(136, 66), (44, 84), (50, 168), (132, 184), (290, 176), (346, 140), (226, 70)]
ROCKS, STUMPS = [(70, 62), (236, 166), (306, 126)], [(124, 138), (196, 116)]
THICKEST = 4  # that the + key makes an outline
TRUNK, PROP = (10, 5), (10, 4)  # the sizes of their footprints


class Game:
    """Gather the glowcaps. A creature's touch sends one back, but the game can't be lost."""

    def __init__(self) -> None:
        self.hero = Hero((232, 136))
        self.fire = Campfire((150, 126))
        self.glowcaps = [Glowcap(feet) for feet in GLOWCAPS]
        self.gathered: list[Glowcap] = []
        self.creatures = [
            Creature("bat", art.BAT, (60, 130), 44, self.hero),
            Creature("bat", art.BAT, (330, 180), 44, self.hero),
            Creature("slime", art.SLIME, (96, 176), 24, self.hero),
            Creature("slime", art.SLIME, (276, 156), 24, self.hero),
        ]
        self.trees = [Actor("tree", art.TREES[i % 3], feet, TRUNK) for i, feet in enumerate(TREES)]
        props = [Actor("rock", art.ROCK, feet, PROP) for feet in ROCKS]
        props += [Actor("stump", art.STUMP, feet, PROP) for feet in STUMPS]
        self.obstacles = [self.fire, *props, *self.trees]

        # The Group is live, so a creature that is killed stops casting its shadow.
        casters = pygame.sprite.Group[Actor](self.hero, *self.creatures, *props, *self.trees)
        self.moon = SunLight(305, "#5078b0", elevation=40, intensity=0.42)
        self.lighting = Lighting(NIGHT, [self.moon], walls=casters)
        self.group = pygame.sprite.LayeredUpdates[pygame.sprite.Sprite]()
        self.actors: list[Actor] = []
        for actor in self.hero, *self.creatures, *self.glowcaps, *self.obstacles:
            self.add(actor)
        self.xrays = [XRay(target=self.hero, covers=[], outline=None, fill=art.CREAM + "c0")]
        self.xrays += [
            XRay(target=each, covers=[], outline=None, fill=art.PINK + "c0")
            for each in self.creatures
        ]
        self.group.add(self.xrays, layer=1000)
        self.selected: Actor = self.hero
        self.hovered: Actor | None = None
        self.daylight = 0.0

    @property
    def won(self) -> bool:
        return not self.glowcaps

    def update(self, dt: float, heading: Vector2) -> None:
        hero = self.hero
        hero.heading = heading
        self.group.update(dt)
        for obstacle in self.obstacles:
            hero.keep_away(obstacle.feet, 8)
        for creature in self.creatures:
            creature.is_angry = bool(self.gathered)
            creature.keep_away(self.fire.feet, 56)
        if self.won:
            self.daylight = min(self.daylight + dt / 2, 1)
            self.lighting.ambient = NIGHT.lerp(DAWN, self.daylight)
        else:
            self.meet()

    def meet(self) -> None:
        """Masks leave the outlines out, so a thick line never gets the hero caught."""
        hero = self.hero
        is_caught = any(pygame.sprite.collide_mask(hero, each) for each in self.creatures)
        if is_caught and self.gathered and hero.safe_for <= 0:
            self.glowcaps.append(dropped := self.gathered.pop())
            self.add(dropped)
            hero.safe_for = 1.5
        elif found := [each for each in self.glowcaps if pygame.sprite.collide_mask(hero, each)]:
            self.glowcaps.remove(found[0])
            self.gathered.append(found[0])
            for gone in [found[0], *self.creatures] if self.won else [found[0]]:
                self.remove(gone)

    def add(self, actor: Actor) -> None:
        actor.lighting = self.lighting
        self.group.add(actor)
        self.actors.append(actor)
        if actor.light:
            self.lighting.lights.append(actor.light)

    def remove(self, actor: Actor) -> None:
        actor.kill()
        self.actors.remove(actor)
        if actor.light:
            self.lighting.lights.remove(actor.light)
        if actor is self.selected:
            self.selected = self.hero

    def point_at(self, point: Vector2) -> Actor | None:
        """Mark the front actor whose body is under the pointer."""
        in_view = pygame.Rect((0, 0), SIZE).collidepoint(point)  # trees reach past the edge
        under = [actor for actor in self.actors if in_view and collide_point(actor, point)]
        self.hovered = max(under, key=lambda actor: actor.feet.y, default=None)
        return self.hovered

    def press(self, key: int) -> None:
        actor = self.selected
        if key == pygame.K_TAB:
            self.selected = self.actors[(self.actors.index(actor) + 1) % len(self.actors)]
        elif key == pygame.K_c:
            actor.corners = not actor.corners
        elif key == pygame.K_l:
            actor.lit = not actor.lit
        elif key in (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS):
            actor.outline_thickness = min(actor.outline_thickness + 1, THICKEST)
        elif key in (pygame.K_MINUS, pygame.K_KP_MINUS):
            actor.outline_thickness = max(actor.outline_thickness - 1, 0)
        elif key == pygame.K_t:  # for a click, which can only go one way
            actor.outline_thickness = (actor.outline_thickness + 1) % (THICKEST + 1)
        elif key == pygame.K_h:
            shadows = not self.moon.shadows
            self.moon.shadows = self.hero.lantern.shadows = self.fire.glow.shadows = shadows

    def draw(self, screen: Surface) -> None:
        for actor in self.actors:
            self.group.change_layer(actor, round(actor.feet.y))
        for xray in self.xrays:
            xray.covers = [tree for tree in self.trees if tree.layer >= xray.target.layer]
        # The ground, then its light, and then the sprites, which are each lit by themselves.
        screen.blit(art.GROUND)
        self.lighting.apply(screen)
        self.group.draw(screen)
