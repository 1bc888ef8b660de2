"""The `warpmate` command."""

import os
import signal
import sys

from warpmate import _native


def main() -> None:
    # Python changes these two when it starts.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(_native.run_command([b"warpmate", *map(os.fsencode, sys.argv[1:])]))


if __name__ == "__main__":
    main()
