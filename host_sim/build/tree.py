"""Builds the files that go on the Pico."""

import json
from collections.abc import Iterable
from pathlib import Path

from host_sim import __version__, boards, paths
from host_sim.boards import wiring_file
from host_sim.build import archive, bytecode, text
from host_sim.build.bytecode import compile_module
from host_sim.build.fold import fold, has_code
from host_sim.build.game_file import ABOUT, KIT_VERSION, MAX_BYTES, SOURCE, TITLE, path_on_board
from host_sim.build.layout import GAMES_PACKAGE, HOST, game_files, name_of
from host_sim.build.names import Constants
from host_sim.build.ownership import FIRMWARE, LOADER, MAIN, PACKAGE, WIRING
from host_sim.build.source import Source
from host_sim.errors import Failure

Tree = dict[str, bytes]  # the contents of each file, by its path on the Pico

_LOADER_END = b"END"  # main.py looks for this, to know that the loader is whole
# What the crash screen needs. These come first, so that a file that is cut short can say so.
_FIRST = (
    *"shell/start/boot shell/start/crash board wiring ui/screen".split(),
    *"hw/files hw/i2c hw/panel hw/power hw/spi".split(),
)
_RELEASE = "release.json"  # for the install page


def release(source: Source) -> dict[str, object]:
    """Return the firmware's version, and the newest formats of games and saves that it reads."""
    modules = {
        "game": "saves.save_game",
        "link": "saves.save_game",
        "settings": "saves.settings",
        "stick": "saves.stick_calibration",
    }
    saves = {kind: source.names(f"tefuda.shell.{modules[kind]}")["_FORMAT"] for kind in modules}
    return {"version": __version__, "kit": KIT_VERSION, "saves": saves}


def data_files(source: Source) -> Tree:
    """Return the firmware's files that are not code, by their paths in the `tefuda` package."""
    files = text.firmware_files(source.assets, KIT_VERSION)
    files[_RELEASE] = json.dumps(release(source)).encode()
    return files | {"wiring.default": boards.load().wiring_file()}


def _firmware_file(source: Source, with_code: bool) -> bytes:
    """Return the firmware file of a source that has no outside games."""
    entries = data_files(source)
    entries[f"{PACKAGE}/{_RELEASE}"] = entries.pop(_RELEASE)  # the loader needs this folder
    modules = bytecode.compile_package(source, PACKAGE) if with_code else {}
    entries |= {path.removeprefix(f"{PACKAGE}/"): data for path, data in modules.items()}
    for name, code in source.modules().items():
        if not has_code(code):  # it had only constants, which were folded into its users
            entries.pop(name.removeprefix(f"{PACKAGE}.").replace(".", "/") + ".mpy", None)
    order = sorted(entries, key=lambda path: (not path.startswith(_FIRST), path))
    return archive.pack({path: entries[path] for path in order})


def package(source: Source, game: str, with_code: bool = True) -> bytes:
    """Return the file of an outside game. `with_code` is as for `build`."""
    folder = source.layout.folder(game)
    tables = text.game_files(source.assets, game)
    entries = {f"{folder.name}/{name}": data for name, data in tables.items()}
    if with_code:
        modules = bytecode.compile_package(source, f"tefuda.games.{folder.name}")
        entries |= {path.removeprefix(f"{GAMES_PACKAGE}/"): data for path, data in modules.items()}
        for path in (*game_files(folder), *game_files(folder / HOST)):
            name = f"{SOURCE}/{folder.name}/{path.relative_to(folder).as_posix()}"
            entries[name] = path.read_bytes()
    entries[TITLE] = "\n".join(source.assets.guide(game).name).encode()
    # This entry is the last, so that the console notices at once if the file is cut short.
    data = archive.pack(entries | {ABOUT: text.about(source.assets, game, KIT_VERSION)})
    if len(data) > MAX_BYTES:
        size = f"{len(data) // 1024:,} KB, and the limit is {MAX_BYTES // 1024} KB"
        raise Failure(f"{paths.display_path(folder)}: the game's file would be {size}")
    return data


def build(source: Source, with_code: bool = True) -> Tree:
    """Return every file that goes on the Pico, with a game file for each outside game.

    Without `with_code`, the firmware and the games have only their text. That is for the
    simulator, which runs their source.
    """
    if with_code not in source.built:
        if source.built_in:
            files = build(source.built_in.wired(source.board), with_code)
        else:
            loader = LOADER.removesuffix(".mpy")
            files = {FIRMWARE: _firmware_file(source, with_code)}
            files[LOADER] = compile_module(loader, source.text(loader) or "") + _LOADER_END
            files[MAIN] = wiring_file.with_checksum(source.layout.read(MAIN))
        for game in map(name_of, source.layout.outside):
            files[path_on_board(game)] = package(source, game, with_code)
        source.built[with_code] = files
    return source.built[with_code] | {WIRING: source.board.wiring_file()}


def probes(source: Source, modules: Iterable[Path]) -> Tree:
    """Compile the benchmark's extra modules, which use the firmware's constants."""
    files, shared = {}, dict[str, Constants]()
    for path in modules:
        folded, shared[path.stem] = fold(
            path.read_text(encoding="utf-8"), lambda name: shared.get(name) or source.names(name)
        )
        files[f"{path.stem}.mpy"] = compile_module(path.stem, folded)
    return files
