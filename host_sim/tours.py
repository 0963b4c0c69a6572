"""The released path of `Tour`, which is in `host_sim.gamekit.tours`."""

from host_sim.gamekit.tours import Tour

__all__ = ["Tour"]
