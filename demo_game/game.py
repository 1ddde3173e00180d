"""The clearing and its rules."""

import pygame
from pygame import Surface, Vector2

from pygame_outline import Lighting, XRay, collide_point

from . import art
from .actors import Actor, Campfire, Creature, Glowcap, Hero

SIZE = 384, 216
NIGHT, DAWN = pygame.Color(52, 57, 112), pygame.Color(255, 236, 214)
TREES = [
    (6, 58), (44, 40), (84, 30), (124, 38), (166, 26), (208, 34), (250, 28), (292, 40), (334, 52),
    (372, 70), (-4, 112), (96, 104), (262, 112), (386, 132), (2, 196), (226, 186), (382, 216),
    (44, 240), (130, 250), (300, 248),
]  # fmt: skip
GLOWCAPS = [(136, 66), (44, 84), (50, 168), (132, 184), (290, 176), (346, 140), (226, 70)]
ROCKS, STUMPS = [(70, 62), (180, 180), (306, 126)], [(142, 116), (186, 102)]
TRUNK, PROP = (10, 5), (10, 4)  # the sizes of their footprints


class Game:
    def __init__(self) -> None:
        self.hero = Hero((192, 130))
        self.fire = Campfire((170, 122))
        self.glowcaps = [Glowcap(feet) for feet in GLOWCAPS]
        self.creatures = [
            Creature("bat", art.BAT, (60, 130), 44, self.hero),
            Creature("bat", art.BAT, (320, 110), 44, self.hero),
            Creature("slime", art.SLIME, (96, 176), 24, self.hero),
            Creature("slime", art.SLIME, (316, 160), 24, self.hero),
        ]
        self.trees = [Actor("tree", art.TREES[i % 3], feet, TRUNK) for i, feet in enumerate(TREES)]
        props = [Actor("rock", art.ROCK, feet, PROP) for feet in ROCKS]
        props += [Actor("stump", art.STUMP, feet, PROP) for feet in STUMPS]
        self.obstacles = [self.fire, *props, *self.trees]
        self.actors = [self.hero, *self.glowcaps, *self.creatures, *self.obstacles]

        lights = [actor.light for actor in self.actors if actor.light]
        casters = [self.hero, *self.creatures, *props, *self.trees]
        self.lighting = Lighting(NIGHT, lights, walls=casters)
        for actor in self.actors:
            actor.lighting = self.lighting
        self.group: pygame.sprite.LayeredUpdates[pygame.sprite.Sprite] = (
            pygame.sprite.LayeredUpdates(self.actors)
        )
        self.xrays = [XRay(target=self.hero, covers=[], fill=(255, 248, 231, 70))]
        self.xrays += [XRay(target=creature, covers=[]) for creature in self.creatures]
        self.group.add(self.xrays, layer=1000)
        self.selected: Actor = self.hero
        self.daylight = 0.0

    @property
    def won(self) -> bool:
        return not self.glowcaps

    @property
    def lost(self) -> bool:
        return not self.hero.hearts

    def update(self, dt: float, heading: Vector2) -> None:
        hero = self.hero
        hero.heading = Vector2() if self.lost else heading
        self.group.update(dt)
        for obstacle in self.obstacles:
            hero.keep_away(obstacle.feet, 8)
        for creature in self.creatures:
            creature.keep_away(self.fire.feet, 56)
        if self.won:
            self.daylight = min(self.daylight + dt / 2, 1)
            self.lighting.ambient = NIGHT.lerp(DAWN, self.daylight)
        elif self.lost:
            hero.lantern.intensity = max(hero.lantern.intensity - dt, 0)
        else:
            self.meet()

    def meet(self) -> None:
        """Masks leave the outlines out, so a thick line never gets the hero caught."""
        hero = self.hero
        if hero.safe_for <= 0 and any(
            pygame.sprite.collide_mask(hero, each) for each in self.creatures
        ):
            hero.hearts -= 1
            hero.safe_for = 1.5
        elif found := [each for each in self.glowcaps if pygame.sprite.collide_mask(hero, each)]:
            self.glowcaps.remove(found[0])
            hero.lantern.radius += 6
            for gone in [found[0], *self.creatures] if self.won else [found[0]]:
                self.remove(gone)

    def remove(self, actor: Actor) -> None:
        actor.kill()
        self.actors.remove(actor)
        if actor.light:
            self.lighting.lights.remove(actor.light)
        if actor is self.selected:
            self.selected = self.hero

    def point_at(self, point: Vector2) -> Actor | None:
        """Mark the front actor whose body is under the pointer."""
        under = [actor for actor in self.actors if collide_point(actor, point)]
        front = max(under, key=lambda actor: actor.feet.y, default=None)
        for actor in self.actors:
            actor.hovered = actor is front
        return front

    def press(self, key: int) -> None:
        actor = self.selected
        if key == pygame.K_TAB:
            self.selected = self.actors[(self.actors.index(actor) + 1) % len(self.actors)]
        elif key == pygame.K_c:
            actor.line = actor.line.replace(corners=not actor.line.corners)
        elif key == pygame.K_h:
            self.hero.lantern.shadows = self.fire.glow.shadows = not self.fire.glow.shadows
        elif key == pygame.K_l:
            actor.lit = not actor.lit
        elif key in (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS):
            actor.line = actor.line.replace(thickness=min(actor.line.thickness + 1, 4))
        elif key in (pygame.K_MINUS, pygame.K_KP_MINUS):
            actor.line = actor.line.replace(thickness=max(actor.line.thickness - 1, 0))

    def draw(self, screen: Surface) -> None:
        for actor in self.actors:
            self.group.change_layer(actor, round(actor.feet.y))
        for xray in self.xrays:
            in_front = [tree for tree in self.trees if tree.layer >= xray.target.layer]
            xray.outline = xray.target.line
            xray.covers = in_front if xray.target.alive() else []
        screen.blit(art.GROUND)
        self.lighting.apply(screen)
        self.group.draw(screen)
