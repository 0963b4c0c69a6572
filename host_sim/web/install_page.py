"""What the install page needs to know of boards, and the packages for `mpremote mip install`."""

import json

from host_sim import boards
from host_sim.boards import diagram
from host_sim.build import bytecode, mip, tree
from host_sim.build.ownership import WIRING
from host_sim.flashing import ports, program, repl
from host_sim.gamekit import registry

_PACKAGES = "packages"
FIRMWARE_FILES = f"{_PACKAGES}/tefuda[.-]*"  # a pattern


def packages(game_files: tree.Tree) -> tree.Tree:
    """Return a mip package for each preset, by path. They share all but the wiring file.

    package.json has no wiring file, so that it leaves a console's own alone.
    """
    firmware = tree.build(registry.current().source(boards.load())) | game_files
    del firmware[WIRING]
    urls = {path: path.replace("/", ".") for path in firmware}
    files = {urls[path]: data for path, data in firmware.items()}
    for name in boards.names():
        files[f"{name}.py"] = boards.load(name).wiring_file()
        files[f"{name}.json"] = mip.package_json(urls | {WIRING: f"{name}.py"})
    files[mip.NAME] = mip.package_json(urls)
    return {f"{_PACKAGES}/{name}": data for name, data in files.items()}


def _preset(name: str) -> dict[str, object]:
    board = boards.load(name)
    title, note = zip(boards.description(name), boards.description(name, True), strict=True)
    return {
        "name": name,
        "title": title,
        "note": note,
        "isPico": board.is_pico,
        "micropython": board.micropython,
        "file": board.wiring_file().decode(),
    }


def data() -> bytes:
    """Return install.json. Its first preset is the default."""
    names = sorted(boards.names(), key=lambda name: (bool(boards.load(name).micropython), name))
    contents = {
        "presets": [_preset(name) for name in dict.fromkeys([boards.DEFAULT, *names])],
        "picoPins": diagram.PICO_PINS,
        "vendors": ports.VENDORS,
        "oldest": repl.OLDEST,
        "mpyFormat": bytecode.FORMAT,
        "takeControl": program.take_control(),
        "installer": [*program.commands(), program.describe()],
    }
    return json.dumps(contents).encode()
