"""Key scripts that navigate the console's menus, in any game."""

from host_sim.sim import keys
from host_sim.sim.simulator import Simulator

# Each starts and ends at a table that waits for a person. The pause menu offers a hint only on a
# person's turn, so the other rows are counted from its end.
HINT = keys.parse("B down A")
SETTINGS = keys.parse("B up up A B B")
_RULES = keys.parse("B up up up up A right B B")
_ASK_TO_GIVE_UP = keys.parse("B up up up A B B")
PAUSE_MENU = _RULES + _ASK_TO_GIVE_UP + SETTINGS
FINISHED_MENU = keys.parse("B down A right B B") + SETTINGS  # the pause menu, once a match is over

LEAVE = keys.parse("B up A")  # from the table to the launcher, with its pointer on that game


def lift_cover(simulator: Simulator) -> list[keys.KeyPress]:
    """Return the key that shows the next person's hand, if the screen is asking for that."""
    table, covered = simulator.table, simulator.source.constants("tefuda.ui.turns")["COVERED"]
    is_covered = table is simulator.console.ui.screen and table.turns.state == covered
    return keys.parse("up" if is_covered else "")


def to_lobby(simulator: Simulator) -> list[keys.KeyPress]:
    """Return the keys that open link play, from the top row of the start screen being shown."""
    rows = simulator.console.ui.screen.rows
    link_play = simulator.source.constants("tefuda.shell.menus.words")["LINK_PLAY"]
    return keys.parse("up " * (len(rows) - rows.index(link_play)) + "A")
