#!/usr/bin/env python3
"""Measures agreement with the evals of reference games against CPU time, beside Stockfish's.

Needs python-chess, zstandard and, for --plot, Matplotlib.
"""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path

from agreement import Agreement, bare, compare, read_games
from measure import WARPMATE, run


@dataclass(frozen=True)
class Point:
    label: str
    milliseconds: float  # of CPU time, a position
    agreement: Agreement


def settings(stockfish: Path | None, nodes: list[int]) -> dict[str, dict[str, list[object]]]:
    """For each curve, the options of each of its points."""
    curves: dict[str, dict[str, list[object]]] = {
        "Warpmate": {effort: ["--effort", effort] for effort in ("fast", "standard", "deep")}
    }
    if stockfish:
        engine: list[object] = ["--engine-scale", 140, "--engine-option", "Hash=4"]
        curves["Stockfish 15.1"] = {
            f"{n:,} nodes": ["--engine", stockfish, "--nodes", n, *engine] for n in nodes
        }
        curves["Warpmate, verified by Stockfish"] = {
            effort: ["--effort", effort, "--verify-with", stockfish, *engine]
            for effort in ("fast", "standard")
        }
    return curves


def plot(curves: dict[str, list[Point]], path: Path) -> None:
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "warpmate"})
    figure, axes = plt.subplots(figsize=(7.5, 4.2), layout="constrained")
    for index, (name, points) in enumerate(curves.items()):
        places = [(point.milliseconds, point.agreement.mistake) for point in points]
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
    axes.set(xscale="log", xlabel="CPU milliseconds a position", ylabel="Mistake F1")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(0.12)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="PGN with [%%eval] comments")
    parser.add_argument("--stockfish", type=Path, help="Stockfish 15.1, built for this CPU")
    parser.add_argument("--nodes", type=int, nargs="+", default=[1000, 3000, 10_000, 30_000])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--plot", type=Path, help="an SVG file to write")
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    reference = read_games(options.reference, options.games)
    curves: dict[str, list[Point]] = {}
    print("| Analysis | CPU ms | Win% error | Inaccuracy F1 | Mistake F1 | Blunder F1 |")
    with tempfile.TemporaryDirectory() as folder:
        games, annotated = Path(folder, "games.pgn"), Path(folder, "annotated.pgn")
        games.write_text("".join(map(bare, reference)))
        job = (options.warpmate, "annotate", games, "-o", annotated, "--device", "cpu")
        for name, points in settings(options.stockfish, options.nodes).items():
            for label, words in points.items():
                seconds = run(*job, "--threads", options.threads, *words).cpu_seconds
                found = compare(reference, read_games(annotated, options.games))
                point = Point(label, 1000 * seconds / found.positions, found)
                curves.setdefault(name, []).append(point)
                print(
                    f"| {name}, {label} | {point.milliseconds:.2f} | {found.error:.2f} "
                    f"| {found.inaccuracy:.3f} | {found.mistake:.3f} | {found.blunder:.3f} |",
                    flush=True,
                )
    if options.plot:
        plot(curves, options.plot)


if __name__ == "__main__":
    main()
