"""The program under test is named by WARPMATE, and the large databases by WARPMATE_DATA."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Warpmate:
    path = os.environ.get("WARPMATE", str(ROOT / "build" / "warpmate"))

    def __call__(self, *words, stdin=b"", code=0, **options):
        """Runs it and checks the exit code. Standard error is text, and standard output bytes."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [self.path, *map(str, words)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            stderr=subprocess.PIPE,
            **options,
        )
        done.stderr = done.stderr.decode()
        assert done.returncode == code, done.stderr
        return done

    def rows(self, *words, **options):
        output = self(*words, "--jsonl", **options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def annotate(self, pgn, *words, nodes=100):
        return self("annotate", "-", "--nodes", nodes, *words, stdin=pgn).stdout


@pytest.fixture
def warpmate():
    return Warpmate()


@pytest.fixture
def sample():
    return (ROOT / "data" / "sample.pgn").read_bytes()


@pytest.fixture
def databases():
    if "WARPMATE_DATA" not in os.environ:
        pytest.skip("WARPMATE_DATA does not name the folder of large databases")
    return Path(os.environ["WARPMATE_DATA"]) / "games"


@pytest.fixture
def stockfish():
    return shutil.which("stockfish") or pytest.skip("stockfish is not installed")


@pytest.fixture
def scripted_engine(tmp_path, monkeypatch):
    """Makes a program of one of the engines in this folder, with the given fault."""

    def make(source, fault):
        monkeypatch.setenv("FAULT", fault)
        path = tmp_path / "an engine; with $odd name"
        path.write_text(f"#!{sys.executable}\n{Path(__file__).with_name(source).read_text()}")
        path.chmod(0o755)
        return path

    return make
