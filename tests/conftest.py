import os
from pathlib import Path

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from pygame_outline import light_cache, picture_cache


@pytest.fixture(autouse=True)
def empty_caches():
    budgets = {cache: cache.budget for cache in (picture_cache, light_cache)}
    yield
    for cache, budget in budgets.items():
        cache.clear()
        cache.budget = budget


@pytest.fixture
def corpus():
    """Real art that is not part of the repository."""
    folder = Path(__file__).parents[2] / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("no corpus of real art")
    return folder
