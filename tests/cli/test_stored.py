"""Files that earlier releases wrote. They stay as they are: a new format adds its own."""

import csv
import json
import re
import shutil
import subprocess
import time

import pytest
from conftest import ROOT
from test_annotate import games_of
from test_resume import contents

STORED = ROOT / "tests" / "data" / "stored"
FIRST_RELEASE = "6d100f1"
# The checkpoint was taken in a job on this input. Its comments make reading pause between games.
GAMES = [
    f'[White "{name}"]\n\n1. f3 {{{" " * 600_000}}} e5 2. g4 Qh4# 0-1\n\n' for name in "abacad"
]
JOB = ("annotate", "-", "--nodes", 100_000, "--strip", "-o", "out.pgn", "--players", "players.csv")
# The later checkpoints are of this job, and the later annotated game is of this input.
FULL_JOB = ("annotate", "-", "--nodes", 100_000, "--strip", "-o", "out.pgn", "--html", "page.html")
FULL_JOB += ("--moves", "moves.csv", "--puzzles", "puzzles.csv")
NOTED = "1. e4 e5 2. Qh5 {Too early} (2. Nf3) Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"


def test_no_sample_has_been_rewritten():
    def git(*words):
        return subprocess.run(["git", *words], cwd=STORED, capture_output=True, text=True)

    changes = ("--name-only", "--diff-filter=MD", "--no-renames")
    committed = git("log", "--format=", *changes, f"{FIRST_RELEASE}..", "--", ".")
    if committed.returncode != 0:
        pytest.skip("the project's git history is not here")
    assert committed.stdout + git("diff", *changes, "HEAD", "--", ".").stdout == ""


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


def test_annotated_pgn_2(warpmate):
    stored = (STORED / "annotated-2.pgn").read_bytes()
    assert b"[%wm 4,2," in stored
    assert warpmate.annotate(stored) == warpmate.annotate(NOTED)


def test_part_2(warpmate, tmp_path):
    tables = ("--puzzles", "puzzles.csv", "--moves", "moves.csv")
    done = warpmate("merge", STORED / "parts-2", "--student", "b", *tables, cwd=tmp_path)
    assert done.stdout == (STORED / "parts-2-merged.pgn").read_bytes()
    assert "b: 2 games (0 won, 0 drawn, 1 lost)" in done.stderr
    assert re.search("d8d1.*e8e1|e8e1.*d8d1", (tmp_path / "puzzles.csv").read_text())
    assert re.search("g8f6,.*,blunder,mate,.*,blunder,", (tmp_path / "moves.csv").read_text())


def test_parts_of_two_releases_merge_with_a_warning(warpmate, tmp_path):
    # This release's shard stands in for the second stored one, whose input it claims.
    header, *rest = (STORED / "parts-1" / "1.pgn").read_text().splitlines(keepends=True)
    job = ("annotate", "-", "--nodes", 1500, "--shard", "1/2", "--puzzles", tmp_path / "p.csv")
    new_header = warpmate(*job, stdin="*").stdout.decode().splitlines(keepends=True)[0]
    assert (header[:16], new_header[:16]) == ("%warpmate part 1", "%warpmate part 2")
    (tmp_path / "1.pgn").write_text("".join([new_header, *rest]))
    done = warpmate("merge", STORED / "parts-1" / "0.pgn", tmp_path / "1.pgn")
    assert done.stdout == (STORED / "parts-1-merged.pgn").read_bytes()
    assert done.stderr.count("starting afresh") == 1


def resume(warpmate, name, tmp_path, *more, **options):
    folder = shutil.copytree(STORED / name, tmp_path / "job", dirs_exist_ok=True)
    return warpmate(*FULL_JOB, *more, "--resume", stdin="".join(GAMES), cwd=folder, **options)


