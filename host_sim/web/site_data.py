"""What the site's scripts need from the build: the firmware's files, and its constants."""

import base64
import json
from typing import Any

from host_sim import boards, paths
from host_sim.build import game_file, tree
from host_sim.build.bytecode import compile_module
from host_sim.build.source import BUILT_IN
from host_sim.gamekit import registry

_STAND_INS = ("clock", "entropy", "handheld", "lcd", "machine", "panel", "port", "stick", "uart")


def _compiled(*modules: str) -> tree.Tree:
    """Return some of the host's modules, compiled for MicroPython."""
    return {
        f"host_sim/{module}.mpy": compile_module(
            module, (paths.PACKAGE / f"{module}.py").read_text(encoding="utf-8")
        )
        for module in modules
    }


def stand_ins() -> tree.Tree:
    """Return the hardware models and the `Player` that runs the firmware on them."""
    return _compiled(*(f"hardware/{name}" for name in _STAND_INS), "web/player")


def encoded(files: tree.Tree) -> dict[str, str]:
    return {path: base64.b64encode(data).decode() for path, data in sorted(files.items())}


def _facts() -> dict[str, Any]:
    """Return the firmware's constants that the scripts use, and its built-in games."""

    def constants(module: str, *names: str) -> dict[str, object]:
        return {name.lstrip("_"): BUILT_IN.names(f"tefuda.{module}")[name] for name in names}

    return {
        "RELEASE": tree.release(BUILT_IN),
        "BUILT_IN_GAMES": [
            {
                "name": game,
                "saveName": BUILT_IN.layout.save_name(game),
                "title": BUILT_IN.assets.guide(game).name,
            }
            for game in BUILT_IN.layout.games
        ],
        "GAME_FILE": {"MAX_FILES": game_file.MAX_FILES, "MAX_BYTES": game_file.MAX_BYTES},
        "SAVE_FILE": constants("shell.saves.store", "_HEADER_BYTES", "_CRC_BYTES", "_LARGEST"),
        "GAME_SAVE": constants("match", "OPTIONS") | constants("pack", "SLOTS"),
        "SETTING": constants(
            "shell.saves.settings", "LANGUAGE", "FLIP", "PANEL", "STICK", "SETTINGS"
        ),
    }


def files(game_files: tree.Tree) -> tree.Tree:
    """Return facts.js, and firmware.json, which has the files of a console in a browser."""
    board = boards.load().changed(PANEL_IS_KNOWN=True, LINK_TX=None, LINK_RX=None)
    source = registry.current().source(board)
    facts = (f"export const {name} = {json.dumps(fact)};\n" for name, fact in _facts().items())
    firmware = {
        "wiring": board.wiring,
        "files": encoded(tree.build(source) | game_files),
        "helpers": encoded(
            stand_ins() | _compiled("web/page_console", "web/on_micropython/wiring_check")
        ),
    }
    return {"facts.js": "".join(facts).encode(), "firmware.json": json.dumps(firmware).encode()}
