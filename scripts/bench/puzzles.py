#!/usr/bin/env python3
"""Makes puzzles of both kinds from games, and has Stockfish check every answer and refusal.

Needs python-chess and zstandard.
"""

import argparse
import csv
import io
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.pgn
from agreement import read_games, win_percent
from judge import MATE, Judge
from measure import WARPMATE, run

Row = dict[str, str]

# In Stockfish's centipawns: from here on a move wins, and below there a position is lost.
WINS = 150
LOST = -300
# In points of Win%. A student's move is right if it loses less, and so is no inaccuracy.
INACCURACY = 5
GAMES_A_RUN = 5


def chances(score: int) -> float:
    return 100 if score > MATE / 2 else win_percent(score)


def right_moves(scores: dict[str, int], is_students: bool, continues_mate: bool) -> set[str]:
    best = max(scores.values())
    if continues_mate:
        return {move for move, score in scores.items() if score == best}
    if is_students:
        return {m for m, score in scores.items() if chances(best) - chances(score) < INACCURACY}
    return {move for move, score in scores.items() if score >= WINS}


def faults_of(puzzle: Row, is_students: bool, judge: Judge) -> Iterator[str]:
    board = chess.Board(puzzle["FEN"])
    moves = puzzle["Moves"].split()
    themes = puzzle["Themes"].split()
    mate = next((int(theme[6:]) for theme in themes if theme.startswith("mateIn")), None)
    for turn, (before, move) in enumerate(zip(moves[::2], moves[1::2], strict=True)):
        board.push_uci(before)
        answers = {move, *(puzzle["Alternatives"].split() if turn == 0 else [])}
        is_last_of_mate = turn > 0 and turn + 1 == mate
        if board.legal_moves.count() > 1 and not is_last_of_mate:
            scores = judge.scores(board, answers)
            right = right_moves(scores, is_students, continues_mate=turn > 0 and mate is not None)
            where = f"move {turn + 1}, {board.fen()}, {scores}"
            if answers - right:
                yield f"accepts {' '.join(sorted(answers - right))}: {where}"
            if right - answers:
                yield f"refuses {' '.join(sorted(right - answers))}: {where}"
            if max(scores.values()) < LOST:
                yield f"is lost: {where}"
            if mate and max(scores.values()) != MATE - (mate - turn):
                yield f"is no mate in {mate}: {where}"
        board.push_uci(move)
    if board.is_checkmate() != (mate == len(moves) // 2):
        yield "does not end as its themes say"


def make_puzzles(
    games: list[chess.pgn.Game], is_students: bool, options: argparse.Namespace
) -> list[Row]:
    """The student has White and Black in turn."""
    puzzles: list[Row] = []
    used, seconds = 0, 0.0
    while used < len(games) and len(puzzles) < options.count:
        texts = []
        for number, game in enumerate(games[used : used + GAMES_A_RUN], used):
            names = ("Student", "Opponent") if number % 2 == 0 else ("Opponent", "Student")
            game.headers["White"], game.headers["Black"] = names
            texts.append(f"{game}\n\n")
        words = [*options.annotate.split(), *(("--student", "Student") if is_students else ())]
        command = (options.warpmate, "annotate", "-", "--quiet", "--no-pgn", "--puzzles", "-")
        done = run(*command, *words, stdin="".join(texts))
        puzzles += csv.DictReader(io.StringIO(done.output))
        used, seconds = used + len(texts), seconds + done.cpu_seconds
    print(f"{len(puzzles)} puzzles from {used} games, in {seconds:.0f} CPU seconds", flush=True)
    return puzzles[: options.count]


def report(puzzles: list[Row], is_students: bool, judge: Judge) -> None:
    upheld = 0
    for puzzle in puzzles:
        fault = next(faults_of(puzzle, is_students, judge), None)
        upheld += fault is None
        if fault:
            print(f"  {puzzle['GameUrl']} {puzzle['Moves']} {fault}", flush=True)
    lengths = Counter(len(puzzle["Moves"].split()) // 2 for puzzle in puzzles)
    answers = Counter(len(puzzle["Alternatives"].split()) + 1 for puzzle in puzzles)
    mates = sum("mate" in puzzle["Themes"].split() for puzzle in puzzles)
    print(f"Stockfish upholds {upheld} of {len(puzzles)}, of which {mates} are mates.")
    print(f"By moves: {sorted(lengths.items())}. By answers: {sorted(answers.items())}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--since", type=int, default=0, help="only games of this year or later")
    parser.add_argument(
        "--kinds", nargs="+", choices=("win", "student"), default=["win", "student"]
    )
    parser.add_argument("--count", type=int, default=100, help="puzzles of each kind")
    parser.add_argument(
        "--annotate", default="", help="more options, as in --annotate=--keep-evals"
    )
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="Stockfish's, a search")
    parser.add_argument("--cache", type=Path, help="a file that keeps Stockfish's scores")
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    games = read_games(options.games, 3 * options.count, options.since)
    cache = (
        json.loads(options.cache.read_text()) if options.cache and options.cache.exists() else {}
    )
    with chess.engine.SimpleEngine.popen_uci(options.stockfish) as stockfish:
        judge = Judge(stockfish, options.nodes, cache)
        for kind in options.kinds:
            print(f"{kind}: ", end="", flush=True)
            report(make_puzzles(games, kind == "student", options), kind == "student", judge)
            if options.cache:
                options.cache.write_text(json.dumps(cache))


if __name__ == "__main__":
    main()
