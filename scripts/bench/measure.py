"""Runs programs for the benchmarks, and compares them fairly on a machine whose speed drifts."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

WARPMATE = Path(__file__).resolve().parents[2] / "build" / "warpmate"


@dataclass(frozen=True)
class Run:
    output: str  # standard output and error
    seconds: float
    cpu_seconds: float


def run(*command: object, stdin: str = "", codes: tuple[int, ...] = (0,)) -> Run:
    """Raises unless the exit code is one of `codes`."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.monotonic()
        process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=output, stderr=output)
        assert process.stdin is not None
        with process.stdin:
            process.stdin.write(stdin.encode())
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.monotonic() - start
        output.seek(0)
        text = output.read()
    if process.returncode not in codes:
        raise SystemExit(f"{' '.join(words)} failed:\n{text[-2000:]}")
    return Run(text, seconds, usage.ru_utime + usage.ru_stime)


def in_turns(contenders: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The median of each one's figures, taken one after the other in every round."""
    figures = [{name: measure() for name, measure in contenders.items()} for _ in range(rounds)]
    return {name: statistics.median(turn[name] for turn in figures) for name in contenders}
