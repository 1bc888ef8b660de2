"""Evals that are not the built-in network's: --engine, --verify-with, --keep-evals and --net."""

import re
import struct
import zlib

import pytest
from conftest import ROOT
from test_annotate import MATED, games_of, movetext

# Black leaves the queen to be taken.
HUNG = "1. e4 e5 2. Nf3 Qg5 3. Nxg5 *"


def evals_of(pgn):
    return re.findall(r"\[%eval (\S+?)\]", movetext(pgn))


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setenv("LOG", str(tmp_path / "log"))
    return tmp_path / "log"


@pytest.fixture
def engine(scripted_engine, log):
    return lambda fault="": scripted_engine("searching_engine.py", fault)


def test_an_engine_does_all_the_searching(warpmate, engine, log):
    pgn = warpmate.annotate(HUNG, "--engine", engine(), "--engine-option", "my style=very bold")
    assert b'[Warpmate "format 2; nodes 100; engine Greedy 1 #2fe78ad8; search ' in pgn
    assert re.search(rb'; options [0-9a-f]{8}"]', pgn)
    assert b"bold" not in pgn
    assert evals_of(pgn) == ["0.0", "0.0", "0.0", "9.0", "9.0"]
    assert "Qg5 $4" in movetext(pgn)
    commands = log.read_text().splitlines()
    assert commands[1:3] == [
        "setoption name Threads value 1",
        "setoption name my style value very bold",
    ]
    assert commands.count("go nodes 100") == 6


def test_an_engines_pawns_can_be_scaled(warpmate, engine):
    pgn = warpmate.annotate(HUNG, "--engine", engine(), "--engine-scale", 150)
    assert evals_of(pgn)[-1] == "13.5"


def test_an_engine_that_dies_once_is_started_again(warpmate, engine, log):
    sound = warpmate.annotate("1. e4 *\n\n1. a4 *", "--engine", engine())
    assert warpmate.annotate("1. e4 *\n\n1. a4 *", "--engine", engine("crashes once")) == sound
    assert "failed" in log.read_text()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crashes", "crashed with signal 11"),
        ("hangs", "did not finish its answer in"),
        ("cheats", "chose `a1h8`, which is no legal move"),
        ("is mute", "gave no score"),
    ],
)
def test_an_engine_that_fails_twice_loses_no_game(warpmate, engine, log, tmp_path, fault, cause):
    output = tmp_path / "out.pgn"
    output.write_text("older")
    words = ("--engine", engine(fault), "--threads", 1, "-o", output)

    def has_failed_twice(_):
        failures = log.read_text().count("failed") if log.exists() else 0
        log.unlink(missing_ok=True)
        for unfinished in tmp_path.glob("unfinished-*") if failures < 2 else ():
            unfinished.unlink()
        return failures >= 2

    pgn = "1. e4 *\n\n1. a4 *\n"
    done = warpmate.outwait("annotate", "-", *words, stdin=pgn, has_begun=has_failed_twice)
    assert cause in done.stderr
    assert output.read_text() == "older"
    (kept,) = tmp_path.glob("unfinished-*-out.pgn")
    assert kept.name in done.stderr
    first, second = games_of(kept.read_bytes())
    assert first.next().eval() is not None
    assert second.next().san() == "a4"


@pytest.mark.parametrize(
    ("option", "cause"),
    [("Hash=1", "has no option Hash"), ("Threads=1\nquit", "one line"), ("Threads", "NAME=VALUE")],
)
def test_refuses_a_bad_engine_option(warpmate, engine, option, cause):
    words = ("annotate", "-", "--engine", engine(), "--engine-option", option)
    assert cause in warpmate(*words, stdin=HUNG, code=2).stderr


def test_an_engine_option_needs_an_engine(warpmate):
    done = warpmate("annotate", "-", "--engine-option", "Hash=1", stdin=HUNG, code=2)
    assert "needs --engine" in done.stderr


