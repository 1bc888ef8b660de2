#!/usr/bin/env python3
"""Holds our motifs to the themes of Lichess puzzles, and has Stockfish check puzzles of ours.

Needs python-chess and zstandard.
"""

import argparse
import csv
import io
import random
from pathlib import Path

import chess
import chess.engine
from agreement import read_text
from measure import WARPMATE, run

THEMES = {
    "mate": "mate",
    "back_rank_mate": "backRankMate",
    "hanging_piece": "hangingPiece",
    "fork": "fork",
    "pin": "pin",
    "skewer": "skewer",
    "discovered_attack": "discoveredAttack",
    "promotion": "promotion",
    "trapped_piece": "trappedPiece",
}
# In Stockfish's centipawns.
WINS = 150


def table(warpmate: Path, pgn: str, *words: object) -> list[dict[str, str]]:
    output = run(warpmate, "annotate", "-", "--quiet", "--no-pgn", *words, "-", stdin=pgn).output
    return list(csv.DictReader(io.StringIO(output)))


def compare_motifs(warpmate: Path, puzzles: list[dict[str, str]]) -> None:
    """Each puzzle is a game of one move: the error that its solution punishes."""
    pgn = "".join(f'[FEN "{p["FEN"]}"]\n\n{p["Moves"].split()[0]} *\n\n' for p in puzzles)
    motifs = [row["motif"] for row in table(warpmate, pgn, "--moves")]
    themes = [puzzle["Themes"].split() for puzzle in puzzles]
    print("| Motif | Named | Precision | Recall |")
    for motif, theme in THEMES.items():
        kinds = (motif, "back_rank_mate") if motif == "mate" else (motif,)
        hits = [theme in tags for ours, tags in zip(motifs, themes, strict=True) if ours in kinds]
        precision = sum(hits) / max(len(hits), 1)
        recall = sum(hits) / max(sum(theme in tags for tags in themes), 1)
        print(f"| `{motif}` | {len(hits):,} | {precision:.1%} | {recall:.1%} |", flush=True)


def is_sound(stockfish: chess.engine.SimpleEngine, puzzle: dict[str, str], nodes: int) -> bool:
    """Each of the solver's moves is best and wins, and no other does. Any mate will do."""
    board = chess.Board(puzzle["FEN"])
    for ply, move in enumerate(map(chess.Move.from_uci, puzzle["Moves"].split())):
        before = board.copy()
        board.push(move)
        if ply % 2 == 0 or board.is_checkmate():
            continue
        best, *others = stockfish.analyse(before, chess.engine.Limit(nodes=nodes), multipv=2)
        first, *rest = (i["score"].relative.score(mate_score=10_000) for i in (best, *others))
        if best["pv"][0] != move or first < WINS or any(s >= max(WINS, first / 2) for s in rest):
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--themes", type=Path, help="puzzles in the CSV format of Lichess")
    parser.add_argument("--skip", type=int, default=0, help="so many of those")
    parser.add_argument("--count", type=int, help="of those; all by default")
    parser.add_argument("--ours", type=Path, help="what `annotate --puzzles` wrote")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--sample", type=int, default=200, help="of ours")
    parser.add_argument("--nodes", type=int, default=300_000, help="Stockfish's, a move")
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    if options.themes:
        puzzles = list(csv.DictReader(read_text(options.themes)))
        compare_motifs(options.warpmate, puzzles[options.skip :][: options.count])
    if options.ours:
        ours = list(csv.DictReader(read_text(options.ours)))
        sample = random.Random(1).sample(ours, min(options.sample, len(ours)))
        with chess.engine.SimpleEngine.popen_uci(options.stockfish) as stockfish:
            sound = sum(is_sound(stockfish, puzzle, options.nodes) for puzzle in sample)
        print(f"{len(ours):,} puzzles; {sound} of {len(sample)} are sound")


if __name__ == "__main__":
    main()
