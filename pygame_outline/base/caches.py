"""The library's two caches: `picture_cache` for the renderer, and `light_cache` for lighting.

Everything large that the library remembers goes in one of them, so that their `clear` frees it. Use
`functools.lru_cache` only for results of a few hundred bytes, whose keys hold no pixels.
"""

from .cache import Cache

picture_cache = Cache(128 * 2**20)
light_cache = Cache(64 * 2**20)