def test_stockfish_gives_the_same_bytes_on_any_number_of_threads(warpmate, stockfish, sample):
    pgn = sample + b"\n" + MATED.format("").encode() + b"\n\n1. e4 -- 2. d4 *\n"
    one = warpmate.annotate(pgn, "--engine", stockfish, "--threads", 1, nodes=300)
    assert one == warpmate.annotate(pgn, "--engine", stockfish, "--threads", 2, nodes=300)
    assert "Nf6 $4 { [%eval #1] }" in movetext(one)
    for game in games_of(one):
        assert all(node.eval() or node.board().is_checkmate() for node in game.mainline())


def test_a_verifier_is_asked_only_about_suspect_moves(warpmate, engine, log):
    alone = evals_of(warpmate.annotate(HUNG, nodes=3000))
    pgn = warpmate.annotate(HUNG, "--verify-with", engine(), "--verify-nodes", 44, nodes=3000)
    assert b"; verified by Greedy 1" in pgn
    assert (evals_of(pgn)[0], evals_of(pgn)[3]) == (alone[0], "9.0")
    assert 2 <= log.read_text().count("go nodes 44\n") < 5


def test_kept_evals_stand_and_are_judged(warpmate):
    given = "1. e4 {[%eval 0.30]} e5 {[%eval +3.5,22] odd} 2. Nf3 Nc6 {[%eval ?]} *"
    pgn = warpmate.annotate(given, "--keep-evals")
    assert re.match(
        r"1\. e4 {\[%eval 0.30\]} 1\.\.\. e5 \$4 {\[%eval \+3.5,22\] odd} "
        r"{ \[%wm 4,[^]]+] Blunder\. (?!e5)",
        movetext(pgn),
    )
    assert all(abs(float(searched)) < 1.5 for searched in evals_of(pgn)[2:])
    assert len(evals_of(pgn)) == 4
    assert warpmate.annotate(pgn, "--keep-evals") == pgn


def test_with_every_eval_kept_only_errors_are_searched(warpmate, engine, log):
    given = "1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Qh5 {[%eval #-9]} *"
    assert "Qh5 $4" in movetext(warpmate.annotate(given, "--keep-evals", "--engine", engine()))
    assert log.read_text().count("go nodes") == 2  # the better line, and the refutation


NETWORK = (ROOT / "data" / "network" / "warpmate.nnue").read_bytes()


def test_another_network_gives_its_own_scores_and_name(warpmate, tmp_path):
    payload = bytes(len(NETWORK) - 28 - 32) + struct.pack("<8i", *[77] * 8)
    checksum = zlib.crc32(payload)
    path = tmp_path / "flat.nnue"
    path.write_bytes(NETWORK[:24] + struct.pack("<I", checksum) + payload)
    (row,) = warpmate.rows(
        "eval", "-", "--nodes", 0, "--net", path, stdin="k7/p7/8/8/8/8/8/K7 b - -"
    )
    assert row["cp"] == -77
    assert f"net {checksum:08x}"[:10].encode() in warpmate.annotate("1. e4 *", "--net", path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda net: net[:-1], "wrong length"),
        (lambda net: net[:99] + bytes([net[99] ^ 1]) + net[100:], "damaged"),
        (lambda net: b"\x20\x2f\xf3\x7a" + net[4:], "another shape than that of Stockfish 15.1"),
        (lambda net: net[:8] + b"\x09" + net[9:], "format 9"),
        (lambda net: b"", "neither one of warpmate's"),
    ],
)
def test_names_what_is_wrong_with_a_network(warpmate, tmp_path, damage, cause):
    path = tmp_path / "bad.nnue"
    path.write_bytes(damage(NETWORK))
    error = warpmate("annotate", "-", "--net", path, stdin="1. e4 *", code=2).stderr
    assert str(path) in error
    assert cause in error


def test_the_summary_counts_the_evals_that_were_kept(warpmate):
    game = "1. a3 { [%eval 0.0] } h6 { [%eval 0.1] } 2. b3 g6 3. c3 { [%eval 0.2] } *"
    log = warpmate("annotate", "-", "--keep-evals", "--effort", "bulk", stdin=game).stderr
    assert "Kept the evals of 4 positions, and searched 2 positions without one" in log
    assert "Searched 6 positions" in warpmate("annotate", "-", "--nodes", 9, stdin=game).stderr
