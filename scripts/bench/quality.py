#!/usr/bin/env python3
"""Measures agreement with the evals of reference games against CPU time, beside Stockfish's.

The measure is the first 300 games dated 2024 or later. Older games have a larger pawn: give them
--since 0 --scale 1.4. Needs python-chess, zstandard and, for --plot, Matplotlib.
"""

import argparse
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import chess.pgn
from agreement import Agreement, bare, compare, read_games
from measure import WARPMATE, run

OURS, PEER = "Warpmate", "Stockfish 15.1"
# Each effort, and the nodes of Stockfish that its time is compared with.
EFFORTS = {"fast": 3000, "bulk": 10_000, "standard": 40_000, "deep": 200_000}
RATES = re.compile(r"([\d,]+) positions/s, ([\d,]+) nodes/s")


@dataclass(frozen=True)
class Point:
    label: str
    nodes: float  # a position
    milliseconds: float  # of CPU time, a position
    agreement: Agreement

    def __str__(self) -> str:
        found = self.agreement
        f1s = (found.inaccuracy, found.mistake, found.blunder, found.mean_f1, found.blunder_ratio)
        cells = [self.label, f"{round(self.nodes, -2):,.0f}", f"{self.milliseconds:.2f}"]
        return " | ".join([*cells, f"{found.error:.2f}", *(f"{f1:.3f}" for f1 in f1s)])


def settings(options: argparse.Namespace) -> dict[str, dict[str, list[object]]]:
    """For each curve, the options of each of its points."""
    ours: dict[str, list[object]] = {
        effort: ["--effort", effort, *(["--net", options.net] if options.net else [])]
        for effort in options.efforts
    }
    curves = {OURS: ours}
    if options.stockfish:
        hash_size = ["--engine-option", "Hash=16"]
        curves[PEER] = {
            f"{nodes:,} nodes": ["--engine", options.stockfish, "--nodes", nodes, *hash_size]
            for nodes in options.nodes or [EFFORTS[effort] for effort in options.efforts]
        }
        if options.verified:
            curves["Warpmate, verified by Stockfish"] = {
                effort: [*words, "--verify-with", options.stockfish, *hash_size]
                for effort, words in ours.items()
                if effort != "deep"
            }
    return curves


def measure(
    label: str, words: list[object], reference: list[chess.pgn.Game], options: argparse.Namespace
) -> Point:
    with tempfile.TemporaryDirectory() as folder:
        games, annotated = Path(folder, "games.pgn"), Path(folder, "annotated.pgn")
        games.write_text("".join(map(bare, reference)))
        job = (options.warpmate, "annotate", games, "-o", annotated, "--device", "cpu")
        done = run(*job, "--threads", options.threads, *words)
        found = compare(reference, read_games(annotated, len(reference)), options.scale)
        if options.keep:
            shutil.copy(annotated, options.keep / f"{label.replace(' ', '-')}.pgn")
    positions, nodes = (int(rate.replace(",", "")) for rate in RATES.findall(done.output)[-1])
    return Point(label, nodes / positions, 1000 * done.cpu_seconds / found.positions, found)


def print_shares(curves: dict[str, list[Point]]) -> None:
    peers = {point.label: point for point in curves.get(PEER, [])}
    for ours in curves[OURS]:
        if theirs := peers.get(f"{EFFORTS[ours.label]:,} nodes"):
            share = ours.milliseconds / theirs.milliseconds
            print(f"{ours.label} takes {share:.2f} of the time of Stockfish at {theirs.label}")


def plot(curves: dict[str, list[Point]], path: Path) -> None:
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "warpmate"})
    figure, axes = plt.subplots(figsize=(7.5, 4.2), layout="constrained")
    for index, (name, points) in enumerate(curves.items()):
        places = [(point.milliseconds, point.agreement.mean_f1) for point in points]
        (line,) = axes.plot(*zip(*places, strict=True), marker="os^"[index], label=name)
        for point, place in zip(points, places, strict=True):
            offset, side = ((6, -10), "left") if index == 1 else ((-5, 5), "right")
            axes.annotate(
                point.label,
                place,
                offset,
                textcoords="offset points",
                ha=side,
                color=line.get_color(),
                size=8,
            )
    axes.set(xscale="log", xlabel="CPU milliseconds a position", ylabel="Mean F1")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(0.12)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="PGN with [%%eval] comments")
    parser.add_argument("--stockfish", type=Path, help="Stockfish 15.1, built for this CPU")
    parser.add_argument("--efforts", nargs="+", choices=EFFORTS, default=list(EFFORTS))
    parser.add_argument("--nodes", type=int, nargs="+", help="Stockfish's; one for each effort")
    parser.add_argument("--verified", action="store_true", help="also run --verify-with")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--since", type=int, default=2024, help="the first year of games")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the evals measured")
    parser.add_argument("--net", help="as for warpmate annotate")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the annotated games")
    parser.add_argument("--plot", type=Path, help="an SVG file to write")
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    reference = read_games(options.reference, options.games, options.since)
    if not reference:
        parser.error(f"no game is dated {options.since} or later; see --since")
    evals = sum(node.eval() is not None for game in reference for node in game.mainline())
    if not evals:
        parser.error("the games have no [%eval] comments")
    print(f"{len(reference)} games, {evals:,} positions\n")
    f1s = "Inaccuracy F1 | Mistake F1 | Blunder F1 | Mean F1 | Blunders against theirs"
    print(f"| Analysis | Nodes | CPU ms | Win% error | {f1s} |\n{'|---' * 9}|")
    curves: dict[str, list[Point]] = {}
    for name, points in settings(options).items():
        for label, words in points.items():
            point = measure(label, words, reference, options)
            curves.setdefault(name, []).append(point)
            print(f"| {name}, {point} |", flush=True)
    print()
    print_shares(curves)
    if options.plot:
        plot(curves, options.plot)


if __name__ == "__main__":
    main()
