"""The opening tree by python-chess, to which the tests of `book` hold ours."""

import io
import itertools
import json
import statistics
from collections import Counter, defaultdict
from functools import lru_cache

import chess.pgn
import chess.polyglot
import pytest


@lru_cache(maxsize=1)
def read_tree(pgn, plies):
    """The games' tags by position and move, and each position's boards by their Polyglot keys."""
    tags, boards = defaultdict(list), defaultdict(dict)
    file = io.StringIO(pgn)
    for game in iter(lambda: chess.pgn.read_game(file), None):
        board, played = game.board(), set()
        for move in itertools.islice(game.mainline_moves(), plies):
            played.add((board.epd(), board.san(move), move.uci()))
            boards[board.epd()].setdefault(chess.polyglot.zobrist_hash(board), board.copy(stack=0))
            board.push(move)
        for key in played:
            tags[key].append(game.headers)
    return tags, boards


def figures_of(epd, games):
    results = Counter(tags["Result"] for tags in games)
    ratings = [tags.get("WhiteElo" if " w " in epd else "BlackElo", "") for tags in games]
    ratings = [int(rating) for rating in ratings if rating.isdigit() and int(rating) > 0]
    years = [int(tags["Date"][:4]) for tags in games if tags["Date"][:4].isdigit()]
    return [
        len(games),
        *(results[result] for result in ("1-0", "1/2-1/2", "0-1")),
        pytest.approx(statistics.mean(ratings), abs=0.006) if ratings else None,
        min(years, default=None),
    ]


def check_table(path, pgn, plies, least):
    tags, _ = read_tree(pgn, plies)
    rows = [list(json.loads(line).values()) for line in path.read_text().splitlines()]
    found = {(fen.rsplit(" ", 2)[0], san, uci): rest[:-1] for fen, san, uci, *rest in rows}
    assert len(found) == len(rows) > 0
    assert len({row[0] for row in rows}) == len({epd for epd, _, _ in found})
    assert found == {
        key: figures_of(key[0], games) for key, games in tags.items() if len(games) >= least
    }


def check_book(path, pgn, plies, least):
    tags, boards = read_tree(pgn, plies)
    expected = defaultdict(dict)
    for (epd, san, _), games in tags.items():
        if len(games) >= least:
            expected[epd][san] = len(games)
    with chess.polyglot.open_reader(path) as book:
        for epd, by_key in boards.items():
            for board in by_key.values():
                found = {board.san(entry.move): entry.weight for entry in book.find_all(board)}
                assert found == expected[epd], epd
