#!/usr/bin/env python3
"""Measures how many error marks a reference's evals bear out, and how many blunders are marked.

Give it the games as `bench/quality.py --keep` leaves them. Needs python-chess and zstandard.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess.engine
import chess.pgn
from agreement import read_games, win_percent, win_percents
from chess.pgn import NAG_BLUNDER, NAG_DUBIOUS_MOVE, NAG_MISTAKE
from judge import Judge

LARGE = {NAG_MISTAKE, NAG_BLUNDER}
ERRORS = {NAG_DUBIOUS_MOVE, *LARGE}


@dataclass(frozen=True)
class Played:
    ours: chess.pgn.ChildNode
    loss: float  # in Win% points, by the reference


def moves_of(theirs: chess.pgn.Game, ours: chess.pgn.Game) -> Iterator[Played]:
    """Those that have a reference eval on both sides."""
    wins = list(win_percents(theirs))
    for ply, node in enumerate(ours.mainline()):
        before, after = wins[ply - 1] if ply > 0 else None, wins[ply]
        if before is not None and after is not None:
            by_white = (ply % 2 == 0) == theirs.turn()
            yield Played(node, before - after if by_white else after - before)


def print_share(what: str, cases: list[bool]) -> None:
    print(f"| {what} | {sum(cases):,} of {len(cases):,} | {sum(cases) / max(1, len(cases)):.1%} |")


def is_advice_worse(node: chess.pgn.ChildNode, judge: Judge) -> bool:
    board = node.parent.board()
    played, advised = (
        win_percent(judge.best_of(board, [line.move.uci()])[1])
        for line in node.parent.variations[:2]
    )
    return played - advised > 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="PGN with [%%eval] comments")
    parser.add_argument("annotated", type=Path, help="the same games, with our notes alone")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--since", type=int, default=2024, help="the first year of games")
    parser.add_argument("--stockfish", type=Path, help="checks the better moves of a sample")
    parser.add_argument("--sample", type=int, default=100, help="of marks")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="Stockfish's, for each move")
    options = parser.parse_args()

    reference = read_games(options.reference, options.games, options.since)
    pairs = zip(reference, read_games(options.annotated, len(reference)), strict=True)
    moves = [move for pair in pairs for move in moves_of(*pair)]
    large = [move.loss >= 5 for move in moves if move.ours.nags & LARGE]
    small = [move.loss >= 2.5 for move in moves if NAG_DUBIOUS_MOVE in move.ours.nags]
    found = [bool(move.ours.nags & ERRORS) for move in moves if move.loss >= 15]
    print_share("? and ?? that lose 5 points or more", large)
    print_share("?! that lose 2.5 or more", small)
    print_share("The reference's blunders that have an error mark", found)
    if not options.stockfish:
        return
    marked = [move.ours for move in moves if move.ours.nags & ERRORS]
    sample = random.Random(0).sample(marked, min(options.sample, len(marked)))
    with chess.engine.SimpleEngine.popen_uci(str(options.stockfish)) as stockfish:
        judge = Judge(stockfish, options.nodes, {})
        worse = [is_advice_worse(node, judge) for node in sample]
    print_share("Better moves that Stockfish finds over 2 points worse", worse)


if __name__ == "__main__":
    main()
