"""Draw a board's wiring as `tefuda boards FILE --svg OUT` does, but to standard output.

python -m tools.wiring my.toml > my.svg
"""

import sys

from host_sim import boards
from host_sim.boards import diagram
from host_sim.errors import BadInput

if __name__ == "__main__":
    try:
        sys.stdout.write(diagram.as_svg(boards.load(*sys.argv[1:2])))
    except BadInput as error:
        sys.exit(str(error))
