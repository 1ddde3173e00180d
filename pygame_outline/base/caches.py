"""The library's two caches. Anything large that is remembered is in one, so `clear` frees it.

An `lru_cache` is only for results of a few hundred bytes, whose keys hold no pixels either.
"""

from .cache import Cache

picture_cache = Cache(128 * 2**20)
light_cache = Cache(64 * 2**20)
