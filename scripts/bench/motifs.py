#!/usr/bin/env python3
"""Holds our motifs to the themes of Lichess puzzles.

Needs python-chess and zstandard.
"""

import argparse
import csv
import io
from pathlib import Path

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


def table(warpmate: Path, pgn: str, *words: object) -> list[dict[str, str]]:
    output = run(warpmate, "annotate", "-", "--quiet", "--no-pgn", *words, "-", stdin=pgn).output
    return list(csv.DictReader(io.StringIO(output)))


def compare_motifs(warpmate: Path, puzzles: list[dict[str, str]]) -> None:
    """Each puzzle is a game of one move: the error that its solution punishes."""
    pgn = "".join(f'[FEN "{p["FEN"]}"]\n\n{p["Moves"].split()[0]} *\n\n' for p in puzzles)
    motifs = [row["motifs"].split() for row in table(warpmate, pgn, "--moves")]
    themes = [puzzle["Themes"].split() for puzzle in puzzles]
    print("| Motif | Named | Precision | Recall |")
    for motif, theme in THEMES.items():
        hits = [theme in tags for ours, tags in zip(motifs, themes, strict=True) if motif in ours]
        precision = sum(hits) / max(len(hits), 1)
        recall = sum(hits) / max(sum(theme in tags for tags in themes), 1)
        print(f"| `{motif}` | {len(hits):,} | {precision:.1%} | {recall:.1%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--themes", type=Path, required=True, help="puzzles in the CSV format of Lichess"
    )
    parser.add_argument("--skip", type=int, default=0, help="so many of those")
    parser.add_argument("--count", type=int, help="of those; all by default")
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    puzzles = list(csv.DictReader(read_text(options.themes)))
    compare_motifs(options.warpmate, puzzles[options.skip :][: options.count])


if __name__ == "__main__":
    main()
