#!/usr/bin/env python3
"""Counts the errors that get a reason, and has Stockfish check the claims of material or mate.

With --read it prints some comments beside Stockfish's lines instead, for someone to judge.
It reads what `annotate --strip` wrote as PGN and as `--moves`. Needs python-chess.
"""

import argparse
import csv
import random
import re
import shelve
from collections.abc import Iterator, MutableMapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine
import chess.pgn

VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9}
WORTH = {**VALUES, "piece": 3, "exchange": 2, "material": 1}
SAN = r"(?:O-O(?:-O)?|[NBRQK][a-h1-8]?x?[a-h][1-8]|(?:[a-h]x)?[a-h][1-8](?:=[NBRQ])?)[+#]?"
# A square after one of these words is a place, and no pawn move.
MOVE = re.compile(rf"(?<!on )(?<!guards )\b{SAN}")
MAN = r"(?:the|a|two|three) (?:pawn|piece|knight|bishop|rook|queen|exchange)s?"
MEN = rf"{MAN}(?: and {MAN})?"
GAIN = re.compile(
    rf"(?:Loses|winning|win) (?P<won>material|{MEN})(?: for (?P<lost>{MEN}))?"
    rf"|Leaves (?P<hung>{MAN}) hanging|(?P<promotion>pawn promote|promote a pawn)"
)
MATE = re.compile(r"mate in (\d+)")
# A pawn that promotes may cost a piece in place of becoming a queen.
PROMOTION = 2
HORIZON = 16


@dataclass(frozen=True)
class Note:
    before: chess.Board
    move: chess.Move
    mark: str
    best: chess.Move
    reason: str


@dataclass(frozen=True)
class Claim:
    """Either a mate in so many moves or a gain of so many pawns, by the side to move."""

    note: Note
    board: chess.Board
    move: chess.Move | None
    mate: int
    pawns: int


def read_notes(pgn: Path, moves: Path) -> Iterator[Note]:
    with pgn.open() as games, moves.open() as table:
        rows = csv.DictReader(table)
        while game := chess.pgn.read_game(games):
            board = game.board()
            for node, row in zip(game.mainline(), rows, strict=False):
                if row["mark"] not in ("", "book"):
                    words = " ".join(re.sub(r"\[%[^]]*]", "", " ".join(node.comments)).split())
                    reason = re.sub(r"^[\w ]+\. ?| ?\S+ was best\.$", "", words)
                    best = board.parse_uci(row["best"])
                    yield Note(board.copy(), node.move, row["mark"], best, reason)
                board.push(node.move)


def worth(men: str | None) -> int:
    counts = {"two": 2, "three": 3}
    kinds = [kind.split() for kind in men.split(" and ")] if men else []
    return sum(counts.get(kind[0], 1) * WORTH[kind[-1].removesuffix("s")] for kind in kinds)


def claims_of(note: Note) -> Iterator[Claim]:
    for sentence in note.reason.split(". "):
        mate, gain = MATE.search(sentence), GAIN.search(sentence)
        if not mate and not gain:
            continue
        board = note.before.copy()
        move: chess.Move | None = note.best
        if not sentence.startswith("Misses"):
            board.push(note.move)
            named = MOVE.search(sentence)
            move = board.parse_san(named[0]) if named else None
        if mate:
            yield Claim(note, board, move, int(mate[1]), 0)
        elif gain:
            pawns = worth(gain["won"] or gain["hung"]) - worth(gain["lost"])
            yield Claim(note, board, move, 0, PROMOTION if gain["promotion"] else pawns)


def lead(board: chess.Board, color: chess.Color) -> int:
    return sum(
        VALUES.get(chess.piece_name(piece.piece_type), 0) * (1 if piece.color == color else -1)
        for piece in board.piece_map().values()
    )


def bears_out(claim: Claim, line: chess.engine.InfoDict) -> bool:
    """A mate must be no longer. Material must be won, and still be held a move or two later.

    Of a piece or more, one pawn may go back. A mate is worth any material.
    """
    mate = line["score"].relative.mate() or 0
    if claim.mate or mate > 0:
        return 0 < mate <= (claim.mate or mate)
    board, player = claim.board.copy(), claim.board.turn
    gains = []
    for move in line["pv"][:HORIZON]:
        board.push(move)
        if board.turn == player:
            gains.append(lead(board, player) - lead(claim.note.before, player))
    least = claim.pawns - (claim.pawns >= VALUES["knight"])
    return any(
        gain >= least and max(gains[i + 1 : i + 3], default=gain) >= least
        for i, gain in enumerate(gains)
    )


