"""The wiring file on the unix port, whose parser and errors are not CPython's."""

import pytest

from host_sim.build.folder import write_files
from host_sim.build.ownership import WIRING
from host_sim.check.unix_port import pixels_in
from host_sim.web.site_data import stand_ins
from tests.console.test_wiring_file import MISTAKES, as_saved_on_windows, edited
from tests.real.trees import built
from tests.real.unix_port import play


@pytest.mark.parametrize("mistake", MISTAKES, ids=range(len(MISTAKES)))
def test_micropython_names_a_mistake_in_the_wiring_file_too(boot, tmp_path, mistake):
    old, new, message = mistake
    write_files({**built(), **stand_ins(), WIRING: edited(old, new)}, tmp_path)
    (line,) = play(tmp_path, boot(wait=False), []).splitlines()
    assert line.startswith(f"Tefuda: {WIRING}: {message}")


def test_micropython_reads_a_wiring_file_saved_on_windows(boot, tmp_path):
    shift_jis = as_saved_on_windows() + "# 配線".encode("shift_jis")
    write_files({**built(), **stand_ins(), WIRING: shift_jis}, tmp_path)
    assert pixels_in(play(tmp_path, simulator := boot(), [])) == [simulator.pixels()]
