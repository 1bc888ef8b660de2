"""How well the evals of annotated games agree with those of a reference, by Lichess's formulas."""

import io
import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess.pgn
import zstandard

DECIDED = 1000  # centipawns


def read_text(path: Path) -> io.StringIO:
    with zstandard.open(path, "rb") if path.suffix == ".zst" else path.open("rb") as file:
        return io.StringIO(file.read().decode(errors="replace"))


def year_of(headers: chess.pgn.Headers) -> int:
    """0 where it is unknown."""
    years = (headers.get(tag, "")[:4] for tag in ("Date", "UTCDate"))
    return next((int(year) for year in years if year.isdigit()), 0)


def read_games(path: Path, count: int, since: int = 0) -> list[chess.pgn.Game]:
    """The first `count` games of the year `since` or later."""
    text = read_text(path)
    games: list[chess.pgn.Game] = []
    while len(games) < count:
        start = text.tell()
        if (headers := chess.pgn.read_headers(text)) is None:
            break
        if year_of(headers) >= since:
            text.seek(start)
            games += filter(None, [chess.pgn.read_game(text)])
    return games


def bare(game: chess.pgn.Game) -> str:
    return game.accept(chess.pgn.StringExporter(comments=False, variations=False)) + "\n\n"


def win_percent(centipawns: float) -> float:
    return 100 / (1 + math.exp(-0.00368208 * max(-DECIDED, min(DECIDED, centipawns))))


def win_percents(game: chess.pgn.Game, scale: float = 1) -> Iterator[float | None]:
    """White's, after each move."""
    for node in game.mainline():
        if (score := node.eval()) is None:
            yield None
        else:
            yield win_percent(scale * score.white().score(mate_score=100 * DECIDED))


@dataclass(frozen=True)
class Agreement:
    positions: int
    error: float  # in Win%
    inaccuracy: float  # F1, of this verdict or a worse one
    mistake: float
    blunder: float
    blunder_ratio: float  # the blunders found, for each of the reference's

    @property
    def mean_f1(self) -> float:
        return (self.inaccuracy + self.mistake + self.blunder) / 3


def compare(
    reference: list[chess.pgn.Game], annotated: list[chess.pgn.Game], scale: float = 1
) -> Agreement:
    """`scale` multiplies the annotated evals, for a reference whose pawn is another size."""
    errors: list[float] = []
    falls: list[tuple[float, float]] = []
    for theirs, ours in zip(reference, annotated, strict=True):
        pairs = list(zip(win_percents(theirs), win_percents(ours, scale), strict=True))
        # An eval that we lack counts as level.
        known = {i: (a, 50 if b is None else b) for i, (a, b) in enumerate(pairs) if a is not None}
        for ply, (true, found) in known.items():
            errors.append(abs(true - found))
            if before := known.get(ply - 1):
                sign = 1 if (ply % 2 == 0) == theirs.turn() else -1
                falls.append((sign * (before[0] - true), sign * (before[1] - found)))

    def f1(threshold: int) -> float:
        both = sum(min(pair) >= threshold for pair in falls)
        return 2 * both / max(1, sum(fall >= threshold for pair in falls for fall in pair))

    real, marked = (sum(pair[side] >= 15 for pair in falls) for side in (0, 1))
    f1s = f1(5), f1(10), f1(15)
    return Agreement(len(errors), statistics.fmean(errors), *f1s, marked / max(1, real))
