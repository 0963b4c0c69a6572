"""Compiles the text that the build-time modules declared into the files that the firmware reads.

The firmware's string tables share the glyphs of the common one, for as long as those fit in it. An
outside game's have every glyph that they use, so that they do not depend on the firmware's.
"""

from __future__ import annotations

from host_sim.build import fingerprints
from host_sim.build.assets import COMMON, FIRMWARE_TABLES, GUIDE_LEVEL, TABLE_SIZE, AssetCompiler
from host_sim.build.guide import LANGUAGES, OPTIONS, Bilingual, Guide
from host_sim.build.origins import locating_errors
from host_sim.build.typesetting import (
    DIGITS,
    LINE_WIDTH,
    MOST_GLYPHS,
    Font,
    Phrase,
    StringTable,
    blanks,
    glyphs_of,
    used_glyphs,
)
from host_sim.errors import Failure

# Widths, in pixels
_ROW_WIDTH = 114  # a menu row: a label, a gap, and a value between arrows
_AROUND_VALUE = 18  # that gap and those arrows
_EXPLANATION_WIDTH = 120  # in place of the menu's title
_TITLE_WIDTH = 76  # a game's title in the launcher
_STATISTIC_WIDTH = 88  # a label on the statistics page, beside its number
_HEADING_WIDTH = 76  # a chapter's heading, beside its page number

_BEST_LABEL = 2  # a guide's entry, after its index and its title


def firmware_files(assets: AssetCompiler, kit_version: int) -> dict[str, bytes]:
    """Return the firmware's text and its games', by their paths in the `tefuda` package."""
    layout = assets.layout
    assets.run_modules()
    files = {"link.fingerprint": b"%d" % fingerprints.of_firmware(layout)}
    files["games.list"] = b"".join(about(assets, game, kit_version) for game in layout.games)
    for language, code in enumerate(LANGUAGES):
        tables = {
            name: _phrases(assets, name, assets.font, language)
            for _, name in FIRMWARE_TABLES.values()
        }
        for game in layout.games:
            for name, table in _game_tables(assets, game, language).items():
                path = f"games/{layout.folder(game).name}/{name}"
                if len(used_glyphs([*tables.values(), table])) <= MOST_GLYPHS - len(DIGITS):
                    tables[path] = table
                else:
                    files[f"{path}.{code}"] = table.pack(glyphs_of([table]))
        glyphs = glyphs_of([*tables.values()], first=DIGITS)
        for name, table in tables.items():
            files[f"{name}.{code}"] = table.pack(glyphs, is_shared=name != COMMON)
    return files


def game_files(assets: AssetCompiler, game: str) -> dict[str, bytes]:
    """Return an outside game's string tables in each language, by their names in its folder."""
    assets.run_modules(game)
    return {
        f"{name}.{code}": table.pack(glyphs_of([table]))
        for language, code in enumerate(LANGUAGES)
        for name, table in _game_tables(assets, game, language).items()
    }


def _game_tables(assets: AssetCompiler, game: str, language: int) -> dict[str, StringTable]:
    font = assets.font_of(game)
    return {
        "table": _phrases(assets, game, font, language),
        "guide": _guide_table(assets.guide(game), font, language),
    }


def about(assets: AssetCompiler, game: str, kit_version: int) -> bytes:
    """Return the line that describes a game to the menus. `Game` in the firmware reads it."""
    assets.run_modules(game)
    guide, font = assets.guide(game), assets.font_of(game)
    titles = (_fit(guide.name, font, number, _TITLE_WIDTH) for number in range(len(LANGUAGES)))
    columns = (
        kit_version,
        game,
        assets.layout.save_name(game),
        guide.choices().hex(),
        guide.seats().hex(),
        int(guide.has_hints()),
        GUIDE_LEVEL << 8 | _BEST_LABEL if guide.best_label else 0,
        *fingerprints.of_game(assets.layout, guide),
        *(font.strip(title).hex() or "00" for title in titles),
    )
    return ":".join(map(str, columns)).encode() + b"\n"


def _phrases(assets: AssetCompiler, table: str, font: Font, language: int) -> StringTable:
    phrases = assets.string_tables.get(table, [])
    return StringTable(font, [_fit(text, font, language, width) for text, width in phrases])


def _fit(bilingual: Bilingual, font: Font, language: int, width: int) -> str:
    """Return the text in one language, after checking its width and its translation."""
    text, (english, japanese) = bilingual[language], bilingual
    with locating_errors(text):
        has_other_blanks = isinstance(text, Phrase) and blanks(english) != blanks(japanese)
        if bool(english) != bool(japanese) or has_other_blanks:
            raise Failure(f"{japanese!r} does not translate {english!r}")
        if (wide := font.width(text)) > width:
            raise Failure(f"{text!r} is {wide} pixels wide, in a place of {width}")
    return text


def _guide_table(guide: Guide, font: Font, language: int) -> StringTable:
    """Return a guide's string table: its index, title, personal best, chapters and options.

    The index has two bytes for each option and then each chapter. For an option they are its
    label's entry and its count of values; for a chapter, its heading's entry and its count of
    lines.
    """

    def fit(text: Bilingual, width: int) -> str:
        return _fit(text, font, language, width)

    index = bytearray(2 * OPTIONS)
    entries = [fit(guide.name, _ROW_WIDTH)]
    if guide.best_label:
        entries.append(fit(guide.best_label, _STATISTIC_WIDTH))
    for_options = sum(1 + 2 * len(option.values) for option in guide.options)
    for heading, text in guide.chapters:
        entries.append(fit(heading, _HEADING_WIDTH))
        with locating_errors(text[language]):
            lines = font.pages(text[language])
            if not lines:
                raise Failure(f"the chapter {heading[0]!r} lacks a translation")
            if len(entries) + len(lines) + for_options >= TABLE_SIZE:
                raise Failure(f"a guide has room for {TABLE_SIZE - 1} lines, with its options")
            index += bytes([len(entries), len(lines)])
            entries += [fit((line, line), LINE_WIDTH) for line in lines]
    for option in guide.options:
        index[2 * option.index : 2 * option.index + 2] = len(entries) + 1, len(option.values)
        entries.append(fit(option.label, _ROW_WIDTH))
        room = _ROW_WIDTH - _AROUND_VALUE - font.width(entries[-1])
        entries += [fit(value, room) for value in option.values.values()]
        explanations = (option.explanations.get(key, guide.name) for key in option.values)
        entries += [fit(text, _EXPLANATION_WIDTH) for text in explanations]
    return StringTable(font, entries, bytes(index))
