"""Has Stockfish score chosen moves, for the benchmarks that check our claims."""

from dataclasses import dataclass

import chess
import chess.engine

MATE = 100_000  # less the moves to it


@dataclass
class Judge:
    stockfish: chess.engine.SimpleEngine
    nodes: int
    cache: dict[str, tuple[str, int]]

    def best_of(self, board: chess.Board, moves: list[str]) -> tuple[str, int]:
        """From the FEN alone, and with an empty hash table."""
        key = f"{board.fen()}; {' '.join(moves)}; {self.nodes} nodes"
        if key not in self.cache:
            with self.stockfish.analysis(
                board.copy(stack=False),
                chess.engine.Limit(nodes=self.nodes),
                root_moves=[chess.Move.from_uci(move) for move in moves],
                game=key,
            ) as search:
                # Where the nodes run out, the last line may give only a bound.
                bounds = {"lowerbound", "upperbound"}
                *_, line = (info for info in search if "pv" in info and not bounds & info.keys())
            self.cache[key] = line["pv"][0].uci(), line["score"].relative.score(mate_score=MATE)
        return self.cache[key]

    def scores(self, board: chess.Board, answers: set[str]) -> dict[str, int]:
        """Of each answer and of the best other move, by a search each."""
        others = sorted({move.uci() for move in board.legal_moves} - answers)
        choices = [*([move] for move in sorted(answers)), others]
        return dict(self.best_of(board, moves) for moves in choices if moves)
