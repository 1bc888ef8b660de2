"""A job that is killed, or fills its disk, goes on to the bytes of an unbroken run.

WARPMATE_KILLS sets how many jobs are killed at seeded moments.
"""

import os
import random
import re
import resource
import signal
import subprocess
import time

import pytest

OUTPUTS = {
    "-o": "out.pgn.zst",
    "--moves": "moves.csv",
    "--games": "games.jsonl.gz",
    "--players": "players.csv",
    "--puzzles": "puzzles.csv",
    "--html": "page.html",
}
CHECKPOINT = ".out.pgn.zst.checkpoint"
QUIET = b"""[White "Quiet"]
[Round "%d"]

1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 *

"""
LAST_GAMES = b"".join(QUIET % number for number in range(100, 140))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Job:
    """Its last games come through a pipe, so it cannot end until the test lets it."""

    def __init__(self, warpmate, games, folder):
        self.warpmate, self.games, self.folder = warpmate, games, folder
        folder.mkdir()

    def words(self, *more, nodes=60):
        outputs = [word for pair in OUTPUTS.items() for word in pair]
        settings = ["--nodes", nodes, "--checkpoint-seconds", 0, "--device", "cpu"]
        return [str(word) for word in ["annotate", self.games, "-", *settings, *outputs, *more]]

    def run(self, *more, nodes=60, **options):
        words = self.words(*more, nodes=nodes)
        return self.warpmate(*words, stdin=LAST_GAMES, cwd=self.folder, **options).stderr

    def start(self, *more, **options):
        command = [self.warpmate.path, *self.words(*more)]
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.folder, **pipes, **options)

    def start_and_reach_a_checkpoint(self, **options):
        process = self.start("--threads", 1, **options)
        while not (self.folder / CHECKPOINT).exists():
            assert process.poll() is None
            time.sleep(0.002)
        return process

    def stop_at_a_checkpoint(self, how=signal.SIGKILL):
        with self.start_and_reach_a_checkpoint() as process:
            process.send_signal(how)
            process.wait()
        assert process.returncode == (-how if how == signal.SIGKILL else 2)


@pytest.fixture(scope="module")
def text(sample):
    """Games with illegal ones and repeats among them. Few have puzzles, which are slow."""
    quiet = b"".join(QUIET % number for number in range(8))
    pieces = (sample if i == 20 else quiet for i in range(60))
    rounds = (p.replace(b'[White "', b'[White "%d, ' % (i % 50)) for i, p in enumerate(pieces))
    return b'[White "Bad"]\n\n1. e5 *\n\n'.join(games + b"\n" for games in rounds)


