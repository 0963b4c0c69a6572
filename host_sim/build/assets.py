"""The asset compiler: runs each `words.py`, `guide.py` and `art.py` at build time.

These build-time modules never go on the Pico. Their capitalised names become constants, and
`text.py` compiles their text. The `tefuda.baked` that they import is implemented here.
"""

from __future__ import annotations

import builtins
import copy
import sys
import unicodedata
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cached_property, partial
from pathlib import PurePosixPath
from types import SimpleNamespace
from typing import Any

from host_sim import __version__
from host_sim.build import drawings
from host_sim.build.fold import fold
from host_sim.build.guide import Bilingual, Guide
from host_sim.build.layout import GAMES_PACKAGE, Layout, name_of
from host_sim.build.names import Constants
from host_sim.build.origins import Origin, Text
from host_sim.build.typesetting import Font, Phrase
from host_sim.errors import Failure

BUILD_TIME_MODULES = ("art", "words", "guide")

# The levels of string tables. A phrase's high byte is its table's level.
_COMMON_LEVEL, _SCREEN_LEVEL, GUIDE_LEVEL = range(3)
TABLE_SIZE = 256  # the most entries in a string table
COMMON = "common"  # a key of `string_tables`, where a game's key is its name
FIRMWARE_TABLES = {  # the level and the key of each string table that is no game's, by its folder
    "tefuda/ui": (_COMMON_LEVEL, COMMON),
    "tefuda/shell/menus": (_SCREEN_LEVEL, "menus"),
    "tefuda/shell/start": (GUIDE_LEVEL, "shell/troubleshooting"),  # no game has this name
}

_COMMON_ART = "tefuda/ui/art.py"  # it adds letters that all text may use
_COLOURS = range(1, 5)


def _headline(font: Font, text: str) -> tuple[bytes, int, int, int]:
    """Return a picture of the text at double size."""
    return drawings.as_picture(drawings.doubled(font.rows(text), smooth=text.isascii()))


def _letters(font: Font, characters: str, drawing: str) -> None:
    """Add a glyph to the font for each character, from the pieces of a drawing."""
    for index, piece in enumerate(drawings.pieces(drawing)):
        font.glyphs[characters[index]] = drawings.columns(piece)


def _colour_letters(font: Font, characters: str, colour: int) -> None:
    if colour not in _COLOURS:
        raise Failure(f"{colour!r} is not BLUE, GREEN, RED or YELLOW, from tefuda.ui.canvas")
    font.colours |= dict.fromkeys(characters, colour)


class _Place:
    """`tefuda.baked.Place`: adds phrases that must fit a width in pixels.

    Calling it adds one phrase to the string table, and returns the phrase's number.
    """

    def __init__(self, width: int, add: Callable[[object, int], int]) -> None:
        self.width, self._add = width, add

    def __call__(self, english: str, japanese: str | None = None) -> int:
        return self._add((english, japanese), self.width)

    def series(self, *texts: object) -> int:
        """Add phrases with consecutive numbers, and return the number of the first."""
        return min(self._add(text, self.width) for text in texts)


class _FirmwareStub:
    """Replaces the firmware in a build-time module's imports.

    The constants that the module uses are already folded in, so no firmware code needs to run.
    """

    def __init__(self, baked: SimpleNamespace) -> None:
        self.baked, self.__all__ = baked, ()

    def __getattr__(self, name: str) -> _FirmwareStub:
        return self

    def importer(self, name: str, _globals: Any, _locals: Any, wanted: Any, level: int) -> Any:
        """Act as `__import__`: return `tefuda.baked`, this stub, or a real module of Python's."""
        if name.partition(".")[0] != "tefuda":
            return __import__(name, fromlist=wanted)
        return self.baked if name == "tefuda.baked" and wanted else self


