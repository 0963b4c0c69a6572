"""Runs the firmware's `words.py`, `guide.py` and `art.py`: the other side of `baked.pyi`."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from host_sim import __version__
from host_sim.build import drawings
from host_sim.build.fold import Constants, fold
from host_sim.build.typesetting import LINE_WIDTH, Font, Typecase, blanks, book_file
from host_sim.errors import Failure

BAKED = ("art", "words", "guide")
LANGUAGES = ("en", "ja")
Wording = tuple[str, str]

_COMMON_BOOK, _OWN_BOOK = range(2)
_OPTIONS = 6
_ROW_WIDTH = 114  # of a menu: a label, a gap, and a value between arrows
_AROUND_VALUE = 18
_TAKEN = {"common", "launcher", "menus", "settings", "ui"}  # as names of books and saves
_TITLE_WIDTH = 76  # in the launcher
_HEADING_WIDTH = 76  # of a chapter, beside its page number


@dataclass
class Option:
    name: str
    index: int
    label: Wording
    values: dict[str, Wording]


@dataclass
class Guide:
    """What a game's guide.py declares."""

    name: Wording = ("", "")
    options: list[Option] = field(default_factory=list)
    chapters: list[tuple[Wording, Wording]] = field(default_factory=list)

    def title(self, english: str, japanese: str) -> None:
        self.name = english, japanese
        players = {"classic": ("Classic", "クラシック"), "sharp": ("Sharp", "つよい")}
        self.options.append(Option("opponent", 0, ("Opponent", "あいて"), players))

    def people(self, most: int) -> None:
        counts = {str(count): (str(count), f"{count}にん") for count in range(1, most + 1)}
        counts.update({"1": ("1", "ひとり"), "2": ("2", "ふたり")})
        self.options.append(Option("people", 1, ("People", "あそぶ ひと"), counts))

    def option(self, name: str, label: Wording, values: dict[str, Wording]) -> None:
        index = max(1, *(option.index for option in self.options)) + 1
        if index == _OPTIONS:
            raise Failure(f"{name}: a game has room for four options of its own")
        self.options.append(Option(name, index, label, values))

    def choices(self) -> bytes:
        """How many values each option has."""
        counts = {option.index: len(option.values) for option in self.options}
        return bytes(counts.get(index, 0) for index in range(_OPTIONS))

    def chapter(self, heading: Wording, english: str, japanese: str) -> None:
        self.chapters.append((heading, (english, japanese)))


