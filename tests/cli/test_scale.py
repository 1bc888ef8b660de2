"""Every command prints evals through the network's scale."""

import re
import struct
import subprocess
import zlib

import pytest
from conftest import ROOT

PLAIN = ROOT / "tests" / "data" / "stored" / "network-1.nnue"
KNIGHT_ODDS = "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


@pytest.fixture
def halving(tmp_path):
    """PLAIN in format 2, with a scale that halves its scores."""
    payload = struct.pack("<32h", *range(0, -32 * 32, -32)) * 6 + PLAIN.read_bytes()[28:]
    header = struct.pack("<8s5I", b"WARPMNET", 2, 6144, 256, 8, zlib.crc32(payload))
    (tmp_path / "halving.nnue").write_bytes(header + payload)
    return tmp_path / "halving.nnue"


def assert_halved(centipawns_with, halving, margin=0.5):
    plain = centipawns_with(PLAIN)
    assert min(plain) > 500
    assert centipawns_with(halving) == pytest.approx([cp / 2 for cp in plain], abs=margin)


@pytest.mark.parametrize("nodes", [0, 500])
def test_eval(warpmate, halving, nodes):
    def centipawns(network):
        rows = warpmate.rows("eval", "-", "--nodes", nodes, "--net", network, stdin=KNIGHT_ODDS)
        return [row["cp"] for row in rows]

    assert_halved(centipawns, halving)


def test_annotate(warpmate, halving):
    def centipawns(network):
        pgn = warpmate.annotate(f'[FEN "{KNIGHT_ODDS}"]\n\n1. d4 d5 2. Nf3 *', "--net", network)
        return [100 * float(pawns) for pawns in re.findall(r"%eval (\S+)\]", pgn.decode())]

    # The planner spends its nodes by the scaled scores.
    assert_halved(centipawns, halving, margin=60)


def test_uci_at_every_depth(warpmate, halving):
    def centipawns(network):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([warpmate.path, "uci", "--net", network], **pipes) as uci:
            print(f"position fen {KNIGHT_ODDS}\ngo depth 3", file=uci.stdin, flush=True)
            scores = []
            while (line := uci.stdout.readline()) and not line.startswith("bestmove"):
                scores += map(int, re.findall(r"score cp (\S+)", line))
            return scores

    assert_halved(centipawns, halving)


def test_a_knight_is_worth_what_stockfish_says_today(warpmate):
    (row,) = warpmate.rows("eval", "-", "--nodes", 3000, stdin=KNIGHT_ODDS)
    assert 420 < row["cp"] < 700  # Stockfish 15.1 says 650; on the older scale it is 840