@pytest.mark.parametrize("name", ["checkpoint-1-page", "checkpoint-2", "checkpoint-3"])
def test_a_job_with_every_log_goes_on_after_an_upgrade(warpmate, tmp_path, blank_network, name):
    assert (
        "network has changed"
        in resume(warpmate, name, tmp_path, "--net", blank_network, code=2).stderr
    )
    summary = resume(warpmate, name, tmp_path).stderr
    assert "Resuming after game" in summary
    assert summary.count("starting afresh") == 1 or name != "checkpoint-1-page"
    files = contents(tmp_path / "job")
    assert sorted(files) == ["moves.csv", "out.pgn", "page.html", "puzzles.csv"]
    assert "".join(game.headers["White"] for game in games_of(files["out.pgn"])) == "abacad"
    header, *rows = csv.reader(files["moves.csv"].decode().splitlines())
    assert [len(row) for row in rows] == [len(header)] * 24
    assert ("mark" in header) == (name != "checkpoint-1-page")
    games = page_games(files["page.html"])
    assert "".join(game["white"] for game in games) == "abacad"
    for game in games:
        steps = [move["step"] for move in game["moves"]]
        assert steps[2:] == ["g4 g2g4 g2.g4P KQkq - 0", "Qh4# d8h4 h4qd8. KQkq - 1"]
        assert (game["moves"][2]["eval"], game["moves"][2]["mark"]) == ("#-1", "blunder")


def page_games(page):
    return json.loads(re.search(rb'id="data">(.*?)</script>', page, re.DOTALL)[1])["games"]


def test_the_games_on_the_page_of_checkpoint_2_come_back_whole(warpmate, tmp_path):
    """The sample has variations, clocks, a set-up position, Chess960 and a student's puzzles."""
    folder = shutil.copytree(STORED / "checkpoint-2-page", tmp_path / "job")
    (log,) = folder.glob("..*.totals.partial")
    stored = [json.loads(json.loads(line)["page"]) for line in log.read_text().splitlines()]
    job = ("annotate", "-", "--nodes", 20_000, "--student", "a", "--no-pgn", "--html", "page.html")
    done = warpmate(*job, stdin=(STORED / "checkpoint-2-page.pgn").read_bytes(), cwd=folder)
    assert f"Resuming after game {len(stored)}" in done.stderr
    assert any(game["puzzles"] for game in stored)
    for before, after in zip(stored, page_games((folder / "page.html").read_bytes()), strict=False):
        # This release says more of a puzzle.
        for puzzle, now in zip(before.pop("puzzles"), after.pop("puzzles"), strict=True):
            assert puzzle.items() <= now.items()
        assert before == after


def test_a_standard_job_of_search_2_may_go_on_as_bulk(warpmate, tmp_path):
    def job(name):
        return shutil.copytree(STORED / "checkpoint-2-standard", tmp_path / name)

    def go_on(folder, *options, code=0):
        words = ("annotate", "-", "--strip", "-o", "out.pgn", *options)
        return warpmate(*words, stdin="".join(GAMES), cwd=folder, code=code).stderr

    def efforts(folder):
        tags = re.findall(r"effort (\w+);.* search (\d+)", (folder / "out.pgn").read_text())
        assert len(tags) == len(GAMES)
        return [(effort, search == "2") for effort, search in dict.fromkeys(tags)]

    folder = job("standard")
    assert "--effort or --nodes has changed" in go_on(folder, "--effort", "deep", code=2)
    assert "may go on with --effort bulk" in go_on(folder)
    assert efforts(folder) == [("standard", True), ("standard", False)]

    folder = job("bulk")
    assert go_on(folder, "--effort", "bulk").count("began with another release") == 1
    assert efforts(folder) == [("standard", True), ("bulk", False)]

    # Whoever reads that warning stops the job, which writes a checkpoint of this release.
    folder = job("both")
    (checkpoint,) = folder.glob(".*.checkpoint")
    stored = checkpoint.read_bytes()
    words = ["annotate", "-", "--strip", "-o", "out.pgn", "--checkpoint-seconds", "0"]
    words += ["--device", "cpu"]
    deadline = time.monotonic() + 60
    with subprocess.Popen([warpmate.path, *words], cwd=folder, stdin=subprocess.PIPE) as process:
        process.stdin.write("".join(GAMES[:-1]).encode())
        process.stdin.flush()
        while checkpoint.read_bytes() == stored:
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.01)
        process.kill()
    go_on(folder, "--effort", "bulk")
    assert efforts(folder) == [("standard", True), ("standard", False), ("bulk", False)]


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
