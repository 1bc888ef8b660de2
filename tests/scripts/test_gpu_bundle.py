"""The bundle is made from the build that WARPMATE_BUILD names, and run away from the sources."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WARPMATE_BUILD", ROOT / "build"))


@pytest.fixture(scope="module")
def archive():
    environment = {**os.environ, "WARPMATE_BUILD": str(BUILD)}
    words = [ROOT / "scripts" / "gpu_bundle.sh", ROOT / "data" / "sample.pgn"]
    subprocess.run(words, env=environment, check=True)
    return BUILD / "gpu-check.tar.gz"


@pytest.fixture
def bundle(archive, tmp_path):
    subprocess.run(["tar", "-xf", archive, "-C", tmp_path], check=True)
    return tmp_path / "gpu-check"


def check(bundle, *options):
    """The exit status, and each step's verdict."""
    findings = bundle.parent / "findings"
    done = subprocess.run([sys.executable, bundle / "gpu_check.py", findings, "--quick", *options])
    lines = (findings / "summary.txt").read_text().splitlines()
    return done.returncode, {line[8:].partition(" (")[0]: line[:8].strip() for line in lines}


def test_the_bundle_is_small(archive):
    assert archive.stat().st_size < 40_000_000


def test_without_a_gpu_the_cpu_half_runs(bundle, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    status, verdicts = check(bundle)
    assert status == 0
    for step in (
        "conformance",
        "selftest",
        "annotate auto",
        "bench cpu",
        "perft cpu --depth 8 --hash 0",
    ):
        assert verdicts[step] == "ok"
    for step in ("memcheck", "annotate cuda", "bench cuda", "bench --streams 1"):
        assert verdicts[step] == "skipped"


def test_a_failing_suite_fails_the_check(bundle):
    shutil.copy("/bin/false", bundle / "conformance_test")
    assert check(bundle, "--only", "conformance") == (1, {"conformance": "FAILED"})


def test_other_bytes_fail_the_check(bundle):
    (bundle / "warpmate").write_text('#!/bin/bash\n[[ $1 == devices ]] || echo "$@" >"${*: -1}"\n')
    assert check(bundle, "--only", "annotate auto") == (1, {"annotate auto": "FAILED"})
