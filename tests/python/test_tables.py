"""Holds the tables to the command's files, and the boards and moves to python-chess."""

import csv
import io
import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import command

import warpmate as wm

BOARD_COLUMNS = ["bitboards", "castling", "ep_square", "from_square", "to_square", "promotion"]


@pytest.mark.parametrize("name", ["games", "moves", "players"])
@pytest.mark.parametrize("search", [{}, {"nodes": 20, "lines": 2, "first": 8}])
def test_a_table_has_the_values_of_the_commands_file(pgn, tmp_path, name, search):
    search = {key: value for key, value in search.items() if (name, key) != ("games", "lines")}
    words = ["annotate", "--no-pgn"] if search else ["report"]
    words += [pgn, *(f"--{key}={value}" for key, value in search.items()), f"--{name}"]
    command(*words, tmp_path / "rows.jsonl")
    found = getattr(wm, name)(pgn, **search)
    found.validate(full=True)
    expected = list(map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines()))
    assert len(expected) > 5
    assert found.to_pylist() == expected

    header, *rows = csv.reader(io.StringIO(command(*words, "-").decode()))
    assert header == found.column_names
    for cells, row in zip(rows, found.to_pylist(), strict=True):
        for cell, value in zip(cells, row.values(), strict=True):
            assert (None if cell == "" else type(value)(cell.removeprefix("'"))) == value


@pytest.mark.parametrize("read", [wm.games, wm.moves])
def test_each_column_is_the_same_alone(pgn, read):
    whole = read(pgn, column="UTCTime")
    for name in whole.column_names:
        assert read(pgn, columns=[name], column="UTCTime") == whole.select([name]), name


def test_boards_and_moves_are_those_of_python_chess(pgn, games):
    rows = iter(wm.moves(pgn, columns=["fen", "uci", "result", *BOARD_COLUMNS]).to_pylist())
    seen, fens, boards = set(), [], []
    for game in games:
        board = game.board()
        for move in game.mainline_moves():
            pieces = [
                board.pieces_mask(piece, side) for side in (True, False) for piece in range(1, 7)
            ]
            assert next(rows) == {
                "fen": board.fen(),
                "uci": move.uci(),
                "result": game.headers["Result"],
                "bitboards": pieces,
                "castling": board.clean_castling_rights(),
                "ep_square": board.ep_square if board.has_legal_en_passant() else None,
                "from_square": move.from_square,
                "to_square": move.to_square,
                "promotion": move.promotion,
            }
            seen.add((board.is_castling(move), board.is_en_passant(move), move.promotion))
            fens.append(board.fen())
            boards.append(pieces)
            board.push(move)
    assert next(rows, None) is None
    assert len(seen) == 7
    assert np.array_equal(wm.bitboards(fens), np.array(boards, np.uint64))


def test_every_kind_of_source_gives_the_same_rows(pgn, table, folder):
    options = {"column": ["UTCDate", "UTCTime"], "min_rating": 1200}
    expected = wm.games(pgn, **options)
    assert 10 < len(expected) < len(table)
    texts = [f"[Event{text}" for text in pgn.read_text().split("[Event")[1:]]
    polars = pl.from_arrow(table)
    sources = [folder, sorted(folder.rglob("*.parquet")), table, table.to_reader(7), polars]
    sources += [
        polars.cast({"White": pl.Categorical}),
        table.to_pandas().iloc[list(range(len(table)))],
    ]
    sources += [
        table.to_pandas().astype({"WhiteElo": float, "Black": "category"}),
        pd.DataFrame({"PGN": texts}),
    ]
    for source in sources:
        assert wm.games(source, **options) == expected


@pytest.mark.parametrize("size", [1, 1000, 10**9])
def test_batches_have_their_size(folder, size):
    columns = ["game", "san", "cp", "bitboards"]
    reader = wm.moves(folder, columns=columns, batch_size=size)
    assert isinstance(reader, pa.RecordBatchReader)
    batches = list(reader)
    assert all(len(batch) == size for batch in batches[:-1])
    assert pa.Table.from_batches(batches) == wm.moves(folder, columns=columns)


def test_no_game_gives_typed_columns(pgn, table):
    for empty in (wm.moves(pgn, player="nobody"), wm.moves(table.slice(0, 0))):
        assert (len(empty), empty.schema) == (0, wm.moves(pgn).schema)


def test_a_bad_row_shifts_no_other():
    texts = ["1. e4 *", None, "1. e5 *", "1. e4 e5 * 1. d4 d5 *", "1. d4 d5 *", "1. c4"]
    source = pa.table({"White": ["a", "b", "c", "d", 'e"]\n1. f3', None], "movetext": texts})
    with pytest.warns(UserWarning, match="3 games could not be replayed.*game 2.*null") as caught:
        found = wm.games(source, columns=["game", "white", "plies"])
    assert [warning.filename for warning in caught] == [__file__]
    assert found.to_pydict() == {
        "game": [1, 5, 6],
        "white": ["a", 'e"] 1. f3', None],
        "plies": [1, 2, 1],
    }
    with pytest.raises(ValueError, match="game 2"):
        wm.games(source, strict=True)
    with pytest.raises(ValueError, match="game 2"):
        list(wm.games(source, strict=True, batch_size=1))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"min_ratin": 5}, TypeError, "did you mean 'min_rating'"),
        ({"min_rating": "5"}, TypeError, "min_rating must be a whole number"),
        ({"min_rating": -5}, ValueError, "^min_rating: -5"),
        ({"dedupe": 1}, TypeError, "True or False"),
        ({"player": []}, ValueError, "empty list"),
        ({"seed": 3}, ValueError, "seed needs sample"),
        ({"effort": "great"}, ValueError, "effort"),
        ({"syzygy": "tables"}, TypeError, "without a search"),
        ({"columns": ["game", "bitboard"]}, ValueError, "no column bitboard;"),
        ({"columns": ["game", "game"]}, ValueError, "twice"),
        ({"columns": "game"}, TypeError, "list"),
        ({"batch_size": 0}, ValueError, "batch_size"),
    ],
)
def test_a_wrong_option_is_named(pgn, options, error, words):
    with pytest.raises(error, match=words):
        wm.moves(pgn, **options)


def test_a_wrong_source_is_named(pgn, folder, tmp_path):
    (tmp_path / "cut.parquet").write_bytes(b"PAR1")
    cases = [
        (tmp_path / "absent.pgn", FileNotFoundError, "absent.pgn"),
        (tmp_path / "cut.parquet", OSError, "cut.parquet"),
        ([pgn, folder], ValueError, "both Parquet and PGN"),
        (pa.table({"moves": ["1. e4"]}), ValueError, "movetext or pgn"),
        (pa.table({"movetext": [1]}), TypeError, "movetext must hold text"),
        (pa.table({"movetext": ["1. e4"], "clocks": [[1]]}), TypeError, "clocks"),
        (pd.DataFrame({"movetext": ["1. e4", 5]}), TypeError, "movetext"),
        (5, TypeError, "path"),
    ]
    for source, error, words in cases:
        with pytest.raises(error, match=words):
            wm.games(source)
