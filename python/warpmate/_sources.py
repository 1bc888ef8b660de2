"""Where games come from: files that the C++ code reads itself, or tables whose rows it is fed."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, TypeAlias, runtime_checkable
from urllib.parse import unquote

import pyarrow as pa

from warpmate import _native
from warpmate._arrow import without_views
from warpmate._options import text_of

ROWS_AT_ONCE = 2048
GAME_COLUMNS = ("movetext", "pgn")


@runtime_checkable
class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


FilePath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = FilePath | Sequence[FilePath] | ArrowStream


@dataclass
class Feed:
    """What a job reads: files, or else columns of text in the place of standard input."""

    paths: list[str]
    texts: Iterator[dict[str, pa.Array[Any]]] | None = None
    rows: int = 0  # 0 where that is not known


@dataclass
class Input:
    paths: list[str] = field(default_factory=list)
    schema: pa.Schema | None = None  # of a table; that of its first file
    batches: Iterable[pa.RecordBatch] = ()
    rows: int = 0

    def feed(self) -> Feed:
        if self.schema is None:
            return Feed(self.paths)
        return Feed(["-"], text_columns(self.batches), self.rows)


def is_parquet(path: FilePath) -> bool:
    return Path(path).suffix.lower() in (".parquet", ".pq")


def parquet_files(path: str) -> list[str]:
    """Tools such as Spark keep their own files under names that begin with . or _."""
    if not Path(path).is_dir():
        return [path] * is_parquet(path)
    return [
        str(file)
        for file in sorted(Path(path).rglob("*"))
        if is_parquet(file)
        and file.is_file()
        and not any(part.startswith((".", "_")) for part in file.relative_to(path).parts)
    ]


def has_other_games(folder: str) -> bool:
    return any(
        ".pgn" in file.name.lower() or _native.is_site_export(bytes(file))
        for file in Path(folder).rglob("*")
        if not is_parquet(file)
    )


def partition_tags(path: str) -> dict[str, str | None]:
    """A partitioned table keeps a column in its folders' names, as in ECO=B20/part-0.parquet.

    Only a name with a capital letter is a tag, unlike the year=2025 of Lichess's folders.
    """
    found = (re.fullmatch(r"([A-Z]\w*)=(.*)", part) for part in Path(path).parent.parts)
    return {
        each[1]: None if each[2] == "__HIVE_DEFAULT_PARTITION__" else unquote(each[2])
        for each in found
        if each
    }


def open_parquet(given: list[str], paths: list[str]) -> Input:
    import pyarrow.parquet as pq

    def opened(path: str) -> pq.ParquetFile:
        try:
            return pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False)
        except pa.ArrowInvalid as error:
            raise OSError(f"cannot read {path}: {error}") from error

    def whole(batch: pa.RecordBatch, path: str) -> pa.RecordBatch:
        batch = batch.cast(without_views(batch.schema))
        for name, value in partition_tags(path).items():
            if name not in batch.schema.names:
                batch = batch.append_column(name, pa.array([value] * len(batch), pa.string()))
        return batch

    def batches() -> Iterator[pa.RecordBatch]:
        for path in paths:
            with opened(path) as file:
                for batch in file.iter_batches(ROWS_AT_ONCE, use_threads=False):
                    yield whole(batch, path)

    rows, schemas = 0, []
    for path in paths:
        with opened(path) as file:
            game_column(file.schema_arrow, path)
            rows += file.metadata.num_rows
            schemas.append(file.schema_arrow)
    empty = pa.RecordBatch.from_pylist([], schemas[0])
    return Input([*given, *paths], whole(empty, paths[0]).schema, batches(), rows)


def read_stream(rows: ArrowStream) -> pa.RecordBatchReader:
    reader = (
        rows if isinstance(rows, pa.RecordBatchReader) else pa.RecordBatchReader.from_stream(rows)
    )
    schema = without_views(reader.schema)
    return pa.RecordBatchReader.from_batches(schema, (batch.cast(schema) for batch in reader))


def open_source(source: Source) -> Input:
    if isinstance(source, ArrowStream):
        try:
            reader = read_stream(source)
        except (pa.ArrowInvalid, pa.ArrowTypeError) as error:
            raise TypeError(f"the source is no table that Arrow can hold: {error}") from error
        game_column(reader.schema, "the table")
        return Input([], reader.schema, reader, len(source) if isinstance(source, Sized) else 0)
    is_one = isinstance(source, str | os.PathLike) or not isinstance(source, Iterable)
    given = [source] if is_one else list(source)  # type: ignore[arg-type]
    if not all(isinstance(each, str | os.PathLike) for each in given):
        raise TypeError("the source must be a path, a list of paths or a table")
    paths = [text_of("the source", each) for each in given]
    if not paths:
        raise ValueError("the source is an empty list")
    files = [parquet_files(path) for path in paths]
    if not any(files):
        return Input(paths)
    if not all(files) or any(map(has_other_games, paths)):
        raise ValueError("the source has both Parquet and PGN or JSON; name the files of one kind")
    return open_parquet(paths, [file for each in files for file in each])


def game_column(schema: pa.Schema, table: str) -> str:
    found = [name for name in schema.names if name.lower() in GAME_COLUMNS]
    if len(found) != 1:
        raise ValueError(f"{table} must have one column movetext or pgn, and has {schema.names}")
    require_text(schema.field(found[0]).type, found[0])
    return found[0]


def require_text(kind: pa.DataType, name: str) -> None:
    values = kind.value_type if isinstance(kind, pa.DictionaryType) else kind
    if not re.fullmatch(r"null|(large_)?(string|binary)(_view)?", str(values)):
        raise TypeError(f"the column {name} must hold text, not {kind}")


def tag_values(column: pa.Array[Any], name: str) -> pa.Array[Any]:
    """As PGN writes them."""
    import pyarrow.compute as pc

    try:
        if isinstance(column, pa.DictionaryArray):
            column = column.dictionary_decode()
        if pa.types.is_date(column.type) or (
            pa.types.is_timestamp(column.type) and name.lower().endswith("date")
        ):
            days = column.cast(pa.date32(), safe=False).cast(pa.large_string())
            return pc.replace_substring(days, "-", ".")
        if pa.types.is_time(column.type):
            column = column.cast(pa.time32("s"), safe=False)
        return column if "binary" in str(column.type) else column.cast(pa.large_string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
        raise TypeError(f"the column {name} cannot be a tag, as it holds {column.type}") from error


def text_columns(batches: Iterable[pa.RecordBatch]) -> Iterator[dict[str, pa.Array[Any]]]:
    """A few rows at a time, with the games first and then the tags."""
    for whole in batches:
        game = game_column(whole.schema, "the table")
        # The index of a pandas frame has such a name.
        tags = [name for name in whole.schema.names if name != game and not name.startswith("__")]
        for start in range(0, len(whole), ROWS_AT_ONCE):
            batch = whole.slice(start, ROWS_AT_ONCE)
            yield {
                re.sub(r"^(?![A-Za-z0-9])", "Tag", re.sub(r"[^A-Za-z0-9_]", "_", name)): tag_values(
                    batch[name], name
                ).cast(pa.large_binary())
                for name in [game, *tags]
            }
