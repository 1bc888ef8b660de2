"""The smaller commands, and what all commands share."""

import os
import pty
import re
import signal
import subprocess

import pytest
from conftest import ROOT

MATE_IN_ONE = "3r2k1/8/8/8/8/8/5PPP/6K1 b - - 0 1"
MATED = "6k1/8/8/8/8/8/5PPP/3r2K1 w - - 1 2"


def test_eval_gives_white_s_score_and_the_best_line(warpmate):
    mating, mated = warpmate.rows("eval", "-", stdin=f"{MATE_IN_ONE}\n{MATED}\n")
    assert (mating["fen"], mating["cp"], mating["mate"]) == (MATE_IN_ONE, None, -1)
    assert (mating["best"], mating["pv"]) == ("d8d1", ["d8d1"])
    assert (mated["mate"], mated["best"]) == (0, None)
    assert warpmate("eval", "-", stdin=MATE_IN_ONE).stdout.decode() == f"{MATE_IN_ONE}\t#-1\tRd1#\n"


def test_a_static_score_changes_sign_with_the_colours(warpmate):
    fens = "4k3/8/8/8/8/8/8/Q3K3 w - -\nq3k3/8/8/8/8/8/8/4K3 b - -"
    white, black = warpmate.rows("eval", "-", "--nodes", 0, stdin=fens)
    assert white["cp"] == -black["cp"] > 0
    assert (white["best"], white["nodes"]) == (None, 0)


def test_eval_reports_a_bad_line_and_goes_on(warpmate):
    bad, good = warpmate.rows("eval", "-", stdin=f"8/8 w - -\n{MATE_IN_ONE}", code=1)
    assert (bad["cp"], good["error"], good["line"]) == (None, None, 2)
    assert "eight ranks" in bad["error"]


def test_the_signature_is_the_same_for_any_threads_and_vector_code(warpmate):
    def bench(*options):
        quick = ["--device", "cpu", "--seconds", 0, "--nodes", 50]
        return warpmate("bench", *quick, *options).stdout.decode().splitlines()

    signature, speed = bench("--threads", 1, "--instruction-set", "baseline")
    (version,) = re.findall(rb"; search (\d+)", warpmate.annotate("1. e4 *"))
    stored = ROOT / "tests" / "data" / "stored" / f"search-{int(version)}.signature"
    # It changes with the search, the planner, the networks and the book.
    assert signature == stored.read_text().strip(), "raise kSearchVersion, and add its signature"
    assert re.match(r"cpu \(1 thread, baseline\): [\d.]+ M nodes/s", speed)
    assert bench("--threads", 3)[0] == signature


def test_with_no_gpu_the_commands_say_so(warpmate, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    cpu, gpu = warpmate("devices").stdout.decode().splitlines()
    assert cpu.startswith("cpu ")
    assert gpu.startswith("No GPU: ")
    tested = warpmate("selftest", "--games", 1, "--nodes", 50).stdout.decode()
    assert "baseline): ok, 0 of" in tested
    assert "No GPU was tested" in tested
    for command in ("selftest", "bench"):
        assert "no usable GPU" in warpmate(command, "--device", "cuda", code=2).stderr


def test_a_driver_that_is_too_old_is_named(warpmate, monkeypatch, tmp_path):
    if "without CUDA" in warpmate("devices").stdout.decode():
        pytest.skip("this build has no CUDA")
    driver = 'extern "C" int cuDriverGetVersion(int* version) { *version = 11040; return 0; }'
    compiler = ["g++", "-shared", "-fPIC", "-x", "c++", "-", "-o", tmp_path / "libcuda.so.1"]
    subprocess.run(compiler, input=driver, text=True, check=True)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    fault = (
        r"the NVIDIA driver supports CUDA 11\.4, and this build needs 1\d\.0\. Update the driver"
    )
    job = ["annotate", "-", "--nodes", 10]
    assert re.search(f"No GPU is used: {fault}", warpmate(*job, stdin="1. e4 *").stderr)
    assert re.search(fault, warpmate(*job, "--device", "cuda", stdin="1. e4 *", code=2).stderr)
    assert "driver" not in warpmate(*job, "--device", "cpu", stdin="1. e4 *").stderr


@pytest.mark.parametrize(
    ("words", "stdin", "cause"),
    [
        ([], "", "a command is needed"),
        (["annotate"], "", "INPUT is required"),
        (["annotate", "missing.pgn"], "", "missing.pgn: No such file"),
        (["annotate", "-", "-o", "no/out.pgn"], "", "cannot write no/out.pgn"),
        (["annotate", "-", "--nodes", "0"], "", "from 1 to"),
        (["annotate", "-", "--nodes", "5", "--effort", "fast"], "", "excludes"),
        (["annotate", "-", "--device", "tpu"], "", "--device tpu"),
        (["annotate", "-"], MATED, "try `warpmate eval`"),
        (["eval", "-"], '[Event "?"] *', "try `warpmate annotate`"),
        (["perft", "--depth", "1", "--fen", "8/8 w - -"], "", "eight ranks"),
    ],
)
def test_wrong_usage_names_its_cause(warpmate, tmp_path, words, stdin, cause):
    assert cause in warpmate(*words, stdin=stdin, cwd=tmp_path, code=2).stderr


@pytest.mark.parametrize(
    "command", ["annotate", "validate", "eval", "perft", "bench", "selftest", "devices"]
)
def test_help_has_examples(warpmate, command):
    assert f"Examples:\n  warpmate {command}" in warpmate(command, "--help").stdout.decode()


def test_repeated_warnings_are_counted_unless_verbose(warpmate):
    def log(*flags):
        return warpmate("annotate", "-", "--nodes", 1, *flags, stdin="1. e4+ *\n" * 25).stderr

    assert log().count("warning: game") == 10
    assert "15 more wrong-check-mark warnings" in log()
    assert log("--verbose").count("warning: game") == 25
    assert log("--quiet") == ""


def test_a_terminal_shows_progress(warpmate, sample, tmp_path):
    games = tmp_path / "games.pgn"
    games.write_bytes(sample * 1000)
    screen, terminal = pty.openpty()
    words = ["annotate", games, "--device", "cpu", "--threads", "1", "-o", tmp_path / "out.pgn"]
    with subprocess.Popen([warpmate.path, *words], stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b" left" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
    os.close(screen)
    assert re.search(rb"\d games?, [\d,]+ positions/s, \d+%, .* left", shown)
