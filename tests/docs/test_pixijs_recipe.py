"""The PixiJS recipe of docs/baking.md, run by Node on a real bake with a stand-in for PixiJS."""

import json
import shutil
import subprocess
from pathlib import Path

import pygame
import pytest

from pygame_outline.cli import packing
from pygame_outline.cli.main import main
from tests.docs.snippets import ROOT, blocks
from tests.pictures import block

# It has no lookup by name alone, since PixiJS shares those names among all sheets.
PIXIJS = """
import { readFileSync } from "node:fs";

function page(path) {
  const data = JSON.parse(readFileSync(path, "utf8"));
  const textures = Object.keys(data.frames).map((name) => [name, `${name} in ${data.meta.image}`]);
  const linkedSheets = (data.meta.related_multi_packs ?? []).map((to) => page(`outlined/${to}`));
  return { data, textures: Object.fromEntries(textures), linkedSheets };
}
const Assets = { load: async (path) => page(path) };
class AnimatedSprite {
  position = { set() {} };
  constructor(frames) { this.frames = frames; }
  play() { this.playing = true; }
}
const app = { stage: { addChild: (sprite) => console.log(JSON.stringify(sprite)) } };
"""


@pytest.mark.skipif(not shutil.which("node"), reason="no Node")
@pytest.mark.parametrize(
    ("page_side", "images"),
    [(4096, ["hero.png"] * 3), (4, ["hero-1.png", "hero-2.png", "hero-3.png"])],
)
def test_it_plays_each_frame_from_its_page_for_its_time(tmp_path, monkeypatch, page_side, images):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(packing, "PAGE_SIDE", page_side)
    pygame.image.save(block(1), "hero.png")
    durations = {"idle": 50, "walk_0.png": 200, "walk_1.png": 500, "walk_2.png": None}
    place = {"x": 0, "y": 0, "w": 1, "h": 1}
    frames = {name: {"frame": place, "duration": each} for name, each in durations.items()}
    Path("hero.json").write_text(json.dumps({"frames": frames}))
    main(["bake", "hero.json", "-o", "outlined"])

    (recipe,) = (each for each in blocks(ROOT / "docs/baking.md", "js") if "pixi.js" in each)
    _import, body = recipe.split("\n", 1)
    Path("game.mjs").write_text(PIXIJS + body)
    sprite = json.loads(subprocess.check_output(["node", "game.mjs"]))

    assert (sprite["playing"], sprite["updateAnchor"]) == (True, True)
    assert sprite["frames"] == [
        {"texture": f"walk_0.png in {images[0]}", "time": 200},
        {"texture": f"walk_1.png in {images[1]}", "time": 500},
        {"texture": f"walk_2.png in {images[2]}", "time": 100},
    ]
