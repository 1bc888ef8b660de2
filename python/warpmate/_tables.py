"""The tables of `warpmate report` and `warpmate annotate`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol, overload

import pyarrow as pa

from warpmate._job import ALL_ROWS, Job
from warpmate._options import whole_number
from warpmate._sources import Source, open_source

ARGUMENTS = """

    Args:
        source: PGN files or folders as on the command line, Parquet files or a folder of them, or a
            table such as a pandas or Polars frame. In a table, the column `movetext` or `pgn` is
            the game and the other columns are its tags.
        columns: The columns to compute, in this order. By default they are those of the CSV file.
        batch_size: With this, the rows come as a stream of batches of so many, in flat memory.
        **options: Those of `warpmate report`, such as `min_rating=2000`. With `effort` or `nodes`
            the games are searched, and they are those of `warpmate annotate`. Otherwise the
            games' own evals are read. `strict=True` raises for a game that cannot be replayed,
            which else has no rows and is counted in one warning.

    Returns:
        A `pyarrow.Table`, or with `batch_size` a `pyarrow.RecordBatchReader`.
    """


class TableFunction(Protocol):
    @overload
    def __call__(
        self,
        source: Source,
        *,
        columns: Iterable[str] | None = None,
        batch_size: None = None,
        **options: Any,
    ) -> pa.Table: ...
    @overload
    def __call__(
        self,
        source: Source,
        *,
        columns: Iterable[str] | None = None,
        batch_size: int,
        **options: Any,
    ) -> pa.RecordBatchReader: ...


def column_names(columns: Iterable[str] | None) -> list[str] | None:
    if columns is None:
        return None
    names = list(columns)
    if isinstance(columns, str) or not all(isinstance(name, str) for name in names):
        raise TypeError("columns must be a list of names")
    if not names:
        raise ValueError("columns is an empty list")
    return names


def table_function(table: str, summary: str) -> TableFunction:
    def read(
        source: Source,
        *,
        columns: Iterable[str] | None = None,
        batch_size: int | None = None,
        **options: Any,
    ) -> Any:
        rows = ALL_ROWS if batch_size is None else whole_number("batch_size", batch_size)
        if not 1 <= rows <= ALL_ROWS:
            raise ValueError("batch_size must be 1 or more")
        if options.get(table) is not None:
            raise TypeError(f"{table}() returns that table, so it takes no option {table!r}")
        searches = options.get("effort") is not None or options.get("nodes") is not None
        if searches and options.get("output") is None:
            options["no_pgn"] = True
        names = column_names(columns)
        command = "annotate" if searches else "report"
        job = Job(command, options, open_source(source).feed(), {table: names}, rows)
        if batch_size is None:
            return job.whole_tables()[table]
        batches = (batch for _, batch in job.batches())
        return pa.RecordBatchReader.from_batches(job.schemas[table], batches)

    read.__name__ = read.__qualname__ = table
    read.__doc__ = summary + ARGUMENTS
    return read


games = table_function("games", "Gives a row for each game, as `--games` does.")
players = table_function("players", "Gives a row for each player, as `--players` does.")
moves = table_function(
    "moves",
    """Gives a row for each move, as `--moves` does.

    `columns` may also name `bitboards`, `castling`, `ep_square`, `from_square`, `to_square`,
    `promotion` and `result`.""",
)
