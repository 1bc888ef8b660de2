"""Awkward files: those in tests/data/messy, saved in other ways too, and the cases of doubt."""

import json
import re
import resource

import pytest
from conftest import ROOT
from test_annotate import movetext
from test_validate import NEXT, codes

MESSY = ROOT / "tests" / "data" / "messy"
CASES = json.loads((MESSY / "expected.json").read_text())


def check(warpmate, path, case, lines=True):
    expected = case["games"]
    encoding = ("--encoding", case["encoding"]) if "encoding" in case else ()
    code = int(any(game["status"] == "invalid" for game in expected))
    rows = warpmate.rows("validate", path, *encoding, code=code)
    for row, game in zip(rows, expected, strict=True):
        errors = [found["line"] for found in row["diagnostics"] if found["severity"] == "error"]
        row["line"] = errors[0] if errors and lines else game.get("line")
        assert {field: row[field] for field in game} == game


@pytest.mark.parametrize("name", CASES)
def test_gives_the_expected_answer(warpmate, name):
    check(warpmate, MESSY / name, CASES[name])


def with_line_ends(end):
    return lambda text: re.sub(rb"\r\n|\r|\n", end, text)


RESAVED = {
    "CRLF": with_line_ends(b"\r\n"),
    "CR": with_line_ends(b"\r"),
    "byte order mark": lambda text: b"\xef\xbb\xbf" + text,
    "blanks at line ends": with_line_ends(b" \t\n"),
    "wide spacing": lambda text: re.sub(
        rb"(?m)^[^[\n]+", lambda line: line[0].replace(b". ", b".  \t"), text
    ),
    "no last line end": bytes.rstrip,
}


@pytest.mark.parametrize("way", RESAVED)
def test_another_way_of_saving_changes_nothing(warpmate, tmp_path, way):
    for name, case in CASES.items():
        if way != "byte order mark" or "encoding" not in case:
            (tmp_path / name).write_bytes(RESAVED[way]((MESSY / name).read_bytes()))
            check(warpmate, tmp_path / name, case)


@pytest.mark.parametrize("name", [name for name in CASES if name.endswith(".pgn")])
def test_converting_keeps_every_game(warpmate, tmp_path, name):
    encoding = ("--encoding", CASES[name]["encoding"]) if "encoding" in CASES[name] else ()
    warpmate("convert", MESSY / name, *encoding, "-o", tmp_path / name)
    check(warpmate, tmp_path / name, {"games": CASES[name]["games"]}, lines=False)
    assert warpmate("convert", tmp_path / name).stdout == (tmp_path / name).read_bytes()


BISHOP_OR_PAWN = "1. e4 d5 2. d4 e6 3. Nc3 Bb4 4. Bd2 Bxc3"


@pytest.mark.parametrize(
    ("pgn", "meant", "code"),
    [
        ("1. nf3 *", "1. Nf3", "wrong-case"),
        ("1. E4 *", "1. e4", "wrong-case"),
        ("1. e4 e5 2. bc4 *", "2. Bc4", "wrong-case"),
        ("1. e4 d5 2. ed5 *", "2. exd5", "wrong-capture-mark"),
        ('[Result "0-0"] 1. e4 0-0', "1. e4 *", None),
        (BISHOP_OR_PAWN + " 5. bxc3 *", "5. bxc3", None),
        ('[FEN "k7/8/8/8/8/8/r7/K7 w - - 0 1"] Kxa2 Ka7 *', "Ka7", "play-after-dead-position"),
    ],
)
def test_does_what_the_writer_meant(warpmate, pgn, meant, code):
    (row,) = warpmate.rows("validate", "-", stdin=pgn)
    assert codes(row) == ([code] if code else [])
    assert meant in movetext(warpmate("convert", "-", stdin=pgn).stdout)


CASTLING = '[FEN "{} w K - 0 1"] 1. O-O *'


