from host_sim.build.folder import write_files
from tests.real.trees import built
from tests.real.unix_port import run
from tests.support import WITH_OPPONENTS


def test_guessing_and_listing_moves_allocate_nothing(tmp_path):
    write_files(built(), tmp_path)
    folders = [game.replace("-", "_") for game in WITH_OPPONENTS]
    counts = dict(map(str.split, run("guess.py", tmp_path, " ".join(folders)).splitlines()))
    assert list(counts) == folders and "0" not in counts.values()
