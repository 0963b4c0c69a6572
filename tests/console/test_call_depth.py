"""The menus and the crash screen. `tefuda check` counts each game's calls."""

from host_sim.check.depth import MAX_DEPTH, DepthTracer
from host_sim.gamekit import tours
from host_sim.sim import keys
from tests.support import press


def test_calls_nest_at_most_20_deep(boot):
    console = boot("uno", wait=False, opponent="sharp")
    tracer = DepthTracer(console)
    with tracer:
        console.settle()
        press(console, "B up A")
        console.handheld.crashes = [0]
        press(console, keys.parse("down A") + tours.every_screen())
    assert len(console.system.errors) == 1
    assert 10 < len(tracer.deepest) <= MAX_DEPTH, tracer.deepest
