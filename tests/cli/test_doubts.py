"""An error that stays in doubt has a milder mark than its judgement, or none."""

import csv
import io

import pytest
from conftest import ROOT

SEVERITY = {"inaccuracy": 1, "mistake": 2, "blunder": 3}
WITHHELD = b"[%wm 0,0,0]"


def verdicts(table):
    return [(row["judgement"], row["mark"]) for row in csv.DictReader(io.StringIO(table))]


def reported(warpmate, pgn):
    return verdicts(warpmate("report", "-", "--moves", "-", stdin=pgn).stdout.decode())


@pytest.fixture(scope="module")
def annotated(warpmate, sample, tmp_path_factory):
    """The games, and each move's judgement and mark."""
    moves = tmp_path_factory.mktemp("doubts") / "moves.csv"
    return warpmate.annotate(sample, "--moves", moves, nodes=1000), verdicts(moves.read_text())


def test_a_mark_may_be_milder_than_its_judgement_and_never_harsher(annotated):
    pgn, moves = annotated
    assert {("mistake", "inaccuracy"), ("inaccuracy", ""), ("blunder", "blunder")} <= set(moves)
    assert all(SEVERITY.get(mark, 0) <= SEVERITY.get(judged, 0) for judged, mark in moves)
    assert WITHHELD in pgn


def test_report_gives_the_same_marks(warpmate, annotated):
    pgn, moves = annotated
    assert reported(warpmate, pgn) == moves


def test_merged_parts_give_the_same_marks(warpmate, sample, annotated, tmp_path):
    warpmate.annotate(sample, "--shard", "0/1", "-o", tmp_path / "0.pgn", nodes=1000)
    warpmate("merge", tmp_path / "0.pgn", "-o", tmp_path / "all.pgn", "--moves", tmp_path / "m.csv")
    assert verdicts((tmp_path / "m.csv").read_text()) == annotated[1]


def test_kept_evals_bring_no_doubted_mark_back(warpmate, annotated):
    pgn, moves = annotated
    again = reported(warpmate, warpmate.annotate(pgn, "--keep-evals", nodes=1000))
    assert [SEVERITY.get(mark) for _, mark in again] == [SEVERITY.get(mark) for _, mark in moves]


def test_annotating_again_leaves_no_old_doubt(warpmate, sample, annotated):
    fast = ("annotate", "-", "--effort", "fast")
    again = warpmate(*fast, stdin=annotated[0]).stdout
    assert WITHHELD not in again
    assert again == warpmate(*fast, stdin=sample).stdout


def test_stored_doubts(warpmate):
    stored = (ROOT / "tests" / "data" / "stored" / "annotated-2-doubts.pgn").read_bytes()
    assert {("mistake", "inaccuracy"), ("inaccuracy", "")} <= set(reported(warpmate, stored))


def test_allowing_a_short_mate_is_marked_even_a_rook_down(warpmate):
    game = '[FEN "6k1/5ppp/8/8/p7/8/PP3PPP/3R2K1 b - - 0 1"]\n\na3 *'
    table = warpmate("annotate", "-", "--no-pgn", "--moves", "-", stdin=game).stdout.decode()
    (row,) = csv.DictReader(io.StringIO(table))
    assert float(row["loss"]) < 6
    assert (row["mark"], row["motif"]) == ("inaccuracy", "back_rank_mate")
