"""Arrow arrays around the buffers that a job has filled."""

from __future__ import annotations

from typing import Any

import pyarrow as pa

from warpmate import _native

BOARDS = 12
TYPES: dict[str, pa.DataType] = {
    "text": pa.string(),
    "words": pa.list_(pa.string()),
    "small_integer": pa.int16(),
    "integer": pa.int64(),
    "number": pa.float64(),
    "flag": pa.bool_(),
    "bitboard": pa.uint64(),
    "bitboards": pa.list_(pa.uint64(), BOARDS),
}


def schema_of(headings: list[_native.Heading]) -> pa.Schema:
    return pa.schema([(name, TYPES[kind]) for name, kind in headings])


def shared(buffer: _native.Buffer) -> pa.Buffer:
    return pa.foreign_buffer(buffer.address, buffer.size, buffer)


def array_of(kind: pa.DataType, rows: int, column: _native.Column) -> pa.Array[Any]:
    nulls, validity, values, text = column
    buffers: list[Any] = [shared(validity) if nulls else None, shared(values)]
    if kind == TYPES["bitboards"]:
        boards = pa.Array.from_buffers(pa.uint64(), BOARDS * rows, buffers, 0)
        return pa.FixedSizeListArray.from_arrays(boards, BOARDS)
    if kind == TYPES["words"]:
        import pyarrow.compute as pc

        return pc.split_pattern(array_of(pa.string(), rows, column), " ")
    if kind == TYPES["text"]:
        buffers.append(shared(text))
    return pa.Array.from_buffers(kind, rows, buffers, nulls)


def batch_of(schema: pa.Schema, rows: int, columns: list[_native.Column]) -> pa.RecordBatch:
    pairs = zip(schema.types, columns, strict=True)
    return pa.RecordBatch.from_arrays([array_of(t, rows, c) for t, c in pairs], schema=schema)


def without_views(schema: pa.Schema) -> pa.Schema:
    """Polars gives its text as views, on which few of Arrow's functions work."""

    def plain(kind: Any) -> Any:
        if isinstance(kind, pa.DictionaryType):
            return pa.dictionary(kind.index_type, plain(kind.value_type), kind.ordered)
        if kind == pa.string_view():
            return pa.large_string()
        return pa.large_binary() if kind == pa.binary_view() else kind

    fields = [field.with_type(plain(field.type)) for field in schema]
    return pa.schema(fields).with_metadata(schema.metadata or {})
