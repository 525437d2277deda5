"""Runs a `thirtyone` command in this process."""

from thirtyone_net.cli import main


def printed(capsys, *args):
    """Run the command with these arguments, and return what it printed."""
    main([str(arg) for arg in args])
    return capsys.readouterr().out
