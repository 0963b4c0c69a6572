"""Re-exports `host_sim.gamekit.registry.include`, for games written against release 1.1."""

from host_sim.gamekit.registry import include

__all__ = ["include"]
