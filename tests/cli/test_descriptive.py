"""Descriptive notation: its spellings and its doubts."""

import pytest
from test_annotate import movetext
from test_validate import codes

FROM = ("--from-notation", "descriptive")


def in_san(warpmate, text):
    return movetext(warpmate("convert", "-", *FROM, "--strict", stdin=text).stdout)


def set_up(board, moves):
    return f'[FEN "{board} 0 1"]\n\n1. {moves} *'


@pytest.mark.parametrize(
    "text",
    [
        "1. P-K4 P-K4 2. N-KB3 N-QB3 3. NxP NxN 4. B-N5 P-QB3 5. O-O *",
        "1. P—K4 P—K4 2. Kt—KB3 Kt—QB3 3. KtxP KtxKt 4. B—Kt5 P—QB3 5. Castles *",
        "1. P - K 4 P - K 4 2. Kt - K B 3 Kt - Q B 3 3. Kt x P Kt x Kt "
        "4. B - Kt 5 P - Q B 3 5. O - O *",
        "1 P-K4, P-K4; 2 KN-B3, QN-B3; 3 N(B3)xKP, N/3xN; 4 B-QN5, P-QB3; 5 Castles KR *",
        "1. P. to K's 4th. P. to K's 4th. 2. K. Kt. to B's 3d. Q. Kt. to B's 3d. 3. Kt. takes P. "
        "Kt. takes Kt. 4. K. B. to Q. Kt's 5th. P. to Q. B's 3d. 5. Castles on K's side. *",
    ],
)
def test_reads_each_style(warpmate, text):
    assert in_san(warpmate, text) == "1. e4 e5 2. Nf3 Nc6 3. Nxe5 Nxe5 4. Bb5 c6 5. O-O *"


@pytest.mark.parametrize(
    ("board", "text", "san", "shortest"),
    [
        ("7k/8/8/3pP3/8/8/8/K7 w - d6", "P x P e. p.", "exd6", "PxP e.p."),
        ("7k/8/8/8/8/8/6K1/R4R2 w - -", "QR-Q1", "Rad1", "QR-Q1"),
        ("7k/8/8/8/R7/8/R7/K7 w - -", "R(R2)-R3", "R2a3", "R(2)-R3"),
        ("7k/8/8/2R5/8/8/8/K1R5 w - -", "R-(B5)B3", "R5c3", "R(5)-B3"),
        ("7k/8/2p5/8/3N4/5p2/8/K7 w - -", "KtxP(B3)", "Nxf3", "NxKBP"),
        ("7k/8/8/8/8/8/P7/6K1 w - -", "K-Rsq", "Kh1", "K-R1"),
        ("7k/8/8/8/8/8/8/R3K3 w Q -", "Castles QR", "O-O-O", "O-O-O"),
        ("8/P7/8/8/8/8/7k/K7 w - -", "P-R8(Q)", "a8=Q", "P-R8(Q)"),
        ("8/P7/8/8/8/8/7k/K7 w - -", "P - R 8 = Kt", "a8=N", "P-R8(N)"),
        ("7k/p7/8/8/7B/8/8/K6R w - -", "B-K1 dis ch", "Be1+", "B-K1ch"),
        ("4k3/7p/8/8/8/4B3/4B3/K7 w - -", "B-N5ch", "Bb5+", "B-N5ch"),
        ("4k3/7p/8/8/8/4B3/4B3/K7 w - -", "B-N5", "Bg5", "B-N5"),
        ("6k1/5ppp/8/8/8/8/8/K2R4 w - -", "R-Q8 mate", "Rd8#", "R-Q8 mate"),
    ],
)
def test_reads_and_writes(warpmate, board, text, san, shortest):
    assert in_san(warpmate, set_up(board, text)) == f"1. {san} *"
    written = warpmate("convert", "-", "--notation", "descriptive", stdin=set_up(board, san)).stdout
    assert movetext(written) == f"1. {shortest} *"


def test_the_rest_of_the_game_decides(warpmate):
    text = "1. P-B4 P-K4 2. PxP Resigns. 1-0"
    done = warpmate("convert", "-", *FROM, stdin=text)
    assert movetext(done.stdout) == "1. f4 e5 2. fxe5 {Resigns} 1-0"
    assert "1. P-B4 may be c4 or f4; it is read as f4" in done.stderr


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1. P-B4 P-K3 *", "ambiguous-move"),
        ("1. P-K5 *", "illegal-move"),
        ("1. e4 *", "unreadable-move"),
    ],
)
def test_refuses_what_it_cannot_know(warpmate, text, code):
    (row,) = warpmate.rows("validate", "-", *FROM, stdin=text, code=1)
    assert codes(row) == [code]


def test_annotate_reads_it_too(warpmate):
    assert warpmate.annotate("1. P-K4 P-QB4 *", *FROM) == warpmate.annotate("1. e4 c5 *")


def test_master_games_come_back(warpmate, databases, tmp_path):
    masters, written = databases / "masters-pgnmentor.pgn.zst", tmp_path / "descriptive.pgn"
    warpmate("convert", masters, "--first", 20_000, "--notation", "descriptive", "-o", written)
    back = warpmate("convert", written, *FROM).stdout
    assert back == warpmate("convert", masters, "--first", 20_000).stdout
