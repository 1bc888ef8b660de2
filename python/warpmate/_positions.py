"""Work on single positions, which are given as FENs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import pyarrow as pa

from warpmate import _native
from warpmate._arrow import BOARDS, shared
from warpmate._job import Job
from warpmate._options import text_of, whole_number
from warpmate._sources import ROWS_AT_ONCE, ArrowStream, Feed, require_text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Fens: TypeAlias = Iterable[str | None] | ArrowStream

EVALUATION_COLUMNS = ["cp", "mate", "best", "pv", "depth", "nodes", "error"]


def fen_array(fens: Fens) -> pa.Array[Any]:
    if isinstance(fens, str | bytes):
        raise TypeError("fens must be a list or a column; put a single FEN in a list")
    given: Any = fens
    try:
        if hasattr(fens, "__arrow_c_stream__") or isinstance(fens, pa.Array):
            array: Any = fens if isinstance(fens, pa.Array) else pa.chunked_array(given)
        else:
            array = pa.array(list(given), pa.large_string(), from_pandas=True)
        if array.null_count == len(array):
            return pa.nulls(len(array), pa.large_string())
        require_text(array.type, "fens")
        if isinstance(array.type, pa.DictionaryType):
            array = array.cast(pa.dictionary(pa.int32(), pa.large_string()))
        array = array.cast(pa.large_string())
    except (pa.ArrowInvalid, pa.ArrowTypeError, UnicodeError) as error:
        raise TypeError(f"the column fens must hold text: {error}") from error
    whole: pa.Array[Any] = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    return whole


def lines_by_position(lines: pa.Table, errors: pa.ChunkedArray[Any]) -> pa.Array[Any]:
    import numpy as np

    starts = np.searchsorted(lines["position"].to_numpy(), np.arange(1, len(errors) + 2))
    fields = lines.drop_columns("position")
    values = pa.StructArray.from_arrays(
        [column.combine_chunks() for column in fields.columns], fields.column_names
    )
    return pa.ListArray.from_arrays(
        pa.array(starts, pa.int32()), values, mask=errors.is_valid().combine_chunks()
    )


def evaluate(fens: Fens, **options: Any) -> pa.Table:
    """Searches positions, as `warpmate eval` does.

    Args:
        fens: A list or a column of FENs, or of lines of EPD.
        **options: Those of `warpmate eval`, such as `nodes=10_000` or `lines=3`.

    Returns:
        A row for each input, in order: `fen` as it was given, `cp` and `mate` from White's side,
        `best`, `pv`, `depth`, `nodes` and `error`. A null or an invalid FEN has only an `error`.
        `lines=` adds the column `lines`, and `test=True` the column `solved`.
    """
    if options.get("output") is not None or options.get("jsonl"):
        raise TypeError("evaluate() returns its table, so it takes neither output nor jsonl")
    array = fen_array(fens)
    texts = (
        {"fen": array.slice(start, ROWS_AT_ONCE)} for start in range(0, len(array), ROWS_AT_ONCE)
    )
    wanted: dict[str, list[str] | None] = {
        "output": EVALUATION_COLUMNS + ["solved"] * bool(options.get("test"))
    }
    if options.get("lines") is not None:
        wanted["lines"] = None
    tables = Job("eval", options, Feed(["-"], texts, len(array)), wanted).whole_tables()
    parts = [
        array.slice(start, 1 << 20).cast(pa.string()) for start in range(0, len(array), 1 << 20)
    ]
    table = tables["output"].add_column(0, "fen", pa.chunked_array(parts, pa.string()))
    if options.get("test"):
        table = table.drop_columns("solved").append_column(
            "solved", table["solved"].cast(pa.bool_())
        )
    if "lines" in tables:
        table = table.append_column("lines", lines_by_position(tables["lines"], table["error"]))
    return table


def perft(
    fens: Fens, depth: int, *, device: str = "auto", threads: int | None = None, hash: int = 1024
) -> list[int]:
    """Counts the sequences of `depth` plies from each position, as `warpmate perft` does.

    `hash` is the size of each device's table in MiB. An invalid FEN raises ValueError.
    """
    numbers = {"depth": depth, "threads": 0 if threads is None else threads, "hash": hash}
    for name, number in numbers.items():
        if not 0 <= whole_number(name, number) < 2**31:
            raise ValueError(f"{name} cannot be {number}")
    depth, threads, hash = map(int, numbers.values())
    counts = _native.perft(fen_array(fens), depth, text_of("device", device), threads, hash)
    return list(map(int, counts))


def bitboards(fens: Fens) -> NDArray[np.uint64]:
    """Gives an array of the shape (N, 12) for N positions. An invalid FEN raises ValueError.

    A row has White's pawns, knights, bishops, rooks, queens and king, and then Black's. Bit 0 is
    a1, bit 1 is b1, and bit 63 is h8.
    """
    import numpy as np

    boards = shared(_native.bitboards(fen_array(fens)))
    return np.frombuffer(memoryview(boards), np.uint64).reshape(-1, BOARDS).copy()
