#!/usr/bin/env python3
"""Compares the CPU search's nodes a second with Stockfish's, and two threads with one.

With --games, it also shows that memory does not grow with the number of games.
"""

import argparse
import re
import tempfile
from functools import partial
from pathlib import Path

from measure import WARPMATE, in_turns, run


def our_speed(warpmate: Path, threads: int, *options: str) -> float:
    job = ("bench", "--device", "cpu", "--nodes", 5000)
    output = run(warpmate, *job, "--threads", threads, *options).output
    return float(re.findall(r"([\d.]+) M nodes/s", output)[0])


def stockfish_speed(stockfish: Path) -> float:
    return int(re.findall(r"Nodes/second *: (\d+)", run(stockfish, "bench").output)[0]) / 1e6


def show_memory(warpmate: Path, games: Path) -> None:
    text = games.read_bytes()
    starts = [match.start() for match in re.finditer(rb"^\[Event ", text, re.MULTILINE)]
    for count in (10_000, 100_000):
        if count >= len(starts):
            raise SystemExit(f"{games} needs more than {count:,} games of uncompressed PGN")
        with tempfile.TemporaryDirectory() as folder:
            part = Path(folder, "games.pgn")
            part.write_bytes(text[: starts[count]])
            # A child's peak starts at its parent's size, so `time` stands between the two.
            job = ("annotate", part, "--device", "cpu", "--nodes", 10, "--quiet", "-o", part)
            kilobytes = int(run("time", "-f", "%M", warpmate, *job).output.split()[-1])
        print(f"{count:,} games: {kilobytes / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stockfish", type=Path, help="Stockfish 15.1, built for this CPU")
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    parser.add_argument("--games", type=Path, help="a PGN file of over 100,000 games")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    ours = partial(our_speed, options.warpmate)
    speeds = in_turns(
        {
            "Stockfish": partial(stockfish_speed, options.stockfish),
            "one thread": partial(ours, 1),
            "one thread, AVX2": partial(ours, 1, "--instruction-set", "AVX2"),
            "two threads": partial(ours, 2),
        },
        options.rounds,
    )
    for name, speed in speeds.items():
        print(f"{name}: {speed:.2f} M nodes/s, {speed / speeds['Stockfish']:.2f} times Stockfish")
    print(f"two threads against one: {speeds['two threads'] / speeds['one thread']:.2f}")
    if options.games:
        show_memory(options.warpmate, options.games)


if __name__ == "__main__":
    main()
