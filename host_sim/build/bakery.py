"""Runs the firmware's `words.py`, `guide.py` and `art.py`: the other side of `baked.pyi`."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from types import SimpleNamespace
from typing import Any

from host_sim import __version__
from host_sim.build import drawings, prints
from host_sim.build.fold import Constants, fold
from host_sim.build.guide import LANGUAGES as LANGUAGES
from host_sim.build.guide import OPTIONS, Guide, Wording
from host_sim.build.layout import Layout
from host_sim.build.origins import Origin, blaming
from host_sim.build.typesetting import LINE_WIDTH, Font, Typecase, blanks, book_file
from host_sim.errors import Failure

BAKED = ("art", "words", "guide")

_COMMON_BOOK, _OWN_BOOK = range(2)
_ENTRIES = 256  # of a book
_ROW_WIDTH = 114  # of a menu: a label, a gap, and a value between arrows
_AROUND_VALUE = 18
_TITLE_WIDTH = 76  # in the launcher
_HEADING_WIDTH = 76  # of a chapter, beside its page number


class _Place:
    def __init__(self, width: int, add: Callable[[object, int], int]) -> None:
        self.width, self._add = width, add

    def __call__(self, english: str, japanese: str | None = None) -> int:
        return self._add((english, japanese), self.width)

    def series(self, *wordings: object) -> int:
        return min(self._add(wording, self.width) for wording in wordings)


class _Firmware:
    """What a baked module imports. The constants that it wanted have been folded in."""

    def __init__(self, tools: SimpleNamespace) -> None:
        self.baked, self.__all__ = tools, ()

    def __getattr__(self, name: str) -> _Firmware:
        return self

    def importer(self, name: str, _globals: Any, _locals: Any, wanted: Any, level: int) -> Any:
        if name.partition(".")[0] != "tefuda":
            return __import__(name, fromlist=wanted)
        return self.baked if name == "tefuda.baked" and wanted else self


class Bakery:
    def __init__(self, layout: Layout, names_in: Callable[[str], Constants]) -> None:
        self.layout, self.names_in = layout, names_in
        self.font = Font(layout.root / "fonts")
        self.books: dict[str, list[tuple[Wording, int]]] = {}
        self.guides: dict[str, Guide] = {}
        self._baked: dict[str, dict[str, object]] = {}
        self._text_files: dict[str, bytes] = {}

    def guide(self, game: str) -> Guide:
        file = f"tefuda/games/{game.replace('-', '_')}/guide.py"
        self.bake(file)
        if not self.guides[game].name[0]:
            raise Failure(f'{self.layout.display_path(file)} must name the game, with title("...")')
        return self.guides[game]

    def bake(self, file: str) -> dict[str, object]:
        """Run a module, once, and return its constants."""
        if file not in self._baked:
            path, shown = self.layout.host_path(file), self.layout.display_path(file)
            if not path.is_file():
                raise Failure(f"{shown} is missing")
            package = ".".join(PurePosixPath(file).parent.parts)
            origin = Origin(str(path), shown, self.layout.read(file))
            text, names = fold(origin.source, self.names_in, package, shown)
            importer = _Firmware(self._tools(file, origin)).importer
            names["__builtins__"] = {**vars(builtins), "__import__": importer}
            try:
                exec(compile(text, path, "exec"), names)
            except Exception as error:
                raise origin.failure(error) from error
            self._baked[file] = {name: each for name, each in names.items() if name.isupper()}
        return self._baked[file]

    def _word(self, file: str, origin: Origin, given: object) -> Wording:
        """An outside game may give English alone, which then shows in both languages."""
        pair = given if isinstance(given, (tuple, list)) else (given, None)
        if len(pair) == 2 and pair[1] is None:
            if not self.layout.is_outside(file):
                raise Failure(f"{pair[0]!r} lacks its Japanese, which a built-in game must have")
            pair = pair[0], pair[0]
        if len(pair) != 2 or not all(isinstance(text, str) for text in pair):
            raise Failure('a text is "English" or ("English", "Japanese")')
        return origin.text(pair[0]), origin.text(pair[1])

    def _tools(self, file: str, origin: Origin) -> SimpleNamespace:
        path, word = PurePosixPath(file), partial(self._word, file, origin)
        folder = (self.layout.folder_holding(file) or path.parent).name.replace("_", "-")
        book, title = (_COMMON_BOOK, "common") if folder == "ui" else (_OWN_BOOK, folder)
        guide = Guide(
            folder, word, self.layout.host_path(str(path.with_name("sensible.py"))).is_file()
        )
        if path.stem == "guide":
            self.guides[folder] = guide

        def add(wording: object, width: int) -> int:
            phrases = self.books.setdefault(title, [])
            if len(phrases) == _ENTRIES:
                raise Failure(f"there is room for {_ENTRIES} phrases")
            phrases.append((word(wording), width))
            return book << 8 | len(phrases) - 1

        return SimpleNamespace(
            __name__="tefuda.baked",
            Place=lambda width: _Place(width, add),
            version=lambda: __version__,
            title=guide.title,
            people=guide.people,
            option=guide.option,
            chapter=guide.chapter,
            picture=drawings.picture,
            sheet=drawings.sheet,
            large_sheet=drawings.large_sheet,
            headline=self._headline,
            strip=self.font.strip,
            letters=self._letters,
        )

    def _headline(self, text: str) -> tuple[bytes, int, int, int]:
        return drawings.as_picture(drawings.doubled(self.font.rows(text), smooth=text.isascii()))

    def _letters(self, characters: str, drawing: str) -> None:
        for index, piece in enumerate(drawings.pieces(drawing)):
            self.font.glyphs[characters[index]] = drawings.columns(piece)

    def _bake_all(self) -> None:
        files = self.layout.python_files()
        for stem in BAKED:
            for file in files:
                if file.endswith(f"/{stem}.py"):
                    self.bake(file)

    def _fit(self, wording: Wording, language: int, width: int) -> str:
        text = wording[language]
        with blaming(text):
            if bool(wording[0]) != bool(wording[1]) or blanks(wording[0]) != blanks(wording[1]):
                raise Failure(f"{wording[1]!r} does not translate {wording[0]!r}")
            if (wide := self.font.width(text)) > width:
                raise Failure(f"{text!r} is {wide} pixels wide, in a place of {width}")
        return text

    def _guide_book(self, guide: Guide, language: int) -> tuple[bytes, list[str]]:
        """Its index, which is entry 0, and the entries after that."""
        index = bytearray(2 * OPTIONS)
        entries = [self._fit(guide.name, language, _ROW_WIDTH)]
        for option in guide.options:
            index[2 * option.index : 2 * option.index + 2] = len(entries) + 1, len(option.values)
            entries.append(self._fit(option.label, language, _ROW_WIDTH))
            room = _ROW_WIDTH - _AROUND_VALUE - self.font.width(entries[-1])
            entries += [self._fit(value, language, room) for value in option.values.values()]
        for heading, text in guide.chapters:
            entries.append(self._fit(heading, language, _HEADING_WIDTH))
            with blaming(text[language]):
                lines = self.font.pages(text[language])
                if not lines:
                    raise Failure(f"the chapter {heading[0]!r} lacks a translation")
                if len(entries) + len(lines) >= _ENTRIES:
                    raise Failure(f"a guide has room for {_ENTRIES - 1} lines, with its options")
                index += bytes([len(entries), len(lines)])
                entries += [self._fit((line, line), language, LINE_WIDTH) for line in lines]
        return bytes(index), entries

    def text_files(self) -> dict[str, bytes]:
        """The list of games, and the books of each language, by file name."""
        self._text_files = self._text_files or self._compile_text()
        return self._text_files

    def _compile_text(self) -> dict[str, bytes]:
        self._bake_all()
        lines = (f"{game}:{self.guide(game).choices().hex()}\n" for game in self.layout.games)
        files = {"games": "".join(lines).encode()}
        files["prints"] = prints.listing(self.layout)
        for language, code in enumerate(LANGUAGES):
            files.update({f"{title}.{code}": book for title, book in self._shelf(language).items()})
        return files

    def _shelf(self, language: int) -> dict[str, bytes]:
        """Each book carries only the glyphs that the books open beneath it lack."""
        files: dict[str, bytes] = {}

        def bind(title: str, texts: list[str], beneath: Typecase | None, *index: bytes) -> Typecase:
            with blaming(max(texts, key=len, default="")):
                typecase = Typecase(texts, beneath)
            entries = [*index, *map(typecase.encode, texts)]
            files[title] = book_file(self.font.file(typecase.own), entries)
            return typecase

        def phrases(title: str) -> list[str]:
            return [self._fit(each, language, width) for each, width in self.books.get(title, [])]

        common = bind("common", phrases("common"), None)
        menus = bind("menus", phrases("menus"), common)
        titles = [
            self._fit(self.guide(game).name, language, _TITLE_WIDTH) for game in self.layout.games
        ]
        bind("launcher", titles, menus)
        for game in self.layout.games:
            bind(f"game/{game}", phrases(game), common)
            index, entries = self._guide_book(self.guide(game), language)
            bind(f"game/{game}-guide", entries, menus, index)
        return files
