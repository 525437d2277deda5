"""`python -m thirtyone_net`, for when the `thirtyone` command is not on the PATH."""

import os
import sys

if __name__ == "__main__":
    # `-m` puts the current folder first, where someone's host.py or signal.py would be imported.
    in_a_clone = __file__ == f"{sys.path[0]}{os.sep}thirtyone_net{os.sep}__main__.py"
    if not (sys.flags.safe_path or in_a_clone):
        sys.path.append(sys.path.pop(0))
    from thirtyone_net.cli import main

    sys.exit(main())