class _Place:
    def __init__(self, width: int, book: int, phrases: list[tuple[Wording, int]]) -> None:
        self.width, self.book, self.phrases = width, book, phrases

    def __call__(self, english: str, japanese: str) -> int:
        self.phrases.append(((english, japanese), self.width))
        return self.book << 8 | len(self.phrases) - 1

    def series(self, *wordings: Wording) -> int:
        return min(self(*wording) for wording in wordings)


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
    def __init__(self, root: Path, names_in: Callable[[str], Constants]) -> None:
        self.names_in = names_in
        self.package = root / "tefuda"
        self.font = Font(root / "fonts")
        self.books: dict[str, list[tuple[Wording, int]]] = {}
        self.guides: dict[str, Guide] = {}
        self._baked: dict[Path, dict[str, object]] = {}

    def games(self) -> tuple[str, ...]:
        """Each folder with a rules.py: those in `GAMES` first, and then the rest by name."""
        listing = (self.package / "games/__init__.py").read_text(encoding="utf-8")
        order: Any = fold(listing, lambda module: {})[1]["GAMES"]
        folders = (rules.parent.name for rules in self.package.glob("games/*/rules.py"))
        found = sorted(folder.replace("_", "-") for folder in folders)
        for game in _TAKEN.intersection(found):
            raise Failure(f"a game cannot be named {game}, which the console uses")
        return tuple(game for game in dict.fromkeys([*order, *found]) if game in found)

    def guide(self, game: str) -> Guide:
        self.bake(self.package / "games" / game.replace("-", "_") / "guide.py")
        return self.guides[game]

    def bake(self, path: Path) -> dict[str, object]:
        """Run a module, once, and return its constants."""
        if path not in self._baked:
            file = path.relative_to(self.package.parent)
            if not path.is_file():
                raise Failure(f"{file.as_posix()} is missing")
            source, package = path.read_text(encoding="utf-8-sig"), ".".join(file.parent.parts)
            text, names = fold(source, self.names_in, package, file.as_posix())
            importer = _Firmware(self._tools(path)).importer
            names["__builtins__"] = {**vars(builtins), "__import__": importer}
            exec(compile(text, path, "exec"), names)
            self._baked[path] = {name: each for name, each in names.items() if name.isupper()}
        return self._baked[path]

    def _tools(self, path: Path) -> SimpleNamespace:
        folder = path.parent.name.replace("_", "-")
        book, title = (_COMMON_BOOK, "common") if folder == "ui" else (_OWN_BOOK, folder)
        guide = self.guides.setdefault(folder, Guide()) if path.stem == "guide" else Guide()
        return SimpleNamespace(
            Place=lambda width: _Place(width, book, self.books.setdefault(title, [])),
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
        for stem in BAKED:
            for path in sorted(self.package.rglob(f"{stem}.py")):
                self.bake(path)

    def _texts(self, language: int) -> list[str]:
        self._bake_all()
        wordings = [wording for phrases in self.books.values() for wording, _ in phrases]
        for guide in self.guides.values():
            wordings += [guide.name, *(part for chapter in guide.chapters for part in chapter)]
            for option in guide.options:
                wordings += [option.label, *option.values.values()]
        return [wording[language] for wording in wordings]

    def missing_glyphs(self) -> set[str]:
        texts = "".join(self._texts(0) + self._texts(1))
        return self.font.missing(texts)

    def _fit(self, wording: Wording, language: int, width: int) -> str:
        text = wording[language]
        if bool(wording[0]) != bool(wording[1]) or blanks(wording[0]) != blanks(wording[1]):
            raise Failure(f"{wording[1]!r} does not translate {wording[0]!r}")
        if self.font.width(text) > width:
            raise Failure(f"{text!r} is {self.font.width(text)} pixels wide, in a place of {width}")
        return text

    def _guide_book(self, guide: Guide, language: int) -> tuple[bytes, list[str]]:
        """Its index, which is entry 0, and the entries after that."""
        index = bytearray(2 * _OPTIONS)
        entries = [self._fit(guide.name, language, _ROW_WIDTH)]
        for option in guide.options:
            index[2 * option.index : 2 * option.index + 2] = len(entries) + 1, len(option.values)
            entries.append(self._fit(option.label, language, _ROW_WIDTH))
            room = _ROW_WIDTH - _AROUND_VALUE - self.font.width(entries[-1])
            entries += [self._fit(value, language, room) for value in option.values.values()]
        for heading, text in guide.chapters:
            lines = self.font.pages(text[language])
            if not lines:
                raise Failure(f"the chapter {heading[0]!r} lacks a translation")
            index += bytes([len(entries) + 1, len(lines)])
            entries.append(self._fit(heading, language, _HEADING_WIDTH))
            entries += [self._fit((line, line), language, LINE_WIDTH) for line in lines]
        return bytes(index), entries

    def text_files(self) -> dict[str, bytes]:
        """The list of games, and the books of each language, by file name."""
        self._bake_all()
        lines = (f"{game}:{self.guide(game).choices().hex()}\n" for game in self.games())
        files = {"games": "".join(lines).encode()}
        for language, code in enumerate(LANGUAGES):
            files.update({f"{title}.{code}": book for title, book in self._shelf(language).items()})
        return files

    def _shelf(self, language: int) -> dict[str, bytes]:
        """Each book carries only the glyphs that the books open beneath it lack."""
        files: dict[str, bytes] = {}

        def bind(title: str, texts: list[str], beneath: Typecase | None, *index: bytes) -> Typecase:
            typecase = Typecase(texts, beneath)
            entries = [*index, *map(typecase.encode, texts)]
            files[title] = book_file(self.font.file(typecase.own), entries)
            return typecase

        def phrases(title: str) -> list[str]:
            return [self._fit(each, language, width) for each, width in self.books.get(title, [])]

        common = bind("common", phrases("common"), None)
        menus = bind("menus", phrases("menus"), common)
        titles = [self._fit(self.guide(game).name, language, _TITLE_WIDTH) for game in self.games()]
        bind("launcher", titles, menus)
        for game in self.games():
            bind(game, phrases(game), common)
            index, entries = self._guide_book(self.guide(game), language)
            bind(f"{game}-guide", entries, menus, index)
        return files
