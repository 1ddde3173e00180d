"""Draws every sheet in this folder: python assets/draw_sheets.py

None of the art has an outline of its own. The library adds them as the game runs.
"""

import math
import random
from pathlib import Path

import pygame

PALETTE = {
    "k": "#1a1626", "w": "#fff8e7", "s": "#f4c9a0", "y": "#ffe07a", "o": "#f59a3c",
    "R": "#e0524d", "r": "#9c2f45", "t": "#b9814f", "B": "#7d4b3a", "b": "#4a2f35",
    "1": "#24564a", "2": "#347a52", "3": "#55a353", "4": "#9ccc5a",
    "n": "#3b4d8f", "c": "#5fb4e0", "C": "#b4f4f0", "p": "#46306b", "P": "#8a5cb8",
    "g": "#5b6078", "G": "#949bb0",
}  # fmt: skip

HOOD = """
    .....RRRR...
    ...RRRRRRRR.
    ..RRoRRRRRRR
    .RRoRRbbbbbR
    rRRRRbbbsbbb
    r.rRRbskssks
    ..rRRbskssks
    ..rrRRssssss
    ...rrRRssss.
"""
CLOAK = """
    ....rrRRyR..
    ...rRRRRnRR.
    ..rRRRRnnRRR
    ..rRRRRnnrrR
    .rrRRRRttr..
    .rrrRRnnnr..
"""
LEGS = {
    "stand": "...nn.nn... ...nn.nn... ...BB.BB... ...BBBBBB..",
    "reach": "...nn.nn... ..nn...nn.. .BB.....BBB .BB.....BB.",
    "land": "...nnnnn... .BBn..nn... .B....BB... ......BBB..",
    "pass": "....nnnn... ....nnBB... ....BB.B... ....BBB....",
}
LANTERN = "ssb.. ..b.. .bbb. .ywy. .yyy. .oyo. .bbb."
BAT_BODY = "P....P PP..PP PPPPPP PyPPyP PPPPPP pPwwPp .pPPp. ..pp.."
BAT_WINGS = [
    (0, "PP..... pPPP... ppppP.. .ppppP. .p.pppP ....ppp .....pp"),
    (3, "..PPP.. .PpppP. PpppppP ppppppp p.p..pp"),
    (6, "....PPP ..PPppp .Pppppp Ppppp.. ppp.p.. p.p...."),
    (4, "...PP.. .PPppPP Ppppppp ppppppp p..p..p"),
]
GLOWCAP = """
    ...cCCc...
    .ccCwCccc.
    cccCCcccCc
    cCcccccccc
    nccccCcccn
    .nnnnnnnn.
    ....Gw....
    ....ww....
    ...Gwww...
"""
LOGS = "..BBt......tBB.. .bBBBBtttBBBBBb. Gg.bbBBBBBBbb.Gg ggGGgbbGGbbGGggg .gggg.gggg.ggg.."
ROCK = """
    .....GGGG.....
    ...GGwGGGG3...
    ..GGwGGGG343..
    .GGGGGGGgg33g.
    .GGGGGGggggggg
    GGGgGGgggggggg
    gGgggggggpgggp
    .ggggggpppppp.
"""
STUMP = """
    ..tttttttt..
    .ttssssssst.
    .tsstttsstt.
    .BttsssstBb.
    .BBttttttBb.
    .BBBbBBBBbb.
    .B3BbBBbBbb.
    B33BBBBbbbbb
"""
LAMP_POST = """
    ...g...
    ..ggg..
    .ggggg.
    ggggggg
    .ccgcc.
    .ccgcc.
    .ccgcc.
    .ccgcc.
    .ggggg.
    ..ggg..
"""
GLYPHS = {
    "A": ".ww. w..w wwww w..w w..w", "B": "www. w..w www. w..w www.",
    "C": ".www w... w... w... .www", "D": "www. w..w w..w w..w www.",
    "E": "wwww w... www. w... wwww", "F": "wwww w... www. w... w...",
    "G": ".www w... w.ww w..w .www", "H": "w..w w..w wwww w..w w..w",
    "I": "www .w. .w. .w. www", "J": "..ww ...w ...w w..w .ww.",
    "K": "w..w w.w. ww.. w.w. w..w", "L": "w.. w.. w.. w.. www",
    "M": "w...w ww.ww w.w.w w...w w...w", "N": "w..w ww.w w.ww w..w w..w",
    "O": ".ww. w..w w..w w..w .ww.", "P": "www. w..w www. w... w...",
    "Q": ".ww. w..w w..w w.w. .w.w", "R": "www. w..w www. w.w. w..w",
    "S": ".www w... .ww. ...w www.", "T": "wwwww ..w.. ..w.. ..w.. ..w..",
    "U": "w..w w..w w..w w..w .ww.", "V": "w...w w...w w...w .w.w. ..w..",
    "W": "w...w w...w w.w.w ww.ww w...w", "X": "w..w w..w .ww. w..w w..w",
    "Y": "w...w .w.w. ..w.. ..w.. ..w..", "Z": "wwww ...w .ww. w... wwww",
    "0": "www w.w w.w w.w www", "1": ".w. ww. .w. .w. www", "2": "www ..w www w.. www",
    "3": "www ..w .ww ..w www", "4": "w.w w.w www ..w ..w", "5": "www w.. www ..w www",
    "6": "www w.. www w.w www", "7": "www ..w .w. .w. .w.", "8": "www w.w www w.w www",
    "9": "www w.w www ..w www", "+": "... .w. www .w. ...", "-": "... ... www ... ...",
    "/": "..w ..w .w. w.. w..", "!": "w w w . w", ".": ". . . . w",
}  # fmt: skip


