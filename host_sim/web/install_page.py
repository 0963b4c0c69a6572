"""The install page, with the packages that it and `mpremote mip install` put on a board."""

import base64
import json
from pathlib import Path

from host_sim import boards
from host_sim.boards import diagram, wiring_file
from host_sim.build import bytecode, game_file, mip, tree
from host_sim.build.ownership import WIRING
from host_sim.flashing import ports, program, repl
from host_sim.gamekit import registry

_PAGE = Path(__file__).with_name("install")
_PACKAGES = "packages"
FIRMWARE_FILES = f"{_PACKAGES}/tefuda[.-]*"  # a pattern


def _packages(firmware: tree.Tree, wirings: dict[str, bytes]) -> tree.Tree:
    """Return a mip package for each preset, by file name. They share all but the wiring file.

    package.json has no wiring file, so that it leaves a console's own alone.
    """
    urls = {path: path.replace("/", ".") for path in firmware}
    files = {urls[path]: data for path, data in firmware.items()}
    for name, wiring in wirings.items():
        files[f"{name}.py"] = wiring
        files[f"{name}.json"] = mip.package_json(urls | {WIRING: f"{name}.py"})
    return files | {mip.NAME: mip.package_json(urls)}


def files(game_files: tree.Tree) -> tree.Tree:
    """Return the page's files, by their paths in the site."""
    presets = {name: boards.load(name) for name in (boards.DEFAULT, *boards.names())}
    wirings = {name: wiring_file.contents(board.wiring) for name, board in presets.items()}
    default = presets[boards.DEFAULT]
    firmware = tree.build(registry.current().source(default)) | game_files
    del firmware[WIRING]
    bundle = {
        "presets": {
            name: {
                "summary": [boards.summary(name), boards.summary(name, japanese=True)],
                "micropython": board.micropython,
                "wiring": wirings[name].decode(),
            }
            for name, board in presets.items()
        },
        "template": wiring_file.contents(default.changed(LINK_TX=-1, LINK_RX=-1).wiring).decode(),
        "vendors": ports.VENDORS,
        "oldest": repl.OLDEST,
        "mpyFormat": bytecode.FORMAT,
        "mostGames": game_file.MAX_FILES,
        "takeControl": program.take_control(),
        "installer": program.commands(),
        "files": {path: base64.b64encode(data).decode() for path, data in firmware.items()},
    }
    return {
        **{path.name: path.read_bytes() for path in _PAGE.iterdir()},
        **{f"wiring-{name}.svg": diagram.as_svg(board).encode() for name, board in presets.items()},
        **{f"{_PACKAGES}/{name}": data for name, data in _packages(firmware, wirings).items()},
        "install.json": json.dumps(bundle).encode(),
    }