@dataclass
class Judge:
    engine: chess.engine.SimpleEngine
    nodes: int
    lines: MutableMapping[str, chess.engine.InfoDict]

    def line(self, board: chess.Board, move: chess.Move | None = None) -> chess.engine.InfoDict:
        key = f"{board.fen()} {move} {self.nodes}"
        if key not in self.lines:
            limit = chess.engine.Limit(nodes=self.nodes)
            only = [move] if move else None
            with self.engine.analysis(board, limit, root_moves=only, game=key) as search:
                # The line of an unfinished iteration is cut short.
                whole = [
                    info
                    for info in search
                    if "pv" in info and "lowerbound" not in info and "upperbound" not in info
                ]
            self.lines[key] = whole[-1]
        return self.lines[key]


def print_coverage(notes: list[Note]) -> None:
    print("| Mark | Moves | With a reason | Of material or mate |")
    for mark in ("blunder", "mistake", "inaccuracy"):
        marked = [note for note in notes if note.mark == mark]
        named = [note for note in marked if note.reason]
        claiming = sum(any(claims_of(note)) for note in named)
        count = max(len(marked), 1)
        print(f"| {mark} | {len(marked):,} | {len(named) / count:.1%} | {claiming / count:.1%} |")


def check_claims(claims: list[Claim], judge: Judge) -> None:
    in_own_line = after_our_move = 0
    for claim in claims:
        line = judge.line(claim.board)
        if bears_out(claim, line):
            in_own_line += 1
            continue
        if claim.move not in (None, line["pv"][0]):
            line = judge.line(claim.board, claim.move)
        if bears_out(claim, line):
            after_our_move += 1
        else:
            note = claim.note
            print(f"{note.before.fen()} {note.before.san(note.move)}: {note.reason}")
            print(f"  {line['score'].relative} {claim.board.variation_san(line['pv'][:HORIZON])}")
    total = in_own_line + after_our_move
    print(f"Stockfish bears out {total} of {len(claims)} claims ({total / len(claims):.1%}):")
    print(f"{in_own_line} in its own line, and {after_our_move} more after the move that we name.")


def print_beside_lines(note: Note, judge: Judge) -> None:
    """Stockfish's best line, and its lines for the two moves, with scores for the player."""
    board = note.before
    print(f"{board.fen()} {board.san(note.move)} ({note.mark})")
    print(f"  {note.reason} {board.san(note.best)} was best.")
    own = judge.line(board)
    others = dict.fromkeys(move for move in (note.best, note.move) if move != own["pv"][0])
    for line in (own, *(judge.line(board, move) for move in others)):
        print(f"  {line['score'].relative} {board.variation_san(line['pv'][:HORIZON])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path)
    parser.add_argument("moves", type=Path)
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--sample", type=int, default=200, help="claims to check")
    parser.add_argument("--read", type=int, default=0, help="comments on errors to print")
    parser.add_argument("--nodes", type=int, default=500_000, help="Stockfish's, a claim")
    parser.add_argument("--cache", help="a file that keeps Stockfish's lines between runs")
    options = parser.parse_args()

    notes = list(read_notes(options.pgn, options.moves))
    print_coverage(notes)
    errors = [note for note in notes if note.mark not in ("good", "brilliant")]
    # By position, so that a change to some reasons leaves the rest of the sample as it was.
    errors.sort(key=lambda note: random.Random(note.before.fen()).random())
    claims = [claim for note in errors for claim in claims_of(note)][: options.sample]
    if not claims and not options.read:
        return
    with ExitStack() as stack:
        engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(options.stockfish))
        lines = stack.enter_context(shelve.open(options.cache)) if options.cache else {}
        judge = Judge(engine, options.nodes, lines)
        for note in errors[: options.read]:
            print_beside_lines(note, judge)
        if not options.read:
            check_claims(claims, judge)


if __name__ == "__main__":
    main()
