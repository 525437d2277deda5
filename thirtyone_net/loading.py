"""Large parts of the program are imported through this module as a command starts."""

import gc
import importlib
from types import ModuleType


def load_module(name: str) -> ModuleType:
    """Import a module, and keep the garbage collector away from all that has been loaded."""
    gc.disable()  # Modules last for good, and looking through them for garbage slows the start.
    try:
        return importlib.import_module(name)
    finally:
        gc.freeze()
        gc.enable()
