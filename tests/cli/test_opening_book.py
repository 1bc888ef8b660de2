"""The built-in opening book, and --no-book."""

import re

from test_annotate import games_of

NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 *"
TRANSPOSED = "1. Nf3 c5 2. e4 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Qh5 *"


def evals_of(pgn):
    return [node.eval().white().score() for node in games_of(pgn)[0].mainline()]


def test_an_eval_from_the_book_depends_on_the_position_alone(warpmate, blank_network):
    evals = evals_of(warpmate.annotate(NAJDORF))
    assert all(0 <= centipawns <= 80 for centipawns in evals)
    assert evals_of(warpmate.annotate(TRANSPOSED, nodes=30))[2:10] == evals[2:]
    assert evals_of(warpmate.annotate(NAJDORF, "--net", blank_network)) == evals


def test_without_the_book_the_opening_is_searched(warpmate, blank_network):
    pgn = warpmate.annotate(NAJDORF, "--net", blank_network, "--no-book")
    assert set(evals_of(pgn)) == {0}
    assert b"book" not in pgn
    assert re.search(rb'\[Warpmate ".*; book [0-9a-f]{6}', warpmate.annotate(NAJDORF))


def test_parts_with_and_without_the_book_are_of_different_jobs(warpmate, tmp_path):
    for index, words in enumerate([(), ("--no-book",)]):
        warpmate.annotate(NAJDORF, "--shard", f"{index}/2", "-o", tmp_path / f"{index}.pgn", *words)
    assert "--no-book" in warpmate("merge", tmp_path, code=2).stderr
