"""Writes the site, and serves it on this computer.

Every script, style and data file goes in one folder, whose name is a hash of them all. A page can
therefore load only the files of its own version, whatever a browser or a host has cached.
"""

import hashlib
import re
import shutil
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from host_sim import npm
from host_sim.build import tree
from host_sim.errors import BadInput, Failure
from host_sim.web import install_page, installable, site_data

_INDEX = "index.html"
_SIGNATURE = b'<meta name="generator" content="Tefuda">'
_VERSION_FOLDER = re.compile("tefuda-[0-9a-f]{12}")
_PLACEHOLDER = b"VERSION_FOLDER"  # stands for that folder's name in the pages


def _sources(folder: str) -> tree.Tree:
    return {path.name: path.read_bytes() for path in Path(__file__).with_name(folder).iterdir()}


def _player_files(game_files: tree.Tree) -> tree.Tree:
    """Return the player's page and all that it loads. The install page loads some of them too."""
    runtime = npm.package(npm.MICROPYTHON)
    return {
        **_sources("shared"),
        **_sources("page"),
        **site_data.files(game_files),
        # Some file hosts do not know that .mjs is JavaScript.
        "micropython.js": (runtime / "micropython.mjs").read_bytes(),
        "micropython.wasm": (runtime / "micropython.wasm").read_bytes(),
    }


def _in_version(files: tree.Tree, version: str) -> tree.Tree:
    """Return the files by their paths in the site: pages at the top, and the rest in `version`."""
    pages = {name: data for name, data in files.items() if name.endswith(".html")}
    others = {f"{version}/{name}": data for name, data in files.items() if name not in pages}
    return others | {name: pages[name].replace(_PLACEHOLDER, version.encode()) for name in pages}


def _check_is_ours(folder: Path, names: list[str]) -> None:
    """Raise BadInput if writing files of these names would overwrite another site's."""

    def is_signed(page: str) -> bool:
        return (folder / page).is_file() and _SIGNATURE in (folder / page).read_bytes()

    is_ours = is_signed(_INDEX)
    for name in names:
        if (folder / name).exists() and not (
            is_signed(name) if name.endswith(".html") else is_ours
        ):
            raise BadInput(f"{folder / name} is not Tefuda's; choose another folder")


def write(folder: Path, game_files: tree.Tree | None = None) -> None:
    """Write the site into a folder. Other files stay, and another site is never overwritten.

    It has the current registry's games, and those of `game_files`.
    """
    player = _player_files(game_files or {})
    installer = _sources("install") | {"install.json": install_page.data()}
    contents = b"".join(data for _, data in sorted((player | installer).items()))
    version = f"tefuda-{hashlib.sha256(contents).hexdigest()[:12]}"
    # The player's page comes after its files, so that a site that is being served stays whole.
    files = installable.with_offline_copy(_in_version(player, version), version)
    files |= _in_version(installer, version) | install_page.packages(game_files or {})
    try:
        _check_is_ours(folder, [name for name in files if not name.startswith(version)])
        for path in folder.glob(install_page.FIRMWARE_FILES):  # they may be of games now removed
            path.unlink()
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for path in folder.iterdir():
            if _VERSION_FOLDER.fullmatch(path.name) and path.name != version:
                shutil.rmtree(path)
    except OSError as error:
        raise BadInput(f"cannot write to {folder}: {error.strerror}") from error


class _Handler(SimpleHTTPRequestHandler):
    """Serves the site's files, with the right content types and no log."""

    # Windows takes types from its registry, where these two are often wrong.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page that reloads drops its requests
            super().handle()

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
