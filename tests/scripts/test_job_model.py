"""The real scheduling, on the model of a small card. Its time is simulated, so no run differs."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WARPMATE_BUILD", ROOT / "build"))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    saved = tmp_path_factory.mktemp("model") / "searches"

    def figures(*options):
        words = [BUILD / "warpmate_job_model", ROOT / "data" / "sample.pgn", "--nodes", 4000]
        words += ["--multiprocessors", 4, "--full-rate", 16e6, "--long-job", 1000, "--draws", 1]
        words += ["--saved-searches", saved, *options]
        return json.loads(subprocess.check_output([str(word) for word in words]))

    return figures


def test_a_long_job_keeps_the_card_full_in_little_memory(model):
    figures = model()
    assert 0.95 < figures["share_of_full_rate"] < 1
    assert 0.95 < figures["share_on_four_cards"] < 1
    # An H100's 2,112 warps have 4 GB between them.
    assert figures["device_bytes"] / 64 < 4e9 / 2112
    assert figures == model()


def test_the_host_works_while_the_card_does(model):
    slow_host = ("--feeding-seconds", 50e-6)
    assert model(*slow_host)["share_of_full_rate"] > 0.9
    assert model(*slow_host, "--streams", 1)["share_of_full_rate"] < 0.8


def test_slow_planning_is_shared_among_the_cores(model):
    slow_planning = ("--planning-seconds", 500e-6)
    assert model(*slow_planning)["share_of_full_rate"] > 0.9
    assert model(*slow_planning, "--cores", 5)["share_on_four_cards"] < 0.5


def test_too_little_memory_leaves_warps_idle(model):
    assert model("--free-bytes", 70e6)["share_of_full_rate"] < 0.8
