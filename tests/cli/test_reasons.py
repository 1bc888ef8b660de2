"""The sentences that say why a move is an error, and the moves that earn a `!`."""

import pytest
from test_annotate import movetext


def notes(warpmate, fen, moves):
    pgn = f'[FEN "{fen} 0 1"]\n\n{moves} *' if fen else f"{moves} *"
    return movetext(warpmate.annotate(pgn, nodes=20_000))


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("6k1/pp3ppp/4p3/8/8/2N1b3/PP4PP/7K w - -", "Nd5", "Leaves the knight hanging to exd5."),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4KB2 b - -", "h6", "Loses the rook to the fork Nc7+."),
        ("r2qk3/pp3ppp/8/8/8/2Q5/PP3PPP/R5K1 b - -", "Qe7", "to Re1 and the pin."),
        ("1r6/pp3ppp/3k4/8/8/8/PP3PPP/2B1NK2 b - -", "h6", "Loses the rook to the skewer Bf4+."),
        ("3q2k1/pp3pp1/1n5p/8/8/3B4/PP3PPP/3RR1K1 b - -", "a6", "to the discovered attack Bh7+."),
        ("2r3k1/5ppp/8/8/8/8/5PPP/3R2K1 b - -", "Rc2", "Allows a back-rank mate in 1."),
        ("6k1/r4ppp/8/8/8/8/5PPP/3R2K1 w - -", "h3", "Misses a back-rank mate in 1."),
        ("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4KB2 w - -", "h3", "Misses winning the rook by a fork."),
        ("8/3k4/1P6/8/8/8/8/6K1 b - -", "Ke6", "Lets a pawn promote."),
        ("7k/8/8/8/8/8/2Q5/K7 w - -", "Qg6", "Lets the win slip into stalemate."),
    ],
)
def test_an_error_is_explained(warpmate, fen, move, reason):
    assert reason in notes(warpmate, fen, move)


def test_a_win_let_slip_into_a_repetition(warpmate):
    moves = "Kg1 Kg8 Kh1 Kh8 Kg1 Kg8 Kh1 Kh8"
    assert "slip into a repetition" in notes(warpmate, "7k/5ppp/8/8/8/8/1N3PPP/2B4K w - -", moves)


def test_an_opening_error_names_the_principle(warpmate):
    moves = "e4 e5 Nf3 Nc6 Bc4 Bc5 Ke2"
    assert "Breaks the principle: castle early." in notes(warpmate, "", moves)


def test_a_sacrifice_is_praised_and_a_recapture_is_not(warpmate):
    text = notes(warpmate, "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -", "Qb8+ Nxb8 Rd8#")
    assert "Qb8+ $1" in text
    assert "A sound sacrifice." in text
    assert "$1" not in notes(warpmate, "", "e4 d5 exd5 Qxd5 Nc3 Qe5+ Qe2 Qxe2+ Bxe2")
