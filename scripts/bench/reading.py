#!/usr/bin/env python3
"""Times `validate` on one and two threads, beside other readers of the same plain PGN file."""

import argparse
import shlex
from functools import partial
from pathlib import Path

from measure import WARPMATE, in_turns, run


def seconds_of(*command: object) -> float:
    return run(*command, codes=(0, 1)).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("peers", nargs="*", help="commands, to which the file's name is added")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    # One core for everything, since our writer is a thread of its own.
    one_core = ("taskset", "-c", "0")
    validate = (options.warpmate, "validate", options.games, "--quiet", "--threads")
    contenders = {
        "one core": partial(seconds_of, *one_core, *validate, 1),
        "two threads": partial(seconds_of, *validate, 2),
    }
    for peer in options.peers:
        contenders[peer] = partial(seconds_of, *one_core, *shlex.split(peer), options.games)
    medians = in_turns(contenders, options.rounds)
    for name, seconds in medians.items():
        print(f"{name}: {seconds:.3f} s, {seconds / medians['one core']:.2f} times ours")


if __name__ == "__main__":
    main()
