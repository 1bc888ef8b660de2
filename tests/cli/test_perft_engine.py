"""`perft --engine`, against Stockfish and against engines with planted faults."""

import shutil

import pytest

PROMOTIONS = "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1"
CHESS960 = "4rrk1/pbbp2p1/1ppnp3/3n1pqp/3N1PQP/1PPNP3/PBBP2P1/4RRK1 w Ff -"


@pytest.fixture
def engine(scripted_engine):
    return lambda fault: scripted_engine("faulty_engine.py", fault)


@pytest.mark.parametrize(
    ("fault", "fen", "moves", "reason"),
    [
        (
            "pinned en passant",
            "8/3p4/8/K3P2r/8/8/8/7k b - -",
            ["d7d5"],
            "e5d6 is illegal: capturing en passant exposes the king",
        ),
        (
            "pinned pieces",
            "k3r3/8/8/8/8/8/4N3/4K3 w - -",
            [],
            "e2c1 is illegal: the knight on e2 is pinned by the rook on e8",
        ),
        (
            "castles through check",
            "k4r2/8/8/8/8/8/8/4K2R w K -",
            [],
            "e1g1 is illegal: a castling king may not cross or reach f1, which is attacked",
        ),
        (
            "no knight promotion",
            "k7/7P/8/8/8/8/8/K7 b - -",
            ["a8a7"],
            "h7h8n is missing: a pawn may promote to a knight",
        ),
        ("promotes twice", "k7/7P/8/8/8/8/8/K7 w - -", [], "h7h8q is listed twice"),
        (
            "keeps the victim",
            "k7/3p4/8/4P3/8/8/8/K7 b - -",
            ["d7d5", "e5d6"],
            "it makes e5d6 wrongly: it empties d5",
        ),
        ("bad hash", "k7/8/8/8/8/8/8/K6R w - -", ["h1h8"], "look at how it undoes moves"),
    ],
)
def test_a_fault_is_found_and_explained(warpmate, engine, fault, fen, moves, reason):
    depth = 2 if fault == "bad hash" else 3
    job = ["perft", "--fen", fen, "--depth", depth, "--engine", engine(fault)]
    *right, wrong = warpmate.rows(*job, code=1)
    assert all(row["ok"] for row in right)
    assert wrong["expected"] != wrong["found"]
    assert wrong["fault"]["moves"] == moves
    assert any(reason in given for given in wrong["fault"]["reasons"])
    text = warpmate(*job, code=1).stdout.decode()
    assert reason in text
    assert f"position: {wrong['fault']['fen']}" in text


@pytest.mark.parametrize("style", ["", "other style"])
def test_a_sound_engine_passes(warpmate, engine, style):
    rows = warpmate.rows("perft", "--fen", PROMOTIONS, "--depth", 3, "--engine", engine(style))
    assert [row["found"] for row in rows] == [24, 496, 9483]


@pytest.mark.parametrize(
    "last_lines",
    [
        "Moves {total}",
        "Leaves {total}",
        "Feuilles: {total}",
        "perft({depth}) = {total}",
        "Perft depth {depth}: {total} nodes",
        "{total} nodes in 3 ms",
        "Moves: {moves}\nTime: 24\nNodes per second: 5\nNodes: {total}",
    ],
)
def test_a_total_may_have_any_label(warpmate, engine, monkeypatch, last_lines):
    monkeypatch.setenv("LAST_LINES", last_lines)
    suite = f"{PROMOTIONS} ;D1 24 ;D2 496\nk7/1Q6/1K6/8/8/8/8/8 b - - ;D1 0 ;D2 0"
    rows = warpmate.rows("perft", "--suite", "-", "--engine", engine(""), stdin=suite)
    assert [row["found"] for row in rows] == [24, 496, 0, 0]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crashes", "crashed with signal 11 after `position fen rnbq"),
        ("hangs", "did not finish its answer in"),
        ("babbles", "it last said `thinking hard`"),
        ("searches", "seems not to know `go perft`"),
        ("cannot add", "a total of 21 for moves that add up to 20"),
    ],
)
def test_a_broken_engine_gets_a_clear_error(warpmate, engine, fault, cause):
    job = ["perft", "--depth", 1, "--engine", engine(fault)]
    assert cause in warpmate.outwait(*job, has_begun=lambda done: cause in done.stderr).stderr


def test_what_is_no_engine_is_refused(warpmate, engine):
    def error(*options):
        return warpmate("perft", "--depth", 1, "--engine", *options, code=2).stderr

    assert "cannot start ./missing: No such file" in error("./missing")
    assert "false exited with status 1 after `uci`" in error("false")
    assert "Faulty has no option Style" in error(engine(""), "--engine-option", "Style=bold")
    assert "on one line" in error(engine(""), "--engine-option", "Hash=1\nquit")


def test_a_wrong_suite_is_not_the_engine_s_fault(warpmate, engine):
    job = ["perft", "--suite", "-", "--engine", engine("")]
    (row,) = warpmate.rows(*job, stdin=f"{PROMOTIONS} ;D2 497", code=1)
    assert row["fault"]["reasons"] == ["The suite's count is wrong"]


def test_chess960_is_skipped_aloud_for_an_engine_without_it(warpmate, engine):
    done = warpmate("perft", "--fen", CHESS960, "--depth", 1, "--engine", engine(""))
    assert "skipped, since the engine has no UCI_Chess960" in done.stderr


def test_stockfish_agrees_also_in_chess960(warpmate, stockfish):
    suite = f"{CHESS960} ;D3 71908\n{PROMOTIONS} ;D4 182838"
    rows = warpmate.rows("perft", "--suite", "-", "--engine", stockfish, stdin=suite)
    assert [row["found"] for row in rows] == [71908, 182838]


def test_ethereal_is_asked_in_its_own_words(warpmate):
    ethereal = shutil.which("ethereal-chess") or pytest.skip("Ethereal is not installed")
    suite = f"{CHESS960} ;D3 71908\n{PROMOTIONS} ;D4 182838\n{PROMOTIONS} ;D2 497"
    rows = warpmate.rows("perft", "--suite", "-", "--engine", ethereal, stdin=suite, code=1)
    assert [row["found"] for row in rows] == [71908, 182838, 496]
    assert rows[2]["fault"]["reasons"] == ["The suite's count is wrong"]


@pytest.mark.parametrize(
    ("fault", "fen", "moves", "reason"),
    [
        ("pinned en passant", "8/3p4/8/K3P2r/8/8/8/7k b - -", ["d7d5"], "7 moves here, and 6 are"),
        ("bad hash", "k7/8/8/8/8/8/8/K6R w - -", [], "look at how it undoes moves"),
    ],
)
def test_totals_alone_lead_to_the_fault(warpmate, engine, monkeypatch, fault, fen, moves, reason):
    monkeypatch.setenv("TERSE", "1")
    job = ["perft", "--fen", fen, "--depth", 2, "--engine", engine(fault)]
    found = warpmate.rows(*job, code=1)[-1]["fault"]
    assert found["moves"] == moves
    assert reason in found["reasons"][0]


def test_a_position_may_be_given_by_its_moves(warpmate, engine):
    job = ["perft", "--depth", 3, "--fen"]
    assert warpmate(*job, "startpos moves e2e4").stdout == b"13160\n"
    rows = warpmate.rows(*job, "position startpos moves e2e4", "--engine", engine(""))
    assert [row["found"] for row in rows] == [20, 600, 13160]
    assert "e2e5" in warpmate(*job, "startpos moves e2e5", code=2).stderr
    assert "follow the word `moves`" in warpmate(*job, "startpos e2e4", code=2).stderr
