"""Log the folder from which a process imports each of the project's packages.

Python runs this file at start-up when its folder is on PYTHONPATH. Each line of the log is a JSON
list of the process's arguments and one folder. A line is written at once, because the tests kill
some of these processes.
"""

import json
import os
import sys
from importlib.machinery import PathFinder
from pathlib import Path

PACKAGES = ("thirtyone_net", "protocol", "client", "host")


class LoggingFinder:
    """Finds the project's packages just as Python would, and logs where they are."""

    def find_spec(self, name, path=None, target=None):
        if name not in PACKAGES:
            return None
        spec = PathFinder.find_spec(name, path, target)
        folder = Path(spec.origin).parents[1]
        with Path(os.environ["THIRTYONE_TEST_IMPORT_LOG"]).open("a") as log:
            print(json.dumps([sys.argv, str(folder)]), file=log)
        return spec


sys.meta_path.insert(0, LoggingFinder())
