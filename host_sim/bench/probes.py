"""The probes in on_pico/, which report from inside the firmware, and the lines that import them."""

from pathlib import Path
from types import SimpleNamespace

from host_sim.build.fold import fold

_ON_PICO = Path(__file__).with_name("on_pico")

FILES = [
    _ON_PICO / f"{name}.py"
    for name in ("signals", "heap_probe", "stopwatch", "fast_forward", "baseline")
]
SIGNALS = SimpleNamespace(**fold(FILES[0].read_text(), lambda module: {})[1])

MOUNT = "import load_tefuda\nload_tefuda.mount_firmware()\n"  # the probes import the firmware
BASELINE = "import baseline\n"
HEAP_PROBE = "import heap_probe\n"
STOPWATCH = "import stopwatch\n"
FAST_FORWARD = "import fast_forward\n"


def limit_heap(heap_kb: int) -> str:
    """Return lines for main.py that reserve all of the heap but `heap_kb`."""
    size = f"gc.mem_free() + gc.mem_alloc() - {heap_kb * 1024}"
    return f"import gc\ngc.collect()\nreserved = bytearray({size})\n"
