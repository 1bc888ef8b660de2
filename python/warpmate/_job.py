"""Drives a job that runs on the threads of the C++ code."""

from __future__ import annotations

import os
import sys
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from warpmate import _native
from warpmate._arrow import batch_of, schema_of
from warpmate._options import in_python_words, words_of
from warpmate._sources import Feed

ALL_ROWS = sys.maxsize


def warn(message: str) -> None:
    """It names the line that called this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


class ProgressLine:
    """Shows in a terminal or a notebook, once a job has taken a second."""

    def __init__(self, is_wanted: bool) -> None:
        is_seen = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self.start = time.monotonic() + 1 if is_wanted and is_seen else float("inf")
        self.width = 0

    def show(self, text: str) -> None:
        if text and time.monotonic() >= self.start:
            print(f"\r{text:{self.width}}", end="", file=sys.stderr, flush=True)
            self.width = len(text)

    def clear(self) -> None:
        if self.width:
            print(f"\r{'':{self.width}}\r", end="", file=sys.stderr, flush=True)
        self.width = 0


class Job:
    """`tables` has the columns that are wanted of each table, by the option that would write it."""

    def __init__(
        self,
        command: str,
        options: Mapping[str, object],
        feed: Feed,
        tables: Mapping[str, list[str] | None],
        batch_size: int = ALL_ROWS,
    ) -> None:
        self.command, self.feed = command, feed
        self.schemas: dict[str, pa.Schema] = {}
        self.totals: dict[str, int] | None = None
        self.first_error = ""
        self.waiting: list[tuple[str, pa.RecordBatch]] = []
        words = words_of(command, options)
        # The first two would set the log's level for the whole process.
        self.is_quiet, _, self.is_strict = (
            f"--{name}" in words for name in ("quiet", "verbose", "strict")
        )
        words = [word for word in words if word not in ("--quiet", "--verbose")]
        words += ["--", *feed.paths]
        self.progress = ProgressLine(not self.is_quiet)
        with self.speaking_python():
            wanted = {f"--{table}": columns for table, columns in tables.items()}
            self.job = _native.Job(
                command, list(map(os.fsencode, words)), feed.texts is not None, wanted, batch_size
            )
        with self.stopping_on_failure():
            while len(self.schemas) < len(tables):
                self.step()

    @contextmanager
    def speaking_python(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(in_python_words(str(error), self.command)) from None

    @contextmanager
    def stopping_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.job.stop()
            self.progress.clear()
            raise

    def step(self) -> None:
        with self.speaking_python():
            news = self.job.wait()
        for table, headings in news["headings"]:
            self.schemas[table[2:]] = schema_of(headings)
        for table, rows, columns in news["batches"]:
            self.waiting.append((table[2:], batch_of(self.schemas[table[2:]], rows, columns)))
        for notice in [] if self.is_quiet else news["notices"]:
            self.progress.clear()
            warn(in_python_words(notice, self.command))
        self.first_error, self.totals = news["first_error"], news["totals"]
        self.progress.show(news["progress"])
        if self.is_strict and self.first_error:
            raise ValueError(self.first_error)
        if news["wants_rows"] and self.feed.texts is not None:
            texts = next(self.feed.texts, {})
            self.job.feed(list(texts), list(texts.values()), self.feed.rows)

    def batches(self) -> Iterator[tuple[str, pa.RecordBatch]]:
        """Each with its table, to the end of the job."""
        with self.stopping_on_failure():
            while self.totals is None or self.waiting:
                if not self.waiting:
                    self.step()
                waiting, self.waiting = self.waiting, []
                yield from waiting
        self.job.stop()
        self.progress.clear()
        if self.command != "eval":
            self.tell_of_lost_games(self.totals)

    def tell_of_lost_games(self, totals: dict[str, int]) -> None:
        count = totals["invalid"] + totals["skipped"] + totals["unselected_unplayable"]
        if not count:
            return
        message = f"{count:,} game{'s' * (count != 1)} could not be replayed"
        if self.is_strict:
            raise ValueError(message)
        warn(f"{message}. The first is {self.first_error}" if self.first_error else message)

    def whole_tables(self) -> dict[str, pa.Table]:
        batches = list(self.batches())
        return {
            table: pa.Table.from_batches([batch for of, batch in batches if of == table], schema)
            for table, schema in self.schemas.items()
        }