def picture(text):
    data = b"".join(bytes(pygame.Color(PALETTE.get(ink, 0))) for ink in "".join(text.split()))
    return pygame.image.frombytes(data, (len(text.split()[0]), len(text.split())), "RGBA")


def frame(size, *parts):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    for part, x, y in parts:
        surface.blit(picture(part) if isinstance(part, str) else part, (x, y))
    return surface


def save(name, frames, columns=None):
    (width, height), columns = frames[0].size, columns or len(frames)
    places = [(each, i % columns * width, i // columns * height) for i, each in enumerate(frames)]
    sheet = frame((columns * width, -(-len(frames) // columns) * height), *places)
    pygame.image.save(sheet, Path(__file__).with_name(f"{name}.png"))


def hero():
    def pose(legs, dip, swing, nod=0, blink=False):
        hood = HOOD.replace("skssks", "ssssss", 1) if blink else HOOD
        parts = (LEGS[legs], 5, 16), (CLOAK, 3, 10 + dip), (hood, 3, 1 + dip + nod)
        return frame((20, 20), *parts, (LANTERN, 15, 11 + dip + swing))

    idle = [pose("stand", 0, 0), pose("stand", 0, 0), pose("stand", 0, 0, 1)]
    idle += [pose("stand", 1, -1), pose("stand", 1, 0, blink=True), pose("stand", 0, 1)]
    walk = [pose("reach", 1, -1), pose("land", 1, 0), pose("pass", 0, 1)]
    walk += [pose("reach", 1, 0), pose("land", 1, -1), pose("pass", 0, -1)]
    return idle + walk


def fighter():
    """Rows for standing, walking and striking, with wide margins. The feet are at (40, 52)."""

    def pose(legs, dip, degrees, lunge=0, trail=False):
        cell, hand = frame((80, 80)), pygame.Vector2(46 + lunge, 44 + dip)
        blade = pygame.Vector2(1, 0).rotate(-degrees)
        if trail:
            arc = [hand + 16 * blade.rotate(-turn) for turn in range(0, 80, 10)]
            pygame.draw.polygon(
                cell, PALETTE["C"], [*arc, hand + 11 * blade.rotate(-25), hand + 11 * blade]
            )
        pygame.draw.line(cell, PALETTE["G"], hand, hand + 15 * blade, 2)
        guard = 2 * blade.rotate(90)
        pygame.draw.line(cell, PALETTE["y"], hand + 2 * blade - guard, hand + 2 * blade + guard)
        body = (LEGS[legs], 34, 48), (CLOAK, 32 + lunge // 2, 42 + dip)
        head = HOOD, 32 + lunge, 33 + dip
        return frame((80, 80), *body, head, (cell, 0, 0), ("sss sss", hand.x - 2, hand.y))

    stand = [pose("stand", dip, degrees) for dip, degrees in [(0, 60), (0, 57), (1, 54), (1, 57)]]
    steps = ("reach", 1), ("land", 1), ("pass", 0)
    walk = [pose(legs, dip, degrees) for degrees in (55, 62) for legs, dip in steps]
    strike = [
        pose("stand", 0, 75, -1),
        pose("stand", 1, 85, -1),
        pose("reach", 1, 0, 3, trail=True),
    ]
    strike += [pose("reach", 1, -15, 3), pose("land", 1, 25, 1)]
    empty = frame((80, 80))
    return [*stand, empty, empty, *walk, *strike, empty]


def bat():
    for lift, (y, text) in zip((3, 2, 1, 2), BAT_WINGS, strict=True):
        wing = picture(text)
        other = pygame.transform.flip(wing, True, False)
        yield frame((20, 12), (wing, 0, y), (other, 13, y), (BAT_BODY, 7, lift + 1))


def slime():
    for width, height, lift in [
        (14, 9, 0),
        (16, 7, 0),
        (12, 11, 1),
        (12, 10, 4),
        (12, 10, 3),
        (14, 8, 0),
    ]:
        surface = frame((16, 14))
        box = pygame.Rect(8 - width // 2, 14 - height - lift, width, height)
        for ink, part in (("p", box), ("P", box.inflate(-2, -2).move(0, -1))):
            pygame.draw.rect(surface, PALETTE[ink], part, 0, 2, 6, 6)
        surface.blit(picture(".ww w.."), (box.x + 3, box.y + 1))
        surface.blit(picture("y..y k..k"), (box.centerx, box.centery - 1))
        yield surface


def glowcap():
    for gleam in ("cCwCc", "cCwCc", "cwCCc", "cCCwc"):
        yield frame((10, 9), (GLOWCAP.replace("cCwCc", gleam), 0, 0))


def campfire():
    for step in range(6):
        surface, phase = frame((16, 20)), step * math.tau / 6
        for ink, half, tall in (("R", 5.4, 15), ("o", 4, 11), ("y", 2.6, 7), ("w", 1.2, 4)):
            tall += math.sin(phase * 2) * 1.4
            for row in range(round(tall)):
                up = row / tall
                reach = half * math.sin(math.pi * (0.3 + 0.7 * up)) ** 1.3
                middle = 8 + math.sin(up * 5 - phase) * 2 * up
                left, right = round(middle - reach), round(middle + reach)
                surface.fill(PALETTE[ink], (left, 16 - row, right - left, 1))
        surface.blit(picture(LOGS), (0, 15))
        yield surface


def tree(seed):
    rng, surface = random.Random(seed), frame((44, 56))
    pygame.draw.polygon(
        surface, PALETTE["b"], [(18, 30), (25, 30), (25, 51), (29, 55), (14, 55), (18, 51)]
    )
    pygame.draw.polygon(
        surface, PALETTE["B"], [(18, 44), (22, 42), (22, 52), (20, 55), (14, 55), (18, 51)]
    )
    surface.fill(PALETTE["t"], (19, 46, 1, 4))
    clumps = [(11, 32, 9), (33, 32, 9), (22, 32, 10), (10, 22, 9), (34, 22, 9), (22, 22, 11)]
    for x, y, radius in [*clumps, (15, 13, 9), (29, 13, 9), (22, 9, 8)]:
        x, y = x + rng.randint(-1, 1), y + rng.randint(0, 1)
        inks = "123" if y > 26 or x > 30 else "1234"
        for level, ink in enumerate(inks):
            size, centre = radius - level * 2.2, (x - level * 0.8, y - level * 1.3)
            pygame.draw.circle(surface, PALETTE[ink], centre, size - 0.5)
            for angle in range(rng.randrange(40), 360, 45):
                leaf = pygame.Vector2(size - 1, 0).rotate(angle) + centre
                surface.fill(PALETTE[ink], (leaf.x - 1, leaf.y - 1, 3, 2))
    return surface


def house(roof, shade, door_x, windows):
    """Only the glass is in "c", so that a game can light it up."""
    surface = frame((60, 52))

    def paint(ink, *box):
        surface.fill(PALETTE[ink], box)

    paint("s", 4, 26, 52, 26)
    paint("t", 4, 28, 52, 2)
    for x in (4, 54):
        paint("B", x, 28, 2, 24)
    paint("g", 4, 49, 52, 3)
    paint("G", 42, 0, 7, 10)
    paint("g", 41, 0, 9, 2)
    for row in range(22):
        inset = (21 - row) // 3
        paint(shade if row % 4 == 1 else roof, inset, 6 + row, 60 - 2 * inset, 1)
        for x in range(inset + 2 + row // 4 % 2 * 3, 58 - inset, 6) if row % 4 == 0 else ():
            paint(shade, x, 6 + row, 1, 1)
    paint("b", door_x, 35, 10, 17)
    paint("B", door_x + 1, 36, 8, 16)
    paint("o", door_x + 7, 44, 1, 2)
    for x in windows:
        paint("b", x, 34, 11, 11)
        for dx, dy in (1, 35), (6, 35), (1, 40), (6, 40):
            paint("c", x + dx, dy, 4, 4)
    return surface


def lamp_post():
    surface = frame((7, 32), (LAMP_POST, 0, 0))
    surface.fill(PALETTE["g"], (2, 10, 3, 20))
    surface.fill(PALETTE["G"], (2, 10, 1, 20))
    surface.fill(PALETTE["g"], (1, 29, 5, 3))
    return surface


def fence():
    """One tile of a board fence. Tiles side by side leave no gap."""
    surface = frame((16, 16))
    for x in range(0, 16, 4):
        surface.fill(PALETTE["B"], (x, 2, 4, 14))
        surface.fill(PALETTE["t"], (x, 1, 3, 14))
        surface.fill(PALETTE["s"], (x + 1, 0, 1, 2))
    for y in (5, 11):
        surface.fill(PALETTE["B"], (0, y, 16, 1))
    return surface


def ground():
    rng, surface = random.Random(4), frame((384, 216))
    surface.fill(PALETTE["2"])

    def patch(ink, x, y, reach, count):
        for _ in range(count):
            spot = pygame.Vector2(reach * rng.random() ** 0.5, 0).rotate(rng.uniform(0, 360))
            box = x + spot.x - 4, y + spot.y * 0.55 - 1, rng.randint(4, 11), rng.randint(2, 4)
            pygame.draw.rect(surface, PALETTE[ink], box, border_radius=1)

    for _ in range(16):
        patch("3", rng.randrange(384), rng.randrange(216), 20, 40)
    for ink, reach in (("B", 9), ("t", 5)):
        for x in range(0, 384, 4):
            patch(ink, x, 122 + 22 * math.sin((x - 170) / 55), reach, 5)
        patch(ink, 170, 120, reach + 26, 260)
    for _ in range(420):
        x, y = rng.randrange(384), rng.randrange(216)
        if surface.get_at((x, y)) in (pygame.Color(PALETTE["t"]), pygame.Color(PALETTE["B"])):
            detail = rng.choice(["BB", "s", "GG gg", "B"])
        else:
            detail = rng.choice(
                ["1.1 .1.", "3.3 3.3 .3.", ".4 4.", "1..1 .11."] * 5 + [".w. wyw .w.", "y 1"]
            )
        surface.blit(picture(detail), (x, y))
    return surface


def tiles():
    """For examples/village.tmx: grass, path, boards, wall, table, lamp and leaves."""
    rng = random.Random(2)
    grass, path, boards, wall, table, lamp, leaves = (frame((16, 16)) for _ in range(7))
    for tile, base, speck in ((grass, "2", "3"), (path, "t", "B")):
        tile.fill(PALETTE[base])
        for _ in range(5):
            tile.fill(PALETTE[speck], (rng.randrange(15), rng.randrange(15), 2, 1))
    boards.fill(PALETTE["b"])
    wall.fill(PALETTE["g"])
    for row in range(4):
        for x in (-16, 0):
            boards.fill(PALETTE["B"], (x + 5 * row, 4 * row, 15, 3))
        for x in (-8, 0, 8):
            pygame.draw.rect(wall, PALETTE["G"], (x + row % 2 * 4, 4 * row, 7, 3))
    for ink, box in (("b", (2, 10, 12, 5)), ("t", (1, 2, 14, 10)), ("w", (5, 5, 5, 4))):
        pygame.draw.rect(table, PALETTE[ink], box, border_radius=2)
    lamp.blit(picture(LANTERN.removeprefix("ssb.. ")), (6, 5))
    for ink, radius, shift in (("1", 8, 0), ("3", 6, 1), ("4", 3, 3)):
        pygame.draw.circle(leaves, PALETTE[ink], (8 - shift, 8 - shift), radius)
    return [grass, path, boards, wall, table, lamp, leaves]


if __name__ == "__main__":
    save("hero", hero(), 6)
    save("fighter", fighter(), 6)
    for draw in (bat, slime, glowcap, campfire):
        save(draw.__name__, list(draw()))
    save("trees", [tree(seed) for seed in range(3)])
    save("houses", [house("R", "r", 25, (9, 40)), house("n", "p", 10, (25, 40))])
    save("lamp_post", [lamp_post()])
    save("props", [frame((14, 8), (ROCK, 0, 0)), frame((14, 8), (STUMP, 1, 0))])
    save("fence", [fence()])
    save("font", [frame((5, 5), (glyph, 0, 0)) for glyph in GLYPHS.values()])
    save("ground", [ground()])
    save("tiles", tiles())
