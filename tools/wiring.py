"""`tefuda boards FILE --svg OUT`, to standard output.

python -m tools.wiring my.toml > my.svg
"""

import sys

from host_sim import board, wiring
from host_sim.errors import BadInput

if __name__ == "__main__":
    try:
        sys.stdout.write(wiring.draw(board.load(*sys.argv[1:2])))
    except BadInput as error:
        sys.exit(str(error))
