#!/usr/bin/env python3
"""Times perft beside other programs, in turns, and checks that all give the known count."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import WARPMATE, in_turns, run

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


@dataclass(frozen=True)
class Case:
    name: str
    fen: str
    depth: int
    megabytes: int
    count: int


CPU_CASES = (
    Case("start", START, 7, 0, 3195901860),
    Case("Kiwipete", KIWIPETE, 6, 0, 8031647685),
    Case("start", START, 8, 1024, 84998978956),
)
GPU_CASES = (
    Case("start", START, 9, 0, 2439530234167),
    Case("Kiwipete", KIWIPETE, 7, 0, 374190009323),
    Case("start", START, 11, 65536, 2097651003696806),
)
Contenders = dict[str, Callable[[], float]]


def seconds(case: Case, *command: object, stdin: str = "") -> float:
    done = run(*command, stdin=stdin)
    if str(case.count) not in done.output:
        raise SystemExit(f"{command[0]} did not count {case.count}:\n{done.output[-2000:]}")
    return done.seconds


def ours(warpmate: Path, case: Case, *options: object) -> Callable[[], float]:
    job = ("perft", "--fen", case.fen, "--depth", case.depth, "--hash", case.megabytes)
    return partial(seconds, case, warpmate, *job, *options)


def on_cpu(options: argparse.Namespace, case: Case) -> Contenders:
    cpu = partial(ours, options.warpmate, case, "--device", "cpu", "--threads")
    contenders = {
        "one thread": cpu(1),
        "one thread, AVX2": cpu(1, "--instruction-set", "AVX2"),
        "two threads": cpu(2),
    }
    if options.mperft:
        job = ("-f", case.fen, "-d", case.depth, "-h", case.megabytes, "-b")
        contenders["MPerft"] = partial(seconds, case, options.mperft, *job)
    if options.stockfish and case.megabytes == 0:
        talk = f"position fen {case.fen}\ngo perft {case.depth}\nucinewgame\nquit\n"
        contenders["Stockfish"] = partial(seconds, case, options.stockfish, stdin=talk)
    return contenders


def on_gpu(options: argparse.Namespace, case: Case) -> Contenders:
    contenders = {"cuda": ours(options.warpmate, case, "--device", "cuda:0")}
    if options.perft_gpu:
        tables = ("-htt", 16384) if case.megabytes else ("-nott",)
        job = (case.fen, case.depth, *tables)
        contenders["perft_gpu"] = partial(seconds, case, options.perft_gpu, *job)
    return contenders


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    parser.add_argument("--stockfish", type=Path)
    parser.add_argument("--mperft", type=Path, help="MPerft 2.0")
    parser.add_argument("--gpu", action="store_true", help="time the GPU instead of the CPU")
    parser.add_argument("--perft-gpu", type=Path, help="ankan-ban/perft_gpu_2026")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    for case in GPU_CASES if options.gpu else CPU_CASES:
        print(f"{case.name}, depth {case.depth}, --hash {case.megabytes}")
        times = in_turns((on_gpu if options.gpu else on_cpu)(options, case), options.rounds)
        first = next(iter(times.values()))
        for name, time in times.items():
            print(f"  {name}: {time:.2f} s, {time / first:.2f} times the first", flush=True)


if __name__ == "__main__":
    main()
