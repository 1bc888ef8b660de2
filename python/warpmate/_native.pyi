from typing import Any, TypeAlias, TypedDict

import pyarrow as pa

version: str

class Buffer:
    @property
    def address(self) -> int: ...
    @property
    def size(self) -> int: ...

Heading: TypeAlias = tuple[str, str]  # a column's name and type
Column: TypeAlias = tuple[int, Buffer, Buffer, Buffer]  # nulls, validity, values and text

class News(TypedDict):
    headings: list[tuple[str, list[Heading]]]
    batches: list[tuple[str, int, list[Column]]]
    notices: list[str]
    first_error: str
    progress: str
    wants_rows: bool
    totals: dict[str, int] | None

class Job:
    def __init__(
        self,
        command: str,
        words: list[bytes],
        is_fed: bool,
        tables: dict[str, list[str] | None],
        batch_rows: int,
        /,
    ) -> None: ...
    def wait(self) -> News: ...
    def feed(self, names: list[str], columns: list[pa.Array[Any]], all_rows: int, /) -> None: ...
    def stop(self) -> None: ...

def is_site_export(path: bytes, /) -> bool: ...
def options_of(command: str, /) -> list[tuple[str, str]]: ...
def bitboards(fens: pa.Array[Any], /) -> Buffer: ...
def perft(
    fens: pa.Array[Any], depth: int, device: str, threads: int, hash: int, /
) -> list[str]: ...
def run_command(words: list[bytes], /) -> int: ...
