"""Re-exports `host_sim.gamekit.tours.Tour`, for games written against release 1.1."""

from host_sim.gamekit.tours import Tour

__all__ = ["Tour"]
