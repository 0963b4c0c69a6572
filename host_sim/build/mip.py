"""The package.json that `mpremote mip install` reads."""

import json
from collections.abc import Mapping

from host_sim import __version__
from host_sim.build.ownership import MAIN

NAME = "package.json"

_START = b'{\n "name": "tefuda",'


def package_json(urls: Mapping[str, str]) -> bytes:
    """Return the file. `urls` maps each path on the board to a path relative to the file."""
    paths = sorted(urls, key=lambda path: (path == MAIN, path))  # it needs the rest
    pairs = [[path, urls[path]] for path in paths]
    return json.dumps({"name": "tefuda", "version": __version__, "urls": pairs}, indent=1).encode()


def is_ours(data: bytes) -> bool:
    """Return whether a package.json is one that a build wrote."""
    return data.startswith(_START)
