"""Marks, and their words, with our own search behind them. The unit tests have each motif."""

import csv
import io

import pytest
from conftest import ROOT
from test_annotate import movetext

OPERA_GAME = """e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5
Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"""


def game(fen, moves):
    return f'[FEN "{fen} 0 1"]\n\n{moves} *' if fen else f"{moves} *"


def notes(warpmate, fen, moves):
    return movetext(warpmate.annotate(game(fen, moves), nodes=20_000))


def table(warpmate, *words, pgn):
    output = warpmate(*words, "-", "--moves", "-", stdin=pgn).stdout.decode()
    return list(csv.DictReader(io.StringIO(output)))


def annotated_table(warpmate, pgn, *words):
    return table(warpmate, "annotate", "--no-pgn", *words, pgn=pgn)


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("6k1/pp3ppp/4p3/8/8/2N1b3/PP4PP/7K w - -", "Nd5", "Leaves the knight hanging to exd5."),
        ("r3k3/1p3ppp/p7/3N4/8/8/PP3PPP/4KB2 b - -", "h6", "Loses the rook to the fork Nc7+."),
        ("r2qk3/pp3ppp/8/8/8/2Q5/PP3PPP/R5K1 b - -", "Qe7", "to the pin Re1."),
        ("1r6/pp3ppp/3k4/8/8/8/PP3PPP/2B1NK2 b - -", "h6", "Loses the rook to the skewer Bf4+."),
        ("3q2k1/pp3pp1/1n5p/8/8/3B4/PP3PPP/3RR1K1 b - -", "a6", "to the discovered attack Bh7+."),
        ("2r3k1/5ppp/8/8/8/8/5PPP/3R2K1 b - -", "Rc2", "Allows a back-rank mate in 1: Rd8#."),
        (
            "6k1/r4ppp/8/8/8/8/5PPP/3R2K1 w - -",
            "h3",
            "Misses a back-rank mate in 1. Rd8# was best.",
        ),
        ("r3k3/1p3ppp/p7/3N4/8/8/PP3PPP/4KB2 w - -", "h3", "Misses winning the rook with a fork."),
        ("8/3k4/1P6/8/8/8/8/6K1 b - -", "Ke6", "Lets a pawn promote after b7."),
        ("7k/8/8/8/8/8/2Q5/K7 w - -", "Qg6", "it is a draw by stalemate."),
    ],
)
def test_an_error_is_explained(warpmate, fen, move, reason):
    assert reason in notes(warpmate, fen, move)


def test_a_win_let_slip_into_a_repetition(warpmate):
    moves = "Kg1 Kg8 Kh1 Kh8 Kg1 Kg8 Kh1 Kh8"
    assert "a draw by repetition" in notes(warpmate, "7k/5ppp/8/8/8/8/1N3PPP/2B4K w - -", moves)


def test_an_opening_error_names_the_principle(warpmate):
    moves = "e4 e5 Nf3 Nc6 Bc4 Bc5 Ke2"
    assert "Gives up the right to castle." in notes(warpmate, "", moves)


def test_every_motif_is_listed_before_the_tags(warpmate):
    pgn = game("r3k3/1p3ppp/p7/3N4/8/8/PP3PPP/4KB2 b - -", "h6")
    (row,) = annotated_table(warpmate, pgn, "--column", "Site")
    assert list(row)[-2:] == ["motifs", "Site"]
    assert (row["motif"], row["motifs"]) == ("fork", "fork ignored_threat")


def test_a_part_keeps_every_motif(warpmate, tmp_path):
    pgn = game("2r3k1/5ppp/8/8/8/8/5PPP/3R2K1 b - -", "Rc2")
    part = warpmate.annotate(pgn, "--shard", "0/1", nodes=2000)
    (tmp_path / "part.pgn").write_bytes(part)
    warpmate("merge", "part.pgn", "--moves", "moves.csv", cwd=tmp_path)
    (row,) = csv.DictReader((tmp_path / "moves.csv").read_text().splitlines())
    assert row["motifs"] == "back_rank_mate mate"


def test_morphys_sacrifices_are_brilliant(warpmate):
    marks = {row["ply"]: row["mark"] for row in annotated_table(warpmate, f"{OPERA_GAME} 1-0")}
    assert [ply for ply, mark in marks.items() if mark == "brilliant"] == ["19", "25", "31"]


def test_a_sacrifice_gets_words_and_a_recapture_no_mark(warpmate):
    text = notes(warpmate, "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -", "Qb8+ Nxb8 Rd8#")
    assert "Qb8+ $3" in text
    assert "A sound sacrifice. It offers the queen: after Nxb8, Rd8# is mate." in text
    rows = annotated_table(warpmate, "e4 d5 exd5 Qxd5 Nc3 Qe5+ Qe2 Qxe2+ Bxe2 *")
    assert not {"good", "brilliant"} & {row["mark"] for row in rows}


def test_a_lost_players_move_has_no_mark(warpmate):
    pgn = (ROOT / "tests" / "data" / "faults" / "mate-noise.pgn").read_text()
    assert not any(row["mark"] for row in annotated_table(warpmate, pgn) if row["color"] == "black")
    assert "Kd6 $" not in movetext(warpmate.annotate(pgn, nodes=16_000))


GAMBIT = "1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. f4 {[%eval -0.5]} Ba3 {[%eval 0.4]} *"


def test_theory_keeps_its_judgement_and_loses_its_glyph(warpmate):
    expected = [("", "book"), ("", "book"), ("inaccuracy", "book"), ("inaccuracy", "inaccuracy")]
    searched = annotated_table(warpmate, GAMBIT, "--keep-evals", "--nodes", 100)
    for rows in (searched, table(warpmate, "report", pgn=GAMBIT)):
        assert [(row["judgement"], row["mark"]) for row in rows] == expected
    assert "f4 $" not in movetext(warpmate.annotate(GAMBIT, "--keep-evals"))


def test_without_the_book_nothing_is_theory(warpmate):
    rows = annotated_table(warpmate, GAMBIT, "--keep-evals", "--no-book", "--nodes", 100)
    assert [row["mark"] for row in rows] == ["", "", "inaccuracy", "inaccuracy"]
