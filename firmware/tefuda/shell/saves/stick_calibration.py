"""Loads and saves the calibration of an analogue stick. `hw/stick.py` says what one holds."""

from micropython import const

from tefuda import board
from tefuda.hw import files
from tefuda.hw.keys import DOWN, LEFT, RIGHT, UP
from tefuda.hw.stick import ENDS, OPPOSITE, X_LOW
from tefuda.shell.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.notices import Notices

USUAL_TRAVEL = const(55)  # assumed until it is measured; a stick that goes 35% then works too
LEAST_TRAVEL = const(36)  # with less, a stick that rests a little off centre would count as pushed

_NAME = const("settings+stick")
_FORMAT = const(1)
# It is saved after these pins, so that saves from another kind of board do not bring theirs.
_PINS = (board.DATA, board.STICK_X, board.STICK_Y)

# The bits of the correction that earlier releases kept in the settings
_SWAP = const(1)
_MIRROR_VERTICAL = const(2)
_MIRROR_HORIZONTAL = const(4)


def is_first_start() -> bool:
    """Return whether this console has never saved its settings or a calibration.

    Its first save of each is the copy `.1`. An installer that sets the language writes `.0`.
    """
    return all(files.read(name + ".1", 0) is None for name in ("settings", _NAME))


def load(notices: "Notices", old_correction: int) -> bytes:
    """Return the saved calibration, or else one from the wiring file and `old_correction`."""
    data = Store(_NAME, notices, _FORMAT).load()
    calibration = data[len(_PINS) :]
    if data.startswith(bytes(_PINS)) and _is_possible(calibration):
        return calibration
    return bytes([_key_of(end, old_correction) for end in range(ENDS)] + [USUAL_TRAVEL] * ENDS)


def save(notices: "Notices", calibration: bytes) -> None:
    store = Store(_NAME, notices, _FORMAT)
    store.load()  # to learn which copy to overwrite
    store.save(bytes(_PINS) + calibration)


def _is_possible(calibration: bytes) -> bool:
    return (
        len(calibration) == 2 * ENDS
        and sorted(calibration[:ENDS]) == [UP, DOWN, LEFT, RIGHT]
        and min(calibration[ENDS:]) >= LEAST_TRAVEL
    )


def _key_of(end: int, correction: int) -> int:
    """Return an end's key by the wiring file, with an earlier release's correction applied."""
    invert_x, invert_y = board.STICK_INVERT_X, board.STICK_INVERT_Y
    if correction and _PINS == (14, 27, 26) and invert_y and not invert_x:
        # This is the preset `bitdoglab`, which had both axes the other way in those releases.
        invert_x, invert_y = True, False
    key = end ^ OPPOSITE * (invert_x if end >= X_LOW else invert_y)
    if correction & _SWAP:
        key ^= UP ^ LEFT
    is_mirrored = correction & (_MIRROR_HORIZONTAL if key >= LEFT else _MIRROR_VERTICAL)
    return key ^ OPPOSITE if is_mirrored else key
