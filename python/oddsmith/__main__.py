"""The `oddsmith` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Carries out the command line, and returns its exit status."""
    # The program handles Ctrl-C itself, and saves its work.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["oddsmith", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
