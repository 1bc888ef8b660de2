#!/usr/bin/env python3
"""Counts the Lichess puzzles whose first move we find, and has Stockfish check our mates.

Needs python-chess and zstandard.
"""

import argparse
import csv
import json
import random
from pathlib import Path
from typing import Any

import chess
import chess.engine
from agreement import read_text
from measure import WARPMATE, run

Row = dict[str, Any]


def search(warpmate: Path, boards: list[chess.Board], nodes: int) -> list[Row]:
    fens = "\n".join(board.fen() for board in boards)
    output = run(warpmate, "eval", "-", "--jsonl", "--quiet", "--nodes", nodes, stdin=fens).output
    return [json.loads(line) for line in output.splitlines()]


def solves(board: chess.Board, move: str, solution: str) -> bool:
    """As on Lichess, any mate will do."""
    after = board.copy()
    after.push_uci(move)
    return move == solution or after.is_checkmate()


def is_confirmed(stockfish: chess.engine.SimpleEngine, row: Row) -> bool:
    """Whether Stockfish finds a mate for the same side that is no slower."""
    for nodes in (10**5, 10**6, 10**7, 10**8):
        info = stockfish.analyse(chess.Board(row["fen"]), chess.engine.Limit(nodes=nodes))
        if 0 < (info["score"].white().mate() or 0) / row["mate"] <= 1:
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path, help="in the CSV format of Lichess")
    parser.add_argument("stockfish", type=Path)
    parser.add_argument("--mates", type=Path, help="an EPD file of more positions with mates")
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--sample", type=int, default=300, help="mates to check from each file")
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    boards, solutions = [], []
    for puzzle in csv.DictReader(read_text(options.puzzles)):
        first, solution, *_ = puzzle["Moves"].split()
        boards.append(chess.Board(puzzle["FEN"]))
        boards[-1].push_uci(first)
        solutions.append(solution)
    results = [search(options.warpmate, boards, options.nodes)]
    solved = sum(map(solves, boards, (row["best"] for row in results[0]), solutions))
    print(f"{solved:,} of {len(boards):,} puzzles: {solved / len(boards):.1%}", flush=True)

    if options.mates:
        boards = [chess.Board(" ".join(line.split()[:4])) for line in read_text(options.mates)]
        results.append(search(options.warpmate, boards, options.nodes))
    with chess.engine.SimpleEngine.popen_uci(str(options.stockfish)) as stockfish:
        for rows in results:
            claims = [row for row in rows if row["mate"]]
            sample = random.Random(1).sample(claims, min(options.sample, len(claims)))
            doubtful = [row["fen"] for row in sample if not is_confirmed(stockfish, row)]
            print(f"{len(claims):,} mates; {len(sample)} checked; not confirmed: {doubtful}")


if __name__ == "__main__":
    main()