class AssetCompiler:
    """Runs the build-time modules, and collects their text and their glyphs."""

    def __init__(self, layout: Layout, names_in: Callable[[str], Constants]) -> None:
        self.layout, self.names_in = layout, names_in
        self.font = Font(layout.root / "fonts")
        self.string_tables: dict[str, list[tuple[Bilingual, int]]] = {}
        self.guides: dict[str, Guide] = {}
        self._module_constants: dict[str, dict[str, object]] = {}
        self._game_fonts: dict[str, Font] = {}

    def font_of(self, game: str) -> Font:
        """Return a game's own copy of the font, so that its `letters` change no other's text."""
        if game not in self._game_fonts:
            self.run_module(_COMMON_ART)
            self._game_fonts[game] = copy.copy(self.font)
            self._game_fonts[game].glyphs = dict(self.font.glyphs)
            self._game_fonts[game].colours = dict(self.font.colours)
        return self._game_fonts[game]

    def guide(self, game: str) -> Guide:
        """Return what a game's guide.py declares."""
        file = f"tefuda/games/{game.replace('-', '_')}/guide.py"
        self.run_module(file)
        if not self.guides[game].name[0]:
            raise Failure(f'{self.layout.display_path(file)} must name the game, with title("...")')
        return self.guides[game]

    def run_module(self, file: str) -> dict[str, object]:
        """Run a build-time module, unless it has run already, and return its constants."""
        if file not in self._module_constants:
            path, shown = self.layout.host_path(file), self.layout.display_path(file)
            if not path.is_file():
                raise Failure(f"{shown} is missing")
            package = ".".join(PurePosixPath(file).parent.parts)
            # macOS can save a kana and its voicing mark as two characters.
            origin = Origin(str(path), shown, unicodedata.normalize("NFC", self.layout.read(file)))
            text, names = fold(origin.source, self.names_in, package, shown)
            importer = _FirmwareStub(self._baked_api(file, origin)).importer
            names["__builtins__"] = {**vars(builtins), "__import__": importer}
            try:
                with redirect_stdout(sys.stderr):  # standard output is for a command's result
                    exec(compile(text, path, "exec"), names)
            except (Exception, SystemExit) as error:
                raise origin.failure(error) from error
            self._module_constants[file] = {
                name: each for name, each in names.items() if name.isupper()
            }
        return self._module_constants[file]

    def _bilingual(
        self, file: str, origin: Origin, given: object, kind: type[Text] = Text
    ) -> Bilingual:
        """Return a text as (English, Japanese). An outside game's English may serve for both."""
        pair = given if isinstance(given, (tuple, list)) else (given, None)
        if len(pair) == 2 and pair[1] is None:
            if not self.layout.is_outside(file):
                raise Failure(f"{pair[0]!r} lacks its Japanese, which a built-in game must have")
            pair = pair[0], pair[0]
        if len(pair) != 2 or not all(isinstance(text, str) for text in pair):
            raise Failure('a text is "English" or ("English", "Japanese")')
        return origin.text(pair[0], kind), origin.text(pair[1], kind)

    def _baked_api(self, file: str, origin: Origin) -> SimpleNamespace:
        """Return the `tefuda.baked` module that `file` gets when it imports it."""
        path, to_bilingual = PurePosixPath(file), partial(self._bilingual, file, origin)
        folder = name_of((self.layout.folder_holding(file) or path.parent).name)
        level, table = FIRMWARE_TABLES.get(str(path.parent), (_SCREEN_LEVEL, folder))
        font = self.font_of(folder) if self.layout.folder_holding(file) else self.font
        guide = Guide(folder, to_bilingual)
        if path.stem == "guide":
            guide.levels = self.layout.levels(folder)
            self.guides[folder] = guide

        def add(text: object, width: int) -> int:
            phrases = self.string_tables.setdefault(table, [])
            if len(phrases) == TABLE_SIZE:
                raise Failure(f"there is room for {TABLE_SIZE} phrases")
            phrases.append((to_bilingual(text, Phrase), width))
            return level << 8 | len(phrases) - 1

        return SimpleNamespace(
            __name__="tefuda.baked",
            Place=lambda width: _Place(width, add),
            version=lambda: __version__,
            title=guide.title,
            people=guide.people,
            option=guide.option,
            personal_best=guide.personal_best,
            chapter=guide.chapter,
            picture=drawings.picture,
            sheet=drawings.sheet,
            large_sheet=drawings.large_sheet,
            headline=partial(_headline, font),
            strip=font.strip,
            letters=partial(_letters, font),
            colour_letters=partial(_colour_letters, font),
        )

    def run_modules(self, game: str = "") -> None:
        """Run every build-time module of one game, or by default of the whole firmware."""
        folder = f"{GAMES_PACKAGE}/{game.replace('-', '_')}/" if game else ""
        files = [file for file in self._python_files if file.startswith(folder)]
        for stem in BUILD_TIME_MODULES:
            for file in files:
                if file.endswith(f"/{stem}.py"):
                    self.run_module(file)

    @cached_property
    def _python_files(self) -> list[str]:
        return self.layout.python_files()
