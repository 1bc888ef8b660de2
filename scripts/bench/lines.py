#!/usr/bin/env python3
"""What --lines costs, and how often our best move is among Stockfish's first one and three."""

import argparse
import csv
import json
import tempfile
from pathlib import Path

import chess
import chess.engine
from measure import WARPMATE, run

SETTINGS = {"no --lines": (), "--lines 3": ("--lines", 3), "--lines all": ("--lines", "all")}
QUIET = ("--device", "cpu", "--threads", 1, "--quiet")

# The CPU seconds, and the best move of each position.
Result = tuple[float, dict[str, str]]


def annotate(options: argparse.Namespace, folder: Path, *words: object) -> Result:
    moves = folder / "moves.csv"
    job = ("annotate", options.games, "--first", options.first, "--no-pgn", "--moves", moves)
    seconds = run(options.warpmate, *job, *QUIET, *words).cpu_seconds
    with moves.open() as rows:
        return seconds, {row["fen"]: row["best"] for row in csv.DictReader(rows)}


def evaluate(options: argparse.Namespace, fens: list[str], *words: object) -> Result:
    done = run(options.warpmate, "eval", "-", "--jsonl", *QUIET, *words, stdin="\n".join(fens))
    rows = [json.loads(line) for line in done.output.splitlines()]
    return done.cpu_seconds, {row["fen"]: row["best"] for row in rows}


def first_three(options: argparse.Namespace, fens: list[str]) -> dict[str, list[str]]:
    limit = chess.engine.Limit(nodes=options.stockfish_nodes)
    with chess.engine.SimpleEngine.popen_uci(str(options.stockfish)) as engine:
        lines = {fen: engine.analyse(chess.Board(fen), limit, multipv=3, game=fen) for fen in fens}
    return {fen: [line["pv"][0].uci() for line in found] for fen, found in lines.items()}


def show(command: str, results: dict[str, Result], reference: dict[str, list[str]]) -> None:
    alone = next(iter(results.values()))[0]
    for name, (seconds, best) in results.items():
        first, among_three = (
            sum(best[fen] in moves[:count] for fen, moves in reference.items()) / len(reference)
            for count in (1, 3)
        )
        print(f"| `{command}`, {name} | {seconds / alone:.1f} | {first:.1%} | {among_three:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="PGN of standard chess")
    parser.add_argument("--stockfish", type=Path, required=True)
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    parser.add_argument("--first", type=int, default=100, help="games")
    parser.add_argument("--every", type=int, default=3, help="compare one position in so many")
    parser.add_argument("--stockfish-nodes", type=int, default=200_000)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        games = {name: annotate(options, Path(folder), *words) for name, words in SETTINGS.items()}
    searched = next(iter(games.values()))[1]
    fens = [fen for fen in searched if chess.Board(fen).legal_moves.count() > 3][:: options.every]
    positions = {name: evaluate(options, fens, *words) for name, words in SETTINGS.items()}
    reference = first_three(options, fens)
    print(f"{len(fens)} positions with more than three moves\n")
    print("| | CPU time | Stockfish's first | Among its first three |\n|---|---|---|---|")
    show("annotate", games, reference)
    show("eval", positions, reference)


if __name__ == "__main__":
    main()
