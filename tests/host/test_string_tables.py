"""The text files, read as the firmware reads them."""

import shutil
import struct

import pytest

from host_sim import paths
from host_sim.build import tree
from host_sim.build.guide import LANGUAGES
from host_sim.build.layout import Layout
from host_sim.build.source import Source
from tests.support import GAMES, source_at


def opened(file):
    """A string table's glyphs and entries."""
    end = 1 + 8 * file[0]
    table = file[end:]
    offsets = struct.unpack_from(f"<{struct.unpack_from('<H', table)[0] // 2}H", table)
    glyphs = [file[at : at + 8] for at in range(1, end, 8)]
    return glyphs, [table[start:stop] for start, stop in zip(offsets, offsets[1:])]


@pytest.mark.parametrize(("language", "code"), list(enumerate(LANGUAGES)))
def test_the_glyphs_of_the_open_tables_spell_each_title(language, code):
    assets = Source(Layout()).assets
    files = assets.text_files()

    first_title = Source(Layout()).constants("tefuda.shell.menus.words")["TITLES"] & 0xFF

    def spelt(title, entry):
        font = [
            g for each in ("common", "menus", title) for g in opened(files[f"{each}.{code}"])[0]
        ]
        return b"".join(font[glyph] for glyph in opened(files[f"{title}.{code}"])[1][entry])

    for place, game in enumerate(GAMES):
        title = assets.font.file(assets.guide(game).name[language])
        assert spelt("launcher", first_title + place) == spelt(f"game/{game}-guide", 1) == title


def test_adding_games_changes_only_the_launchers_lists(tmp_path):
    root = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")
    for name in ("zed", "high_card"):
        shutil.copytree(paths.PACKAGE.parent / "docs/high_card", root / "tefuda/games" / name)
    listing = root / "tefuda/games/__init__.py"
    listing.write_text(listing.read_text().replace('"uno"', '"zed", "removed", "uno"'))
    sources = source_at(paths.FIRMWARE), source_at(root)
    before, after = (tree.build(source) for source in sources)
    changed = {path for path in before if before[path] != after[path]}
    assert changed == {"tefuda/sizes", "tefuda/strings"}
    before, after = (source.assets.text_files() for source in sources)
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"games", "fingerprints", "launcher.en", "launcher.ja", "glyphs"}
    listed = [line.split(b":")[0].decode() for line in after["games"].split()]
    assert listed == ["zed", *GAMES, "high-card"]