@pytest.fixture(scope="module")
def unbroken(warpmate, text, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    (folder / "games.pgn").write_bytes(text)
    job = Job(warpmate, folder / "games.pgn", folder / "job")
    start = time.monotonic()
    job.run("--resume")
    job.seconds, job.contents = time.monotonic() - start, contents(job.folder)
    assert sorted(job.contents) == sorted(OUTPUTS.values())
    return job


@pytest.fixture
def job(warpmate, text, tmp_path):
    (tmp_path / "games.pgn").write_bytes(text)
    return Job(warpmate, tmp_path / "games.pgn", tmp_path / "job")


@pytest.mark.parametrize("seed", range(int(os.environ.get("WARPMATE_KILLS", "3"))))
def test_kills_at_random_moments(job, unbroken, seed):
    dice = random.Random(seed)
    for _ in range(dice.randint(1, 3)):
        with job.start("--resume", "--threads", dice.randint(1, 3)) as process:
            process.stdin.write(LAST_GAMES)
            # With the pipe closed, the signal may also come while the files take their names.
            dice.choice([process.stdin.flush, process.stdin.close])()
            time.sleep(dice.uniform(0, unbroken.seconds))
            process.send_signal(dice.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
            process.wait()
        for name, whole in unbroken.contents.items():
            assert contents(job.folder).get(name, whole) == whole
    job.run("--resume")
    assert contents(job.folder) == unbroken.contents


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_work_is_kept_and_what_follows_the_checkpoint_is_dropped(job, unbroken, how):
    job.stop_at_a_checkpoint(how)
    # After a power cut, a file can end in anything that was not synced.
    for partial in job.folder.glob(".*.partial"):
        with partial.open("ab") as end:
            end.write(bytes(5000))
    assert "Resuming after game" in job.run("--threads", 3)
    assert contents(job.folder) == unbroken.contents


def test_only_restart_discards_a_checkpoint(warpmate, job, unbroken):
    job.stop_at_a_checkpoint()
    before = contents(job.folder)
    assert re.search("--nodes has changed.*--restart", job.run(nodes=61, code=2))
    for other in (["convert"], ["annotate", "--games", "-"]):
        done = warpmate(*other, job.games, "-o", "out.pgn.zst", cwd=job.folder, code=2)
        assert "would destroy its work" in done.stderr
    assert before[CHECKPOINT] == (job.folder / CHECKPOINT).read_bytes()
    assert before[".moves.csv.partial"] == (job.folder / ".moves.csv.partial").read_bytes()
    said = job.run("--restart")
    assert ("Starting again" in said, "Resuming" in said) == (True, False)
    assert contents(job.folder) == unbroken.contents


def test_a_disk_that_fills(job, unbroken):
    room = len(unbroken.contents["moves.csv"]) - 1
    with job.start_and_reach_a_checkpoint() as process:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (room, room))
        assert b"File too large" in process.communicate(LAST_GAMES)[1]
    assert process.returncode == 2
    assert all(name.startswith(".") for name in contents(job.folder))
    assert "Resuming after game" in job.run("--resume")
    assert contents(job.folder) == unbroken.contents


def test_dedupe_remembers_the_games_before_the_checkpoint(job, tmp_path):
    job.words = lambda *more, words=job.words, **settings: words("--dedupe", *more, **settings)
    job.stop_at_a_checkpoint()
    assert "Resuming after game" in job.run("--resume")
    resumed = contents(job.folder)
    job.run()
    assert contents(job.folder) == resumed


def test_refusals_name_the_cause_and_lose_nothing(job, unbroken, text, blank_network):
    job.stop_at_a_checkpoint()
    assert "--nodes has changed" in job.run("--resume", nodes=61, code=2)
    assert "the network has changed" in job.run("--resume", "--net", blank_network, code=2)
    assert "--strip has changed" in job.run("--resume", "--strip", code=2)
    for changed in (text + b"1. e4 *", text.replace(b"Bad", b"Sad", 1), text[:-1] + b" "):
        job.games.write_bytes(changed)
        assert "the input has changed" in job.run("--resume", code=2)
    job.games.write_bytes(text)
    checkpoint = job.folder / CHECKPOINT
    whole = checkpoint.read_bytes()
    checkpoint.write_bytes(whole[:-1])
    assert "damaged" in job.run("--resume", code=2)
    checkpoint.write_bytes(whole.replace(b"checkpoint 3", b"checkpoint 4", 1))
    assert "a newer warpmate" in job.run("--resume", code=2)
    checkpoint.write_bytes(whole)
    partial = job.folder / ".moves.csv.partial"
    moved = partial.rename(job.games.with_name("elsewhere"))
    assert "is missing or has changed" in job.run("--resume", code=2)
    moved.rename(partial)
    assert "Resuming after game" in job.run("--resume")
    assert contents(job.folder) == unbroken.contents


def test_damage_anywhere_in_a_partial_file_is_refused(job):
    # An interrupted job saves all that it has written, here far more than the last 64 KiB.
    rows = job.folder / ".moves.csv.partial"
    with job.start_and_reach_a_checkpoint() as process:
        while rows.stat().st_size < 200_000:
            assert process.poll() is None
            time.sleep(0.002)
        process.terminate()
        process.wait()
    with rows.open("r+b") as partial:
        partial.seek(300)
        partial.write(b"#")
    assert ".moves.csv.partial is missing or has changed" in job.run("--resume", code=2)


def test_a_second_run_on_the_same_output_is_refused(job, unbroken):
    with job.start_and_reach_a_checkpoint() as first:
        assert "another run" in job.run("--resume", code=2)
        first.communicate(LAST_GAMES)
    assert contents(job.folder) == unbroken.contents


def test_resume_needs_files(warpmate, sample):
    for option in ("--resume", "--checkpoint-seconds=5"):
        assert "see -o" in warpmate("annotate", "-", option, stdin=sample, code=2).stderr
