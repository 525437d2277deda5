"""`python -m thirtyone_net`, for when the `thirtyone` command is not on the PATH."""

import sys

from thirtyone_net.cli import main

if __name__ == "__main__":
    sys.exit(main())
