"""The asset compiler: runs each `words.py`, `guide.py` and `art.py` at build time.

These build-time modules never go on the Pico. Their capitalised names become constants, and their
text goes into string tables. The `tefuda.baked` that they import is implemented here.
"""

from __future__ import annotations

import builtins
import itertools
import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from types import SimpleNamespace
from typing import Any

from host_sim import __version__
from host_sim.build import drawings, fingerprints
from host_sim.build.fold import fold
from host_sim.build.guide import LANGUAGES, OPTIONS, Bilingual, Guide
from host_sim.build.layout import Layout, name_of
from host_sim.build.names import Constants
from host_sim.build.origins import Origin, Text, locating_errors
from host_sim.build.typesetting import (
    LINE_WIDTH,
    Font,
    GlyphTable,
    Phrase,
    blanks,
    string_table_file,
)
from host_sim.errors import Failure

BUILD_TIME_MODULES = ("art", "words", "guide")

# The levels of string tables. A phrase's high byte is its table's level.
_COMMON_TABLE, _SCREEN_TABLE, _GUIDE_TABLE = range(3)
_PAGES = "menus/"  # before a page's own table in `string_tables`, where a game's key is its name
_LAUNCHER = f"{_PAGES}launcher"
_TABLE_SIZE = 256  # the most entries in a string table

