"""Parquet files that take their names only when they are whole."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from warpmate._sources import ArrowStream, FilePath, read_stream

if TYPE_CHECKING:
    from pyarrow.parquet import ParquetWriter


@contextmanager
def parquet_writer(path: FilePath, schema: pa.Schema) -> Iterator[ParquetWriter]:
    import pyarrow.parquet as pq

    target = Path(path).resolve()
    partial = target.with_name(f".{target.name}.{os.urandom(4).hex()}.partial")
    try:
        with pq.ParquetWriter(partial, schema, compression="zstd") as writer:
            yield writer
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_parquet(rows: ArrowStream, path: FilePath) -> None:
    """Writes a table, or the batches of `batch_size=` one at a time, as a Parquet file.

    If it fails, an earlier file of that name stays as it was.
    """
    reader = read_stream(rows)
    with parquet_writer(path, reader.schema) as writer:
        for batch in reader:
            writer.write_batch(batch)
