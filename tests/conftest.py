import gc
import os

import pytest
from hypothesis import settings

from host_sim import boards, cli
from host_sim.gamekit import registry
from host_sim.sim import faults, presets
from host_sim.sim.simulator import Simulator

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # the build's syntax trees make frequent collections slow


def pytest_xdist_auto_num_workers():
    """Use one process more than there are cores, since the website's tests wait a great deal."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture
def boot():
    """Switch a simulated console on, and wait until it wants a press."""
    consoles = []

    def start(
        game=None,
        seed=1,
        wiring=boards.DEFAULT,
        flash=None,
        fault="",
        wait=True,
        first_start=False,
        **options,
    ):
        source = registry.current().source(boards.load(str(wiring)))
        console = Simulator(source, flash, seed, first_start)
        consoles.append(console)
        console.handheld.panel.strict = True
        presets.preset(console, {name: str(value) for name, value in options.items()}, game)
        for each in fault.split():
            faults.inject(console, each)
        if wait:
            console.settle()
        return console

    yield start
    for console in consoles:
        console.__exit__()


@pytest.fixture
def wired(boot, tmp_path):
    """The same, given the text of a board file."""

    def start(text, *arguments, **options):
        (tmp_path / "board.toml").write_text(text)
        return boot(*arguments, wiring=tmp_path / "board.toml", **options)

    return start


@pytest.fixture
def tefuda(capsys):
    """Run the command; returns its exit status, output and errors."""

    def run(*arguments):
        status = cli.main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def refused(tefuda):
    """Run a command that must be turned down as bad input; returns its one line."""

    def run(*arguments):
        status, output, errors = tefuda(*arguments)
        assert (status, output, errors.count("\n")) == (2, "", 1), errors
        return errors

    return run
