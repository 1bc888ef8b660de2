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
