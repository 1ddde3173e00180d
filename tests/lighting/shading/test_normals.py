import numpy as np
import pytest

from pygame_outline import Lighting, NormalMap, Outline, OutlinedSprite, PointLight
from tests.oracles import light_on
from tests.pictures import block, raw, rgba, smooth_disc, surface_of

DISC = smooth_disc(32, 16)


def sphere():
    down, right = (np.indices((32, 32)) + 0.5 - 16) / 16
    vectors = np.dstack([right, down, np.sqrt(np.maximum(1 - right**2 - down**2, 0))])
    return vectors / np.linalg.norm(vectors, axis=2, keepdims=True)


def encoded(vectors, green="up"):
    colors = np.rint((vectors * (1, -1 if green == "up" else 1, 1) + 1) * 127.5)
    return surface_of(np.dstack([colors, np.full(vectors.shape[:2], 255)]))


MAPS = {
    "up": NormalMap(DISC, encoded(sphere())),
    "down": NormalMap(DISC, encoded(sphere(), "down"), green="down"),
    "bevel": NormalMap.bevel(DISC, 10),
}


@pytest.mark.parametrize("kind", MAPS)
@pytest.mark.parametrize("toward", [(1, 0), (-1, 0), (0, 1), (0, -1)])
@pytest.mark.parametrize(
    "pose",
    [
        {},
        {"art_flip_x": True},
        {"art_flip_y": True},
        {"art_rotation": 90},
        {"art_rotation": 217, "art_flip_x": True, "art_zoom": 2},
    ],
)
def test_a_sphere_is_brightest_toward_the_light(kind, toward, pose):
    light = PointLight(np.multiply(toward, 200).tolist(), 900, inner_radius=800, height=100)
    sprite = OutlinedSprite(art=DISC, outline=None, lighting=Lighting("black", [light]))
    sprite.art_rect.center, sprite.art_normals = (0, 0), MAPS[kind]
    for name, value in pose.items():
        setattr(sprite, name, value)
    red = rgba(sprite.image)[..., 0]
    spot = np.argwhere(red >= 0.95 * red.max()).mean(0)[::-1] + 0.5 + sprite.rect.topleft
    assert np.linalg.norm(spot) > 8 * sprite.art_zoom
    assert spot @ toward / np.linalg.norm(spot) > 0.99


@pytest.mark.parametrize("seed", range(10))
def test_relief_follows_lamberts_law_and_the_ring_is_lit_as_the_ground(seed):
    rng = np.random.default_rng(seed)
    lights = [
        PointLight(
            rng.integers(-20, 50, 2).tolist(),
            90,
            intensity=rng.uniform(0.3, 2),
            height=rng.uniform(0, 60),
        )
        for _ in range(3)
    ]
    lighting, source = Lighting("gray10", lights, ceiling=None), block(32)
    sprite = OutlinedSprite(art=source, outline=Outline((90, 90, 90)), lighting=lighting)
    sprite.art_normals = NormalMap(source, encoded(sphere()))
    result = rgba(sprite.image)[..., :3]
    expected = np.minimum(255, raw(source)[..., :3] * light_on(lighting, 0, 0, 32, 32, sphere()))
    assert np.abs(result[1:-1, 1:-1] - expected).max() <= 4  # a level more, for an 8-bit normal
    assert (
        np.abs(result[:1, 1:-1] - np.minimum(255, 90 * light_on(lighting, 0, -1, 32, 1))).max() <= 3
    )


def test_each_frame_has_its_own_map():
    frames = [block(2, color="white") for _ in range(3)]
    maps = [encoded(np.full((2, 2, 3), (side, 0, 0))) for side in (1, -1)]
    light = PointLight((500, 1), 900, inner_radius=800, height=0)
    sprite = OutlinedSprite(art=frames, outline=None, lighting=Lighting("black", [light]))
    sprite.art_normals = NormalMap(frames[:2], maps)
    seen = []
    for _ in frames:
        seen.append(sprite.image.get_at((0, 0)).r)
        sprite.update(0.1)
    assert seen == [255, 0, 255]


def test_a_bevel_is_flat_within_and_slopes_to_each_edge():
    source = block(21)
    normals = raw(NormalMap.bevel(source, 3)[source])
    assert (np.abs(normals[4:-4, 4:-4] - (128, 128, 255, 255)) <= 1).all()
    assert normals[10, 0, 0] < 40 < 215 < normals[10, -1, 0]
    assert normals[-1, 10, 1] < 40 < 215 < normals[0, 10, 1]
    assert NormalMap.bevel([empty := block(0)])[empty].size == (0, 0)


def test_maps_that_do_not_match_are_refused():
    with pytest.raises(ValueError, match="one frame for each of the art's 2, not 1"):
        NormalMap([DISC, DISC], [DISC])
    with pytest.raises(ValueError, match=r"normals\[0\].*\(32, 32\), not \(4, 4\)"):
        NormalMap(DISC, block(4))
    with pytest.raises(ValueError, match="green"):
        NormalMap(DISC, DISC, green="left")
