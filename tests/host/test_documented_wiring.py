"""The manual's wiring agrees with the board files, and its breadboard makes the right circuit."""

import itertools
import re
import textwrap

import pytest

from host_sim import boards, paths
from host_sim.boards.diagram import PICO_PINS
from tools import breadboard
from tools.breadboard import GROUND, POWER

ROOT = paths.PACKAGE.parent
BOARD = boards.load()
WIRES = list(breadboard.wires(BOARD))
PICO_HOLES = {breadboard.pico_hole(pin): name for pin, name in enumerate(PICO_PINS, 1)}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def strip(hole):
    """The metal strip under a hole: a rail, or half of a column."""
    return hole.row if hole.row in (GROUND, POWER) else (hole.column, hole.row > "e")


def pico_pins_joined_to(hole):
    strips = {strip(hole)}
    for wire in WIRES * len(WIRES):
        ends = {strip(wire.start), strip(wire.end)}
        strips |= ends if ends & strips else set()
    return [name for pin_hole, name in PICO_HOLES.items() if strip(pin_hole) in strips]


def test_each_leg_reaches_its_own_pin_and_no_other():
    wanted = {key: f"GP{pin}" for key, pin in BOARD.pins.items() if not key.startswith("link")}
    wanted |= {f"{key} GND": "GND" for key in wanted if not key.startswith("display")}
    wanted |= {"display.gnd": "GND", "display.vcc": "3V3"}
    found = {key: pico_pins_joined_to(hole) for key, hole in breadboard.legs().items()}
    assert found == {key: [pin] for key, pin in wanted.items()}


def test_no_hole_is_used_twice():
    holes = [*PICO_HOLES, *breadboard.legs().values(), *(end for w in WIRES for end in w[:2])]
    assert len(holes) == len(set(holes))


def test_the_picture_is_up_to_date():
    assert read("docs/pictures/breadboard.svg") == breadboard.as_svg(BOARD)


def test_the_table_of_wires_agrees_with_the_picture():
    def named(hole):
        return f"{hole.row} rail" if hole.row in (GROUND, POWER) else f"{hole.column}{hole.row}"

    listed, page = [], read("docs/building/README.md")
    for starts, end, pin in re.findall(r"(?m)^\|[^|]+\| (\d+[a-j].*?) \| (.*?) \|(.*)\|$", page):
        listed += [(start, end) for start in starts.split(", ")]
        if pin.strip():
            name, number = pin.strip().split(", pin ")
            hole = breadboard.pico_hole(int(number))
            assert PICO_HOLES[hole] == name
            assert strip(hole) == (int(starts[:-1]), starts[-1] > "e")
    assert sorted(listed) == sorted((named(wire.start), named(wire.end)) for wire in WIRES)


@pytest.mark.parametrize("page", ["README.md", "README.ja.md"])
def test_the_readme_has_the_default_wiring(page):
    buttons = [f"buttons.{name}" for name in "up down left right a b".split()]
    pins = [f"GP{BOARD.pins[key]}" for key in ("display.sda", "display.scl", *buttons, "piezo.pin")]
    assert f"| 3V3 | GND | {' | '.join(pins)} |" in read(page)


def test_the_example_board_files_load(tmp_path):
    examples = re.findall(r"(?s)```toml\n(.*?)```", read("docs/building/wiring.md"))
    for example, uses_spi in zip(examples, (0, 1, 1), strict=True):
        (tmp_path / "my.toml").write_text(textwrap.dedent(example))
        board = boards.load(str(tmp_path / "my.toml"))
        assert (board.wiring["USES_SPI"], board.warnings()) == (uses_spi, [])


def test_each_pair_of_display_pins_that_is_listed_loads(tmp_path):
    page, path = read("docs/building/wiring.md"), tmp_path / "my.toml"
    rows = re.findall(r"(?m)^\| (I2C|SPI)(\d) \| `(\w+)`: (.*) \| `(\w+)`: (.*) \|$", page)
    assert len(rows) == 4
    for bus, number, first_key, firsts, second_key, seconds in rows:
        for pair in itertools.product(re.findall(r"\d+", firsts), re.findall(r"\d+", seconds)):
            free = (pin for pin in range(23) if str(pin) not in pair)
            lines = ["[display]", 'controller = "ssd1306"', f'bus = "{bus}"']
            lines += [f"{first_key} = {pair[0]}", f"{second_key} = {pair[1]}"]
            lines += [f"dc = {next(free)}"] * (bus == "SPI") + ["[buttons]"]
            lines += [f"{name} = {next(free)}" for name in "up down left right a".split()]
            path.write_text("\n".join(lines))
            assert boards.load(str(path)).wiring["BUS"] == int(number)
