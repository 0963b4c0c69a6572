"""The released path of `include`, which is in `host_sim.gamekit.registry`."""

from host_sim.gamekit.registry import include

__all__ = ["include"]
