"""The search must go on agreeing with Stockfish, on games of our own that it has scored.

Results are the same on every machine, so the bounds lie close to today's figures.
"""

import io
import statistics
import sys

import chess.pgn
import pytest
from conftest import ROOT

sys.path.append(str(ROOT / "scripts" / "bench"))
import agreement

# The games, the most Win% error and the least mean F1.
BOUNDS = {"fast": (40, 2.88, 0.49), "bulk": (40, 2.43, 0.61), "standard": (12, 2.33, 0.70)}
LEAST_SAME_MOVES = 0.545


@pytest.fixture(scope="module")
def reference():
    return agreement.read_games(ROOT / "tests" / "data" / "scored-games.pgn", 40)


def agrees(warpmate, reference, effort, *options):
    count, most_error, least_f1 = BOUNDS[effort]
    games = reference[:count]
    words = ("--effort", effort, *options)
    done = warpmate("annotate", "-", *words, stdin="".join(map(agreement.bare, games)))
    text = io.StringIO(done.stdout.decode())
    found = agreement.compare(games, [chess.pgn.read_game(text) for _ in games])
    print(f"{words}: error {found.error:.3f}, mean F1 {found.mean_f1:.3f}")
    return found.error <= most_error and found.mean_f1 >= least_f1


def share_of_same_moves(warpmate, reference, *options):
    """Stockfish's choice is the variation, where there is one."""
    nodes = [node for game in reference for node in game.mainline() if node.variations]
    fens = "\n".join(node.board().fen() for node in nodes)
    rows = warpmate.rows("eval", "-", *options, stdin=fens)
    return statistics.fmean(
        row["best"] == node.variations[-1].uci() for row, node in zip(rows, nodes, strict=True)
    )


@pytest.mark.parametrize("effort", BOUNDS)
def test_each_effort_agrees_with_stockfish(warpmate, reference, effort):
    assert agrees(warpmate, reference, effort)


def test_the_search_chooses_stockfishs_moves(warpmate, reference):
    assert share_of_same_moves(warpmate, reference, "--nodes", 3000) >= LEAST_SAME_MOVES


def test_a_weaker_network_would_fail(warpmate, reference):
    assert not agrees(warpmate, reference, "bulk", "--net", "small")


def test_a_search_that_wasted_half_its_nodes_would_fail(warpmate, reference):
    assert share_of_same_moves(warpmate, reference, "--nodes", 1500) < LEAST_SAME_MOVES
