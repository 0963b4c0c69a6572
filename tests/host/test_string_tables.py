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
def test_a_built_in_guide_spells_its_title_with_the_common_glyphs(language, code):
    source = Source(Layout())
    files = tree.data_files(source)
    glyphs, _ = opened(files[f"common.{code}"])
    for game in GAMES:
        own, entries = opened(files[f"games/{game.replace('-', '_')}/guide.{code}"])
        title = map(source.assets.font_of(game).stored, source.assets.guide(game).name[language])
        assert own == [] and [glyphs[glyph] for glyph in entries[1]] == list(title)


def test_a_table_whose_glyphs_would_overfill_the_common_one_keeps_its_own(monkeypatch):
    monkeypatch.setattr("host_sim.build.text.MOST_GLYPHS", 190)
    source = Source(Layout())
    files = tree.data_files(source)
    glyphs, entries = opened(files["games/poker/guide.ja"])
    title = map(source.assets.font.stored, source.assets.guide("poker").name[1])
    assert [glyphs[glyph] for glyph in entries[1]] == list(title)
    assert files["common.ja"][0] <= 190 and files["games/poker/guide.en"][0] == 0


def test_adding_built_in_games_changes_only_their_list(tmp_path):
    root = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")
    for name in ("zed", "high_card"):
        shutil.copytree(paths.PACKAGE.parent / "docs/high_card", root / "tefuda/games" / name)
    listing = root / "tefuda/games/__init__.py"
    listing.write_text(listing.read_text().replace('"uno"', '"zed", "removed", "uno"'))
    sources = source_at(paths.FIRMWARE), source_at(root)
    before, after = (archive.unpack(tree.build(source)[FIRMWARE]) for source in sources)
    assert {path for path in before if before[path] != after[path]} == {"games.list"}
    listed = [line.split(b":")[1].decode() for line in after["games.list"].split()]
    assert listed == ["zed", *GAMES, "high-card"]
