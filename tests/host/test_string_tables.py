"""The text files, read as the firmware reads them."""

import shutil
import struct

import pytest

from host_sim import paths
from host_sim.build import archive, tree
from host_sim.build.guide import LANGUAGES
from host_sim.build.layout import Layout
from host_sim.build.ownership import FIRMWARE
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
def test_a_guides_own_glyphs_spell_its_title(language, code):
    source = Source(Layout())
    files = tree.data_files(source)
    for game in GAMES:
        glyphs, entries = opened(files[f"games/{game.replace('-', '_')}/guide.{code}"])
        title = source.assets.font_of(game).file(source.assets.guide(game).name[language])
        assert b"".join(glyphs[glyph] for glyph in entries[1]) == title


def test_adding_built_in_games_changes_only_their_list(tmp_path):
    root = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")
    for name in ("zed", "high_card"):
        shutil.copytree(paths.PACKAGE.parent / "docs/high_card", root / "tefuda/games" / name)
    listing = root / "tefuda/games/__init__.py"
    listing.write_text(listing.read_text().replace('"uno"', '"zed", "removed", "uno"'))
    sources = source_at(paths.FIRMWARE), source_at(root)
    before, after = (archive.unpack(tree.build(source)[FIRMWARE]) for source in sources)
    assert {path for path in before if before[path] != after[path]} == {"tefuda/games.list"}
    listed = [line.split(b":")[1].decode() for line in after["tefuda/games.list"].split()]
    assert listed == ["zed", *GAMES, "high-card"]
