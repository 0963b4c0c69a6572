"""`python -m host_sim`, which is the same as the `tefuda` command."""

import sys

from host_sim.cli import main

if __name__ == "__main__":
    sys.exit(main())