# Widths, in pixels
_ROW_WIDTH = 114  # a menu row: a label, a gap, and a value between arrows
_AROUND_VALUE = 18  # that gap and those arrows
_EXPLANATION_WIDTH = 120  # in place of the menu's title
_TITLE_WIDTH = 76  # a game's title in the launcher
_STATISTIC_WIDTH = 88  # a label on the statistics page, beside its number
_HEADING_WIDTH = 76  # a chapter's heading, beside its page number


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
    """Runs the build-time modules, and compiles their text into files for the Pico."""

    def __init__(self, layout: Layout, names_in: Callable[[str], Constants]) -> None:
        self.layout, self.names_in = layout, names_in
        self.font = Font(layout.root / "fonts")
        self.string_tables: dict[str, list[tuple[Bilingual, int]]] = {}
        self.guides: dict[str, Guide] = {}
        self._module_constants: dict[str, dict[str, object]] = {}
        self._text_files: dict[str, bytes] = {}
        self._most_glyphs = 0  # in any string table, with those of its parents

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
        table, table_name = (_COMMON_TABLE, "common") if folder == "ui" else (_SCREEN_TABLE, folder)
        guide = Guide(folder, to_bilingual)
        if path.stem == "guide":
            guide.levels = self.layout.levels(folder)
            self.guides[folder] = guide

        def add(text: object, width: int, level: int = table, name: str = table_name) -> int:
            phrases = self.string_tables.setdefault(name, [])
            if len(phrases) == _TABLE_SIZE:
                raise Failure(f"there is room for {_TABLE_SIZE} phrases")
            phrases.append((to_bilingual(text, Phrase), width))
            return level << 8 | len(phrases) - 1

        return SimpleNamespace(
            __name__="tefuda.baked",
            Place=lambda width: _Place(width, add),
            PagePlace=lambda page, width: _Place(
                width, partial(add, level=_GUIDE_TABLE, name=_PAGES + page)
            ),
            version=lambda: __version__,
            title=guide.title,
            people=guide.people,
            option=guide.option,
            personal_best=guide.personal_best,
            chapter=guide.chapter,
            picture=drawings.picture,
            sheet=drawings.sheet,
            large_sheet=drawings.large_sheet,
            headline=self._headline,
            strip=self.font.strip,
            letters=self._letters,
        )

    def _headline(self, text: str) -> tuple[bytes, int, int, int]:
        """Return a picture of the text at double size."""
        return drawings.as_picture(drawings.doubled(self.font.rows(text), smooth=text.isascii()))

    def _letters(self, characters: str, drawing: str) -> None:
        """Add a glyph to the font for each character, from the pieces of a drawing."""
        for index, piece in enumerate(drawings.pieces(drawing)):
            self.font.glyphs[characters[index]] = drawings.columns(piece)

    def _run_all_modules(self) -> None:
        files = self.layout.python_files()
        for stem in BUILD_TIME_MODULES:
            for file in files:
                if file.endswith(f"/{stem}.py"):
                    self.run_module(file)

    def _fit(self, bilingual: Bilingual, language: int, width: int) -> str:
        """Return the text in one language, after checking its width and its translation."""
        text, (english, japanese) = bilingual[language], bilingual
        with locating_errors(text):
            has_other_blanks = isinstance(text, Phrase) and blanks(english) != blanks(japanese)
            if bool(english) != bool(japanese) or has_other_blanks:
                raise Failure(f"{japanese!r} does not translate {english!r}")
            if (wide := self.font.width(text)) > width:
                raise Failure(f"{text!r} is {wide} pixels wide, in a place of {width}")
        return text

    def _guide_table(self, guide: Guide, language: int) -> tuple[bytes, list[str], list[str]]:
        """Return a guide's string table: its index (entry 0), its title and chapters, its options.

        The index has two bytes for each option and then each chapter. For an option they are its
        label's entry and its count of values; for a chapter, its heading's entry and its count of
        lines.
        """
        index = bytearray(2 * OPTIONS)
        entries = [self._fit(guide.name, language, _ROW_WIDTH)]
        for_options = sum(1 + 2 * len(option.values) for option in guide.options)
        for heading, text in guide.chapters:
            entries.append(self._fit(heading, language, _HEADING_WIDTH))
            with locating_errors(text[language]):
                lines = self.font.pages(text[language])
                if not lines:
                    raise Failure(f"the chapter {heading[0]!r} lacks a translation")
                if len(entries) + len(lines) + for_options >= _TABLE_SIZE:
                    raise Failure(f"a guide has room for {_TABLE_SIZE - 1} lines, with its options")
                index += bytes([len(entries), len(lines)])
                entries += [self._fit((line, line), language, LINE_WIDTH) for line in lines]
        options: list[str] = []
        for option in guide.options:
            label = len(entries) + len(options) + 1
            index[2 * option.index : 2 * option.index + 2] = label, len(option.values)
            options.append(self._fit(option.label, language, _ROW_WIDTH))
            room = _ROW_WIDTH - _AROUND_VALUE - self.font.width(options[-1])
            options += [self._fit(value, language, room) for value in option.values.values()]
            explanations = (option.explanations.get(key, guide.name) for key in option.values)
            options += [self._fit(text, language, _EXPLANATION_WIDTH) for text in explanations]
        return bytes(index), entries, options

    def text_files(self) -> dict[str, bytes]:
        """Return the games' list and fingerprints, the string tables and the font's size."""
        self._text_files = self._text_files or self._compile_text()
        return self._text_files

    def _compile_text(self) -> dict[str, bytes]:
        self._run_all_modules()
        guides = [self.guide(game) for game in self.layout.games]
        files = {"games": self._listing(guides)}
        files["fingerprints"] = fingerprints.listing(self.layout, guides)
        for language, code in enumerate(LANGUAGES):
            for name, table in self._compile_tables(language).items():
                files[f"{name}.{code}"] = table
        return files | {"glyphs": bytes([self._most_glyphs])}

    def _listing(self, guides: list[Guide]) -> bytes:
        """Return a line for each game, with the columns that `shell/save_game.py` names.

        In the launcher's string table, the titles are followed by the labels of personal bests.
        """
        first_label = _GUIDE_TABLE << 8 | len(self.string_tables[_LAUNCHER]) + len(guides)
        labels, lines = itertools.count(first_label), []
        for guide in guides:
            columns = [guide.game, guide.choices().hex(), guide.seats().hex()]
            columns += [self.layout.save_name(guide.game), str(int(guide.has_hints()))]
            columns.append(str(next(labels) if guide.best_label else 0))
            lines.append(":".join(columns) + "\n")
        return "".join(lines).encode()

    def _compile_tables(self, language: int) -> dict[str, bytes]:
        """Return one language's string tables, by name.

        Each has only the glyphs that are not in its parent, which is always loaded with it.
        """
        files: dict[str, bytes] = {}
        games = self.layout.games

        def add(name: str, texts: list[str], parent: GlyphTable | None, *head: bytes) -> GlyphTable:
            with locating_errors(max(texts, key=len, default="")):
                glyphs = GlyphTable(texts, parent)
            self._most_glyphs = max(self._most_glyphs, len(glyphs.order))
            entries = [*head, *map(glyphs.encode, texts)]
            files[name] = string_table_file(self.font.file(glyphs.own), entries)
            return glyphs

        def phrases(name: str) -> list[str]:
            table = self.string_tables.get(name, [])
            return [self._fit(text, language, width) for text, width in table]

        common = add("common", phrases("common"), None)
        menus = add("menus", phrases("menus"), common)
        titles = [self._fit(self.guide(game).name, language, _TITLE_WIDTH) for game in games]
        labels = (self.guide(game).best_label for game in games)
        bests = [self._fit(label, language, _STATISTIC_WIDTH) for label in labels if label]
        add("launcher", phrases(_LAUNCHER) + titles + bests, menus)
        add("questions", phrases(f"{_PAGES}questions"), menus)
        for game in games:
            add(f"game/{game}", phrases(game), common)
            index, entries, options = self._guide_table(self.guide(game), language)
            add(f"game/{game}-guide", entries + options, menus, index)
            # The pause menu needs no options. Its guide is the start of the same bytes.
            whole = files[f"game/{game}-guide"]
            files[f"game/{game}/rules"] = whole[: len(whole) - sum(map(len, options))]
        return files
