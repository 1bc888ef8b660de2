#!/usr/bin/env python3
"""Tests and times this machine's GPU, from the bundle that gpu_bundle.sh makes.

Without a GPU only the CPU's half runs. The folder gets summary.txt, and log.txt with all that was
printed. The exit status is 1 if a step failed.
"""

import argparse
import filecmp
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

BUNDLE = Path(__file__).resolve().parent
WARPMATE = str(BUNDLE / "warpmate")
SECONDS_FOR_A_COMMAND = 120
SANITIZERS = ("memcheck", "initcheck", "synccheck", "racecheck")
SWEEP = {"--streams": (1, 3), "--warps": (8, 12), "--slice-nodes": (512, 4096)}
PERFTS = (("cpu", 8, 0), ("cuda", 9, 0), ("cuda", 10, 8192))
START_COUNTS = {5: 4865609, 8: 84998978956, 9: 2439530234167, 10: 69352859712417}

Step = tuple[str, Callable[[], str]]


class FailedError(Exception):
    """A step went wrong."""


class SkippedError(Exception):
    """This machine cannot take a step."""


class Check:
    """Each step returns a line for the summary."""

    def __init__(self, log: TextIO, quick: bool) -> None:
        self.log = log
        self.quick = quick
        self.has_gpu = "cuda:" in self.run(WARPMATE, "devices")

    def run(self, *command: str) -> str:
        """All that the command printed."""
        print("$", shlex.join(command), file=self.log, flush=True)
        try:
            done = subprocess.run(
                command,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=SECONDS_FOR_A_COMMAND,
            )
        except subprocess.TimeoutExpired as error:
            raise FailedError(f"no end after {SECONDS_FOR_A_COMMAND} s") from error
        print(done.stdout, file=self.log, flush=True)
        if done.returncode != 0:
            raise FailedError(f"exit status {done.returncode}; see log.txt")
        return done.stdout

    def last_line(self, *command: str) -> str:
        return self.run(*command).strip().rpartition("\n")[2]

    def need(self, device: str) -> None:
        if device == "cuda" and not self.has_gpu:
            raise SkippedError("no GPU")

    def devices(self) -> str:
        return "; ".join(self.run(WARPMATE, "devices").splitlines())

    def conformance(self) -> str:
        lines = self.run(str(BUNDLE / "conformance_test"), "--gtest_brief=1").splitlines()
        return " ".join(line for line in lines if line.startswith(("[  PASSED", "[  SKIPPED")))

    def selftest(self) -> str:
        games = "2" if self.quick else "256"
        return "; ".join(self.run(WARPMATE, "selftest", "--games", games).splitlines())

    def sanitize(self, tool: str) -> str:
        self.need("cuda")
        if not shutil.which("compute-sanitizer"):
            raise SkippedError("compute-sanitizer is not on the path")
        sanitizer = ("compute-sanitizer", "--tool", tool, "--error-exitcode", "1")
        work = ("selftest", "--device", "cuda", "--games", "1", "--nodes", "100")
        return self.last_line(*sanitizer, WARPMATE, *work)

    def annotate(self, device: str) -> str:
        """Compares the bytes with the CPU's, on another number of threads."""
        self.need(device)
        job = (
            WARPMATE,
            "annotate",
            str(BUNDLE / "games"),
            "--nodes",
            "9" if self.quick else "1000",
        )
        with tempfile.TemporaryDirectory() as folder:
            expected, found = f"{folder}/expected.pgn", f"{folder}/found.pgn"
            self.run(*job, "--device", "cpu", "--threads", "13", "-o", expected)
            summary = self.last_line(*job, "--device", device, "-o", found)
            if not filecmp.cmp(expected, found, shallow=False):
                raise FailedError("the bytes differ from the CPU's")
        return f"the same bytes. {summary}"

    def bench(self, device: str, *settings: str) -> str:
        self.need(device)
        seconds = "0" if self.quick else "3" if settings else "8"
        return self.last_line(
            WARPMATE, "bench", "--device", device, "--seconds", seconds, *settings
        )

    def perft(self, device: str, depth: int, megabytes: int) -> str:
        self.need(device)
        depth = 5 if self.quick else depth
        options = ("--device", device, "--depth", str(depth), "--hash", str(megabytes))
        *_, count, summary = self.run(WARPMATE, "perft", *options).splitlines()
        if count != str(START_COUNTS[depth]):
            raise FailedError(f"counted {count}, not {START_COUNTS[depth]}")
        return summary

    def steps(self) -> Iterator[Step]:
        yield "devices", self.devices
        yield "conformance", self.conformance
        yield "selftest", self.selftest
        for tool in SANITIZERS:
            yield tool, partial(self.sanitize, tool)
        for device in ("auto", "cuda"):
            yield f"annotate {device}", partial(self.annotate, device)
        for device in ("cpu", "cuda"):
            yield f"bench {device}", partial(self.bench, device)
        for device, depth, megabytes in PERFTS:
            name = f"perft {device} --depth {depth} --hash {megabytes}"
            yield name, partial(self.perft, device, depth, megabytes)
        for option, values in SWEEP.items():
            for value in values:
                yield f"bench {option} {value}", partial(self.bench, "cuda", option, str(value))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the findings")
    parser.add_argument(
        "--quick", action="store_true", help="so little work that times mean nothing"
    )
    parser.add_argument(
        "--only", default="", metavar="WORD", help="the steps with this in the name"
    )
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    failed = False
    with (
        (options.folder / "log.txt").open("w") as log,
        (options.folder / "summary.txt").open("w") as summary,
    ):
        steps = [step for step in Check(log, options.quick).steps() if options.only in step[0]]
        if not steps:
            parser.error(f"no step has {options.only!r} in its name")
        for name, step in steps:
            start = time.monotonic()
            try:
                verdict, detail = "ok", step()
            except SkippedError as reason:
                verdict, detail = "skipped", str(reason)
            except FailedError as reason:
                verdict, detail, failed = "FAILED", str(reason), True
            for out in (sys.stdout, summary):
                seconds = time.monotonic() - start
                print(f"{verdict:8}{name} ({seconds:.0f} s): {detail}", file=out, flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
