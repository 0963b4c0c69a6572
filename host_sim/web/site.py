"""Writes the site, and serves it on this computer."""

import base64
import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from host_sim import boards, npm, paths
from host_sim.build import tree
from host_sim.build.bytecode import compile_module
from host_sim.errors import BadInput, Failure
from host_sim.gamekit import registry
from host_sim.web import install_page, installable

_PAGE = Path(__file__).with_name("page")
_SIGNATURE = b'<meta name="generator" content="Tefuda">'
_STAND_INS = ("clock", "entropy", "handheld", "machine", "panel", "port", "stick", "uart")


def stand_ins() -> tree.Tree:
    """Return the hardware models and the page's player, compiled for MicroPython."""
    modules = [*(f"hardware/{name}" for name in _STAND_INS), "web/player"]
    return {
        f"host_sim/{module}.mpy": compile_module(
            module, (paths.PACKAGE / f"{module}.py").read_text(encoding="utf-8")
        )
        for module in modules
    }


def _player_files(game_files: tree.Tree) -> tree.Tree:
    """Return the files that the player needs, which are those of its offline copy."""
    runtime = npm.package(npm.MICROPYTHON)
    board = boards.load().changed(PANEL_IS_KNOWN=1, LINK_TX=-1, LINK_RX=-1)
    flash = {**tree.build(registry.current().source(board)), **game_files, **stand_ins()}
    bundle = {
        "wiring": board.wiring,
        "files": {path: base64.b64encode(data).decode() for path, data in sorted(flash.items())},
    }
    return {
        **{path.name: path.read_bytes() for path in _PAGE.iterdir()},
        "firmware.json": json.dumps(bundle).encode(),
        # Some file hosts do not know that .mjs is JavaScript.
        "micropython.js": (runtime / "micropython.mjs").read_bytes(),
        "micropython.wasm": (runtime / "micropython.wasm").read_bytes(),
        **installable.manifest_and_icons(),
    }


def _check_is_ours(folder: Path, files: tree.Tree) -> None:
    """Raise BadInput if writing these files would overwrite another site's."""

    def is_signed(page: str) -> bool:
        return (folder / page).is_file() and _SIGNATURE in (folder / page).read_bytes()

    is_ours = is_signed("index.html")
    for name in files:
        if (folder / name).exists() and not (
            is_signed(name) if name.endswith(".html") else is_ours
        ):
            raise BadInput(f"{folder / name} is not Tefuda's; choose another folder")


def write(folder: Path, game_files: tree.Tree | None = None) -> None:
    """Write the site into a folder. Other files stay, and another site is never overwritten.

    It has the current registry's games, and those of `game_files`.
    """
    game_files = game_files or {}
    files = installable.with_worker(_player_files(game_files)) | install_page.files(game_files)
    try:
        _check_is_ours(folder, files)
        for path in folder.glob(install_page.FIRMWARE_FILES):  # they may be of games now removed
            path.unlink()
        for name in sorted(files, key=lambda name: name != "index.html"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
    except OSError as error:
        raise BadInput(f"cannot write to {folder}: {error.strerror}") from error


class _Handler(SimpleHTTPRequestHandler):
    """Serves the site's files, with the right content types and no log."""

    # Windows takes types from its registry, where these two are often wrong.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}

    def log_message(self, *_: object, **__: object) -> None:
        pass


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    """Return a server for the folder that is bound to a port on localhost, but not yet running."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=folder))
    except OverflowError as error:
        raise BadInput(f"there is no port {port}; use one up to 65535") from error
    except OSError as error:
        advice = "give another, as in --serve 8080 or PORT=8080"
        raise Failure(f"cannot serve on port {port} ({error.strerror}); {advice}") from error


def serve(folder: Path, port: int) -> None:
    """Print the address, and serve the folder until Ctrl-C."""
    with server(folder, port) as running:
        print(f"Play at http://localhost:{running.server_port}/ (Ctrl-C stops)", flush=True)
        running.serve_forever()