@pytest.mark.parametrize(
    ("pgn", "cause"),
    [
        ("1. d4 e6 2. Nc3 Bb4 3. Ne4 *", "the knight on c3 is pinned by the bishop on b4"),
        ("1. Bc4 *", "the bishop on f1 is blocked by the pawn on e2"),
        ("1. e4 e5 2. e5 *", "the pawn is blocked"),
        ("1. d4 e6 2. a4 Bb4+ 3. a5 *", "it does not answer the check from the bishop on b4"),
        (
            "1. e4 e6 2. Ke2 Qh4 3. Kf3 a6 4. Kg3 *",
            "the king would be in check from the queen on h4",
        ),
        (CASTLING.format("k4r2/8/8/8/8/8/8/4K2R"), "may not cross or reach f1, which is attacked"),
        (CASTLING.format("k3r3/8/8/8/8/8/8/4K2R"), "a king may not castle out of check"),
        ("1. O-O *", "castling is blocked by the bishop on f1"),
        ("1. h4 a6 2. Rh2 a5 3. O-O *", "the right to castle on that side is already lost"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 *", "more than one knight reaches d2: those on b1 and f3"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "the game has ended in checkmate"),
        ('[FEN "8/P7/8/8/8/8/8/K6k w - - 0 1"] 1. a8 *', "what the pawn promotes to"),
        (BISHOP_OR_PAWN.replace("N", "n") + " 5. bxc3 *", "a pawn's file or a bishop"),
        ("1. Sf3 *", "--piece-letters"),
    ],
)
def test_names_the_cause_and_reads_on(warpmate, pgn, cause):
    bad, good = warpmate.rows("validate", "-", stdin=pgn + NEXT, code=1)
    assert cause in bad["diagnostics"][-1]["message"]
    assert good["status"] == "ok"


@pytest.mark.parametrize(
    ("letters", "moves"),
    [
        ("KDTLS", "1. Sf3 a5 2. b4 Ta6 3. bxa5 Tb6 4. axb6 e5 5. bxc7 Ke7 6. cxb8=L De8 *"),
        ("RDTFC", "1. Cf3 a5 2. b4 Ta6 3. bxa5 Tb6 4. axb6 e5 5. bxc7 Re7 6. cxb8=F De8 *"),
        ("Кр,Ф,Л,С,К", "1. Кf3 a5 2. b4 Лa6 3. bxa5 Лb6 4. axb6 e5 5. bxc7 Крe7 6. cxb8=С Фe8 *"),  # noqa: RUF001
    ],
)
def test_reads_the_letters_of_other_languages(warpmate, letters, moves):
    pgn = warpmate("convert", "-", "--piece-letters", letters, "--strict", stdin=moves).stdout
    assert movetext(pgn) == "1. Nf3 a5 2. b4 Ra6 3. bxa5 Rb6 4. axb6 e5 5. bxc7 Ke7 6. cxb8=B Qe8 *"
    warpmate("validate", "-", "--piece-letters", letters, stdin="1. Nf3 *", code=1)


@pytest.mark.parametrize("letters", ["KDTL", "KDTLL", "kdtls", "KDT1S"])
def test_refuses_letters_that_cannot_be_told_apart(warpmate, letters):
    assert "KDTLS" in warpmate("validate", "-", "--piece-letters", letters, code=2).stderr


def test_the_summary_counts_diagnostics_and_endings(warpmate):
    games = [
        "1. f3 e5 2. g4 Qh4# 0-1",
        "1. e4+ e5 1-0",
        "1. e4+ e5 1/2-1/2",
        '[Termination "Time forfeit"] 1. e4 e5 1-0',
        '[Termination "timelord won by resignation"] 1. e4 e5 1-0',
        "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2",
        "1. e5 *",
    ]
    summary = warpmate("validate", "-", stdin="\n\n".join(games), code=1).stderr
    assert "Diagnostics: 1 illegal-move, 2 wrong-check-mark\n" in summary
    assert "Endings: 1 checkmate, 1 repetition, 2 resignation, 1 agreement, 1 time\n" in summary


@pytest.mark.parametrize(
    "make", [lambda: "{" + "x" * 200_000_000 + "}", lambda: "(1. d4 " * 200_000 + ")" * 200_000]
)
def test_refuses_an_enormous_game_in_little_address_space(warpmate, make):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))

    pgn = f"1. e4 {make()} *{NEXT}"
    bad, good = warpmate.rows("validate", "-", stdin=pgn, code=1, preexec_fn=limit)
    assert (codes(bad), good["status"]) == (["limit-exceeded"], "ok")


@pytest.mark.parametrize(
    ("pgn", "plies"),
    [
        ("1. e4 e5\n\n1. d4 d5\n", [2, 2]),
        ("1.e4 e5 2.Nf3\r\n1.d4 d5\r\n1.c4 *", [3, 2, 1]),
        ("1. e4 (1. d4 d5)\n1. ... e5 *", [2]),
        ("1. e4 (1. d4 d5)\n1. e5 *", [2]),
    ],
)
def test_move_one_starts_a_game_where_nothing_else_does(warpmate, pgn, plies):
    assert [row["plies"] for row in warpmate.rows("validate", "-", stdin=pgn)] == plies
