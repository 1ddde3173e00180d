"""The one way from art and a look to a finished Surface, and the only user of the picture cache.

    art -> pose -> measure the silhouette -> paint the rings -> tint, fade -> light

`render` has the cached stages, up to the rings. `appearance` has the rest, for one holder.
"""
