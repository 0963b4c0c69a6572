"""`--fault`: injects hardware faults into a simulator. Times are milliseconds after power-on."""

import errno
import re
from bisect import insort

from host_sim.errors import BadInput
from host_sim.hardware.handheld import NEVER
from host_sim.hardware.panel import SH1106, SSD1306, Panel
from host_sim.sim.cable import Cable
from host_sim.sim.keys import key_number
from host_sim.sim.simulator import Simulator

FAULTS = (
    "no-panel[=UNTIL_MS] other-address other-panel bus-error=MS panel-reset=MS nack=MS "
    "stuck-sda=MS crash=MS bounce worn stuck=KEY lost-interrupt=MS stick-reversed "
    "stick-travel=PERCENT stick-rebound=PERCENT flash-full read-only battery=MILLIVOLTS "
    "link-cut=FROM_MS:TO_MS link-noise=PERCENT"
)
_LOOSE_WIRE_MS = 300


def _span(value: str) -> tuple[int, int]:
    """Parse the value of `link-cut`, which is FROM_MS:TO_MS."""
    times = re.fullmatch(r"([0-9]{1,9}):([0-9]{1,9})", value)
    if not times or int(times[1]) > int(times[2]):
        raise BadInput("the fault link-cut needs a time and a later one, as in link-cut=3000:9000")
    return int(times[1]), int(times[2])


def _percentage(name: str, value: str) -> float:
    """Parse the value of a fault that takes a percentage."""
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", value) or float(value) > 100:
        raise BadInput(f"the fault {name} needs a number from 0 to 100, as in {name}=50")
    return float(value)


def inject(simulator: Simulator, fault: str, cable: Cable | None = None) -> None:
    """Apply one fault, written as in FAULTS. The link's faults need `cable`."""
    name, _, value = fault.strip().lower().partition("=")
    handheld = simulator.handheld

    def number() -> int:
        if not (value.isascii() and value.isdigit() and len(value) < 10):
            raise BadInput(f"the fault {name} needs a whole number, as in {name}=3000")
        return int(value)

    match name:
        case "no-panel":
            handheld.disconnections.append((0, number() if value else NEVER))
        case "other-address":
            handheld.address = handheld.wiring["ADDRESS"] ^ 1
        case "other-panel" if lcd := handheld.wiring["LCD"]:
            other = {name: 1 - lcd[name] for name in ("INVERT", "IS_BGR")}
            handheld.panel.lcd = lcd | other
        case "other-panel":
            controller = SSD1306 if handheld.wiring["CONTROLLER"] == SH1106 else SH1106
            handheld.panel = Panel(controller, 2 * controller)
        case "bus-error":
            handheld.disconnections.append((number(), number() + _LOOSE_WIRE_MS))
            insort(handheld.brownouts, number())
        case "panel-reset":
            insort(handheld.brownouts, number())
        case "nack":
            insort(handheld.nacks, number())
        case "stuck-sda":
            insort(handheld.bus_stalls, number())
        case "crash":
            insort(handheld.crashes, number())
        case "bounce":
            simulator.bouncing = True
        case "worn":
            simulator.worn = True
        case "stuck":
            simulator.stuck.add(key_number(value))
            handheld.push(key_number(value), True)
        case "lost-interrupt":
            insort(handheld.lost_interrupts, number())
        case "stick-reversed" if handheld.stick:
            handheld.stick.reverse()
        case "stick-travel" if handheld.stick:
            handheld.stick.travel = round(_percentage(name, value))
        case "stick-rebound" if handheld.stick:
            handheld.stick.rebound = round(_percentage(name, value))
        case "stick-reversed" | "stick-travel" | "stick-rebound":
            raise BadInput(f"the fault {name} needs a --board with a stick, such as bitdoglab")
        case "flash-full" | "read-only":
            simulator.flash.write_errno = errno.ENOSPC if name == "flash-full" else errno.EROFS
        case "battery":
            handheld.usb, handheld.millivolts = False, min(number(), 9900)
        case "link-cut" if cable:
            cable.cuts.append(_span(value))
        case "link-noise" if cable:
            cable.noise = _percentage(name, value) / 100
        case "link-cut" | "link-noise":
            raise BadInput(f"the fault {name} needs --link")
        case _:
            raise BadInput(f"there is no fault {fault!r}; use one of: {FAULTS}")
