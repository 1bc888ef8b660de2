"""Files that earlier releases wrote. They stay as they are: a new format adds its own."""

import csv
import shutil

from conftest import ROOT
from test_annotate import games_of

STORED = ROOT / "tests" / "data" / "stored"
# The checkpoint was taken in a job on this input. Its comments make reading pause between games.
GAMES = [
    f'[White "{name}"]\n\n1. f3 {{{" " * 600_000}}} e5 2. g4 Qh4# 0-1\n\n' for name in "abacad"
]
JOB = ("annotate", "-", "--nodes", 100_000, "--strip", "-o", "out.pgn", "--players", "players.csv")


def test_annotated_pgn_1(warpmate):
    stored = (STORED / "annotated-1.pgn").read_bytes()
    rows = warpmate.rows("validate", "-", "--strict", stdin=stored)
    assert [row["plies"] for row in rows] == [7]
    (game,) = csv.DictReader(warpmate("report", "-", stdin=stored).stdout.decode().splitlines())
    assert game["black_blunders"] == "1"
    again = warpmate.annotate(stored, nodes=1000)
    assert [again.count(text) for text in (b"Blunder.", b"$4", b"Too early", b"(2. Nf3)")] == [
        1
    ] * 4


def test_part_1(warpmate, tmp_path):
    merged = warpmate("merge", STORED / "parts-1", "--puzzles", tmp_path / "puzzles.csv").stdout
    assert merged == (STORED / "parts-1-merged.pgn").read_bytes()
    assert "g8f6 h5f7" in (tmp_path / "puzzles.csv").read_text()


def test_checkpoint_1(warpmate, tmp_path, blank_network):
    folder = shutil.copytree(STORED / "checkpoint-1", tmp_path / "job")
    done = warpmate(*JOB, "--net", blank_network, "--resume", stdin="".join(GAMES), cwd=folder)
    assert "Resuming after game" in done.stderr
    output = (folder / "out.pgn").read_bytes()
    assert "".join(game.headers["White"] for game in games_of(output)) == "abacad"
    assert "\na,,3,0,0,3," in (folder / "players.csv").read_text()


def test_network_1(warpmate):
    evals = {
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -": 36,
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq -": -92,
        "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -": 50,
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -": 77,
    }
    network = STORED / "network-1.nnue"
    rows = warpmate.rows("eval", "-", "--nodes", 0, "--net", network, stdin="\n".join(evals))
    assert [row["cp"] for row in rows] == list(evals.values())


def test_network_2(warpmate):
    evals = {
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -": 18,
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq -": -73,
        "8/8/8/4k3/8/8/8/R3K3 w - -": 772,
        "4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -": 3392,
    }
    network = STORED / "network-2.nnue"
    rows = warpmate.rows("eval", "-", "--nodes", 0, "--net", network, stdin="\n".join(evals))
    assert [row["cp"] for row in rows] == list(evals.values())


def test_perft_checkpoint_1(warpmate, tmp_path):
    path = shutil.copy(STORED / "perft-1.checkpoint", tmp_path)
    done = warpmate("perft", "--depth", 7, "--divide", "--resume", "--checkpoint", path)
    assert "Resuming from" in done.stderr
    lines = done.stdout.decode().splitlines()
    # The first move was counted before the checkpoint, and the last after it.
    assert [lines[0], *lines[-2:]] == ["a2a3: 106743106", "h2h4: 138495290", "3195901860"]
