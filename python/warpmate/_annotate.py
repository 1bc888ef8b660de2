"""`warpmate annotate`, with Parquet among its inputs and outputs."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyarrow as pa

from warpmate._job import Job
from warpmate._parquet import parquet_writer
from warpmate._sources import FilePath, Source, game_column, is_parquet, open_source

TABLES = ("output", "moves", "candidates", "games", "players")
ROWS_A_GROUP = 32_768


class AnnotatedRows:
    """Gives the rows of the source again, with the annotated games in place of their own."""

    def __init__(self, schema: pa.Schema) -> None:
        self.game = game_column(schema, "the table")
        self.is_movetext = self.game.lower() == "movetext"
        self.source_names = schema.names
        self.kept = [name for name in schema.names if name != "Warpmate"]
        fields = [
            pa.field(name, pa.string()) if name == self.game else schema.field(name)
            for name in self.kept
        ]
        self.schema = pa.schema([*fields, pa.field("Warpmate", pa.string())])
        self.held: deque[pa.RecordBatch] = deque()
        self.first_held = 1  # the number of its game

    def holding(self, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            if sorted(batch.schema.names) != sorted(self.source_names):
                raise ValueError(
                    "the source's files differ in their columns, so no one file can hold them"
                )
            self.held.append(batch)
            yield batch

    def of(self, annotated: pa.RecordBatch) -> pa.Table:
        import pyarrow.compute as pc

        numbers = annotated["game"].to_numpy()
        parts = []
        while True:
            places = numbers[numbers >= self.first_held] - self.first_held
            parts.append(self.plain(self.held[0]).take(places[places < len(self.held[0])]))
            if places[-1] < len(self.held[0]):
                break
            self.first_held += len(self.held.popleft())
        rows = pa.concat_tables(parts)
        # A game that could not be annotated keeps its text.
        is_annotated = annotated["Warpmate"].is_valid()
        text = annotated["pgn"]
        if self.is_movetext:
            # No other column would keep the tags that stand in front of the moves.
            has_tags = pc.match_substring_regex(rows[self.game], r'(?m)^\W*\[\s*\w+\s*"')
            text = pc.if_else(has_tags, text, annotated["movetext"])
        text = pc.if_else(is_annotated, text, rows[self.game])
        rows = rows.set_column(self.kept.index(self.game), self.game, text)
        return rows.append_column("Warpmate", annotated["Warpmate"])

    def plain(self, batch: pa.RecordBatch) -> pa.Table:
        kept = pa.schema([self.schema.field(name) for name in self.kept])
        return pa.Table.from_batches([batch]).select(self.kept).cast(kept)


def refuse_lost_files(outputs: Iterable[FilePath], inputs: list[str]) -> None:
    taken = {Path(path).resolve() for path in inputs}
    for output in outputs:
        if Path(output).resolve() in taken:
            raise ValueError(
                f"{os.fspath(output)} is already an input or an output; write elsewhere"
            )
        if taken & set(Path(output).resolve().parents):
            raise ValueError(f"{os.fspath(output)} would be read from its folder; write elsewhere")
        taken.add(Path(output).resolve())


def annotate(source: Source, output: FilePath | None, **options: Any) -> dict[str, int]:
    """Does what `warpmate annotate` does.

    Args:
        source: As for `games`.
        output: A PGN or Parquet file, or None if only tables are wanted. From a table, Parquet has
            the source's columns and `Warpmate`. From PGN, it has `game` and `pgn`.
        **options: Those of the command, such as `effort="bulk"` or `html="report.html"`. `moves`,
            `games`, `players` and `candidates` may name Parquet files too. A job that writes
            Parquet keeps no checkpoints.

    Returns:
        The job's totals, such as `games`, `invalid`, `positions`, `nodes` and `blunder`.
    """
    options["output"] = output
    parquet = {
        table: options.pop(table)
        for table in TABLES
        if isinstance(options.get(table), str | os.PathLike) and is_parquet(options[table])
    }
    if output is None:
        options["no_pgn"] = True
    opened = open_source(source)
    refuse_lost_files(parquet.values(), opened.paths)
    tables: dict[str, list[str] | None] = dict.fromkeys(parquet)
    rows = None
    if "output" in parquet and opened.schema is not None:
        rows = AnnotatedRows(opened.schema)
        opened.batches = rows.holding(opened.batches)
        tables["output"] = ["game", "pgn", "Warpmate", *(["movetext"] if rows.is_movetext else [])]
    elif "output" in parquet:
        tables["output"] = ["game", "pgn"]

    job = Job("annotate", options, opened.feed(), tables, ROWS_A_GROUP)
    with job.stopping_on_failure(), ExitStack() as files:
        schemas = job.schemas | ({"output": rows.schema} if rows else {})
        writers = {
            table: files.enter_context(parquet_writer(path, schemas[table]))
            for table, path in parquet.items()
        }
        for table, batch in job.batches():
            writers[table].write(rows.of(batch) if rows and table == "output" else batch)
    return job.totals or {}
