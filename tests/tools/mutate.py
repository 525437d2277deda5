"""Shows that each check in the audit is needed: `python -m tests.tools.mutate`.

It removes one check at a time from a temporary copy of the project, and expects a test to fail.
Then it takes out each guard of a seat, and expects the search to find the hole by itself. With the
argument `guards` it does only that.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = ("protocol", "host", "client", "thirtyone_net", "tests")
# The likeliest to fail come first, as a run stops at its first failure.
TESTS = [f"tests/protocol/fair/test_{name}.py" for name in ("cheating_hosts", "verdicts", "damage")]
CHECK = re.compile(
    r"raise (Falsehood|Tampering)\(|(yield )?[\w.]+\.(_?doubt|condemn|findings\.append)\("
)
SEARCH = ["tests/client/session/test_search.py"]
GUARDS = {
    "a game is accepted once": (
        "client/session/seat.py",
        "return any(accepted.startswith(",
        "return 0 and any(accepted.startswith(",
    ),
    "a dropped game is followed by a question": (
        "client/session/seat.py",
        '"asked" if doubt or rules_came_late',
        '"asked" if rules_came_late',
    ),
    "a turn has four seconds": ("protocol/wire/limits.py", "OWN_TIME = 4.0", "OWN_TIME = 0.0"),
    "a late change of rules is asked about": (
        "client/session/seat.py",
        '"asked" if doubt or rules_came_late',
        '"asked" if doubt',
    ),
    "a seat that is marked as a bot is asked about": (
        "client/session/seat.py",
        " or odd_seat is not None",
        "",
    ),
    "the status must agree": ("client/session/duties.py", "and describes(status, record)", ""),
    "a position gets one move": (
        "client/session/turn.py",
        "            return self._signed_move",
        "            return None",
    ),
}


def checks_in(source):
    statements = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Raise | ast.Expr))
    return sorted((n for n in statements if CHECK.match(ast.unparse(n))), key=lambda n: n.lineno)


def without(check, source):
    lines = source.splitlines()
    lines[check.lineno - 1 : check.end_lineno] = [" " * check.col_offset + "pass"]
    return "\n".join(lines)


def first_failure(copy, tests=TESTS):
    # With -m the copy is imported, not the installed project. With -B no stale bytecode is.
    command = [sys.executable, "-B", "-m", "pytest", "-xq", "--tb=no", *tests]
    env = os.environ | {
        "THIRTYONE_EVENINGS": "2000",
        "THIRTYONE_NO_SHRINKING": "1",
        "COLUMNS": "250",
    }
    run = subprocess.run(command, cwd=copy, env=env, capture_output=True, text=True, check=False)
    if run.returncode == 0:
        return None
    if failed := re.search(r"^FAILED \S+?::(.*)$", run.stdout, re.MULTILINE):
        return failed[1]
    sys.exit(f"The tests could not be run:\n{run.stdout}{run.stderr}")


def count_survivors(copy):
    survivors = 0
    for path in sorted(copy.glob("protocol/fair/*.py")):
        source = path.read_text(encoding="utf-8")
        for check in checks_in(source):
            path.write_text(without(check, source), encoding="utf-8")
            failure = first_failure(copy)
            survivors += failure is None
            print(f"{path.name}:{check.lineno}  {failure or 'SURVIVED'}", flush=True)
        path.write_text(source, encoding="utf-8")
    return survivors


def count_holes_missed(copy):
    missed = 0
    for guard, (name, sound, holed) in GUARDS.items():
        source = (path := copy / name).read_text(encoding="utf-8")
        if sound not in source:
            sys.exit(f"{name} no longer has: {sound}")
        path.write_text(source.replace(sound, holed), encoding="utf-8")
        error = (first_failure(copy, SEARCH) or "").partition(" - ")[2]
        # A crash shows only that the code changed, not that an invariant sees the hole.
        found = error.startswith("AssertionError")
        missed += not found
        print(f"{guard}: {error if found else f'SURVIVED {error}'}", flush=True)
        path.write_text(source, encoding="utf-8")
    return missed


def main():
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        shutil.copy(ROOT / "pyproject.toml", copy)
        for folder in FOLDERS:
            shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.pyc"))
        if failure := first_failure(copy):
            sys.exit(f"{failure} fails with no check removed.")
        survivors = 0 if sys.argv[1:] == ["guards"] else count_survivors(copy)
        survivors += count_holes_missed(copy)
    print(f"Checks that no test needs: {survivors}")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
