"""The tools that make a network: labelling, training, and fitting the scale."""

import json
import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import chess
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WARPMATE_BUILD", ROOT / "build"))
NETWORK = ROOT / "data" / "network" / "warpmate.nnue"
UNSCALED = ROOT / "tests" / "data" / "stored" / "network-1.nnue"
SAMPLE = ROOT / "data" / "sample.pgn"
SCALE = slice(28, 28 + 384)
NO_SCORE = -32768
WALK = np.dtype([("start", "V48"), ("moves", "<u2", 19), ("scores", "<i2", 19), ("sides", "<u4")])

sys.path.insert(0, str(ROOT / "scripts" / "bench"))
import fit_scale  # noqa: E402
import scale  # noqa: E402


def tool(name, *words, code=0, **options):
    done = subprocess.run(
        [BUILD / name, *map(str, words)], capture_output=True, text=True, check=False, **options
    )
    assert done.returncode == code, done.stderr
    return done.stdout + done.stderr


def scores_in(path):
    scores = np.fromfile(path, WALK)["scores"]
    return scores[scores != NO_SCORE].tolist()


@pytest.fixture(scope="module")
def stockfish():
    path = shutil.which("stockfish") or pytest.skip("stockfish is not installed")
    if "Stockfish 15.1" not in tool(path, input="quit\n"):
        pytest.skip("the teacher is Stockfish 15.1, and another version is installed")
    return path


@pytest.fixture(scope="module")
def teacher(stockfish, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    tool(stockfish, input="export_net teacher.nnue\n", cwd=folder)
    return folder / "teacher.nnue"


def test_the_teacher_scores_as_stockfish_does(stockfish, teacher, tmp_path):
    # Every walk starts with the only move of the only game.
    fen = "r1bq1rk1/p3bppp/2n1pn2/8/2BP4/2N2N2/PP3PPP/R1BQ1RK1 w - - 0 11"
    (tmp_path / "game.pgn").write_text(f'[FEN "{fen}"]\n\n11. a3 *\n')
    tool("warpmate_label", "w", "--games", "game.pgn", "--teacher", teacher, 20, 1, cwd=tmp_path)
    (ours,) = set(np.fromfile(tmp_path / "w", WALK)["scores"][:, 0])
    trace = tool(stockfish, input=f"position fen {fen} moves a2a3\neval\n")
    pawns = float(re.search(r"NNUE evaluation +([-+]\S+)", trace)[1])
    # Its pawn is 361 of its units, which with 27 men are 0.538 of ours. Black is to move.
    assert abs(ours) > 20
    assert ours == pytest.approx(-pawns * 361 * 0.538, abs=2.5)


def test_walks_can_keep_to_endings(teacher, tmp_path):
    (tmp_path / "game.pgn").write_text(
        '[FEN "4k3/p2p4/8/8/8/8/P2R4/4K3 w - -"]\n\n1. Rxd7 Kxd7 2. Kd2 Kd6 3. Kd3 Kd5 *\n'
    )
    label = ("warpmate_label", "w", "--games", "game.pgn", "--teacher", teacher, 50, 1)
    tool(*label, "--most-men", 4, cwd=tmp_path)
    assert np.median(np.abs(scores_in(tmp_path / "w"))) < 100  # the rook is gone
    assert "no position to start from" in tool(*label, "--most-men", 3, code=2, cwd=tmp_path)


def test_training_goes_on_from_a_network_and_lowers_its_error(teacher, tmp_path):
    walks, trained = tmp_path / "walks", tmp_path / "trained.nnue"
    tool("warpmate_label", walks, "--games", SAMPLE, "--teacher", teacher, 200, 1)
    data = ("--walks", walks, 100, "--held-out", walks)
    tool("warpmate_train", NETWORK, trained, 0, 0, 0, 1, *data)
    assert trained.read_bytes() == NETWORK.read_bytes()
    report = tool("warpmate_train", NETWORK, trained, 40, 0.005, 0.005, 1, *data)
    before, after = map(float, re.findall(r"walks ([\d.]+)", report))
    assert after < 0.7 * before
    assert trained.read_bytes()[SCALE] == NETWORK.read_bytes()[SCALE]
    assert "0." in tool("warpmate", "eval", "-", "--net", trained, input=chess.STARTING_FEN)


def test_evals_become_units_and_excepted_games_are_left_out(tmp_path):
    kept, measured = "1. e4 {[%eval 0.3]} e5 {[%eval 2]} *\n\n", "1. d4 {[%eval 0.9]} *\n\n"
    (tmp_path / "all.pgn").write_text(kept + measured + kept)
    (tmp_path / "measured.pgn").write_text("1. d4 *\n")
    half = scale.Scale(np.tile(scale.SIZES / 2, (6, 1)))
    (tmp_path / "half").write_bytes(fit_scale.with_scale(UNSCALED.read_bytes(), half.to_bytes()))
    games = ("w", "--games", "all.pgn", "--except", "measured.pgn")
    tool("warpmate_label", *games, "--evals", UNSCALED, cwd=tmp_path)
    assert scores_in(tmp_path / "w") == [-30, 200]
    tool("warpmate_label", *games, "--evals", "half", cwd=tmp_path)
    assert scores_in(tmp_path / "w") == [-59, 399]


def test_bad_arguments_and_files_are_named(tmp_path):
    assert "required" in tool("warpmate_label", code=2)
    assert "required" in tool("warpmate_train", NETWORK, code=2)
    label = ("warpmate_label", tmp_path / "w", "--games", SAMPLE)
    assert "not a network of Stockfish" in tool(*label, "--teacher", NETWORK, 1, 1, code=2)
    assert "no game is left" in tool(*label, "--except", SAMPLE, "--evals", NETWORK, code=2)
    (tmp_path / "short").write_bytes(bytes(100))
    train = ("warpmate_train", NETWORK, tmp_path / "out", 1, 0, 0, 1)
    assert "cut short" in tool(*train, "--walks", tmp_path / "short", 1, code=2)


def test_the_fit_finds_a_scale_again():
    random = np.random.default_rng(1)
    scores, materials = random.uniform(-900, 900, 3000), random.uniform(0, 78, 3000)
    wanted = scores * (0.9 - materials / 200)
    found = scale.fit(scores, materials, wanted + random.normal(0, 20, 3000))
    assert abs(found.apply(scores, materials) - wanted).mean() < 8


def test_the_script_and_the_engine_apply_a_scale_alike(tmp_path):
    fens = ["8/8/4k3/8/8/4K3/3PP3/8 w - -", "r3k3/8/8/8/8/8/PP6/R3K2R b - -"]
    fens.append("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -")
    offsets = np.array(struct.unpack("<192h", NETWORK.read_bytes()[SCALE])).reshape(6, 32)
    materials = np.array([scale.total_material(chess.Board(fen)) for fen in fens], float)
    (tmp_path / "plain").write_bytes(fit_scale.with_scale(NETWORK.read_bytes(), fit_scale.NO_SCALE))

    def evals(network):
        words = ("eval", "-", "--nodes", 0, "--jsonl", "--quiet", "--net", network)
        lines = tool("warpmate", *words, input="\n".join(fens)).splitlines()
        return np.array([json.loads(line)["cp"] for line in lines], float)

    expected = scale.Scale(scale.SIZES + offsets).apply(evals(tmp_path / "plain"), materials)
    assert evals(NETWORK) == pytest.approx(expected, abs=0.51)
