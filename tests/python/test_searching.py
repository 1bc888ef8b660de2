"""`evaluate`, `perft` and `annotate`, and how the module shares its process."""

import json
import signal
import subprocess
import sys

import chess
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import ROOT, command

import warpmate as wm

MATED = "R5k1/5ppp/8/8/8/8/8/6K1 b - - 1 1"
FENS = [chess.STARTING_FEN, "6k1/5ppp/8/8/8/8/8/R5K1  w - -", MATED, "startpos moves e2e4"]
SAMPLE = ROOT / "data" / "sample.pgn"


@pytest.mark.parametrize("options", [{"nodes": 0}, {"nodes": 500}, {"nodes": 500, "lines": 2}])
def test_evaluate_agrees_with_the_command(tmp_path, options):
    (tmp_path / "in.fen").write_text("\n".join(FENS))
    words = [f"--{name}={value}" for name, value in options.items()]
    printed = command("eval", tmp_path / "in.fen", "--jsonl", *words).splitlines()
    found = wm.evaluate(FENS, **options)
    names = ["fen", "cp", "mate", "best", "pv", "depth", "nodes", "error"]
    assert found.column_names == names + ["lines"] * ("lines" in options)
    for row, expected in zip(found.to_pylist(), map(json.loads, printed), strict=True):
        expected |= {"fen": expected["input"], "pv": expected["pv"] or None}
        assert row == {name: expected[name] for name in row}


@pytest.mark.parametrize(
    "column", [list, iter, np.array, pd.Series, pl.Series, pa.array, pd.Categorical]
)
def test_a_bad_position_is_a_row_with_an_error(column):
    fens = [None, "", "# no FEN", FENS[1], f"{FENS[0]}\n{FENS[0]}"]
    found = wm.evaluate(column(fens), nodes=500, lines=1)
    assert found["fen"].to_pylist() == fens
    assert found["best"].to_pylist() == [None, None, None, "a1a8", None]
    assert (
        found["error"].is_null().to_pylist()
        == found["lines"].is_valid().to_pylist()
        == [False, False, False, True, False]
    )


def test_what_is_no_column_of_fens_is_refused():
    for read in (wm.evaluate, wm.bitboards, lambda fens: wm.perft(fens, 1)):
        assert len(read([])) == 0
        for fens in (FENS[0], [FENS[0], 5], pd.Series([1, 2]), pd.DataFrame({"fen": FENS})):
            with pytest.raises(TypeError, match="fens"):
                read(fens)
    with pytest.raises(ValueError, match=r"fens\[1\].*FEN is invalid"):
        wm.bitboards([FENS[0], "8/8 w - -"])


def test_perft():
    assert wm.perft([FENS[0], MATED, FENS[3]], 3) == [8902, 0, 13160]
    with pytest.raises(ValueError, match="depth"):
        wm.perft(FENS, 65)


def test_annotate_writes_the_commands_bytes(tmp_path):
    expected = command("annotate", SAMPLE, "--nodes", 200, "--html", tmp_path / "a.html")
    totals = wm.annotate(SAMPLE, tmp_path / "out.pgn", nodes=200, html=tmp_path / "b.html")
    assert (tmp_path / "out.pgn").read_bytes() == expected
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    assert (totals["games"], totals["invalid"]) == (expected.count(b"[Event "), 0)

    wm.annotate(SAMPLE, tmp_path / "out.parquet", nodes=200, moves=tmp_path / "moves.parquet")
    assert "".join(pq.read_table(tmp_path / "out.parquet")["pgn"].to_pylist()).encode() == expected
    assert pq.read_table(tmp_path / "moves.parquet") == wm.moves(SAMPLE, nodes=200)


def test_annotated_parquet_keeps_the_sources_rows(table, folder, tmp_path):
    options = {"nodes": 10, "max_plies": 50}
    wm.annotate(folder, tmp_path / "out.parquet", **options)
    written = pq.read_table(tmp_path / "out.parquet")
    numbers = wm.games(folder, max_plies=50)["game"].to_numpy()
    assert written.drop_columns(["movetext", "Warpmate"]) == table.take(numbers - 1).drop_columns(
        "movetext"
    )
    columns = ["uci", "cp", "mate", "clock"]
    assert wm.moves(tmp_path / "out.parquet", columns=columns) == wm.moves(
        folder, columns=columns, **options
    )


def test_annotating_a_table_loses_nothing(tmp_path):
    source = pa.table({"id": [7, 8, 9], "movetext": ["1. e5 *", None, "1. e4 *"]})
    output = tmp_path / "out.parquet"
    with pytest.warns(UserWarning, match="2 games"):
        wm.annotate(source, output, nodes=10)
    illegal, null, good = pq.read_table(output).to_pylist()
    assert [illegal, null] == [row | {"Warpmate": None} for row in source.to_pylist()[:2]]
    assert "[%eval" in good["movetext"]
    before = output.read_bytes()
    with pytest.raises(ValueError, match="game 1"):
        wm.annotate(source, output, nodes=10, strict=True)
    with pytest.raises(ValueError, match="already an input"):
        wm.annotate(output, output, nodes=10)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_the_command_names_parquet(folder):
    for source in (folder, next(folder.rglob("*.parquet"))):
        with pytest.raises(subprocess.CalledProcessError) as failure:
            command("validate", source)
        assert b"Parquet, which the Python module reads" in failure.value.stderr


def python(code, **options):
    return subprocess.Popen(
        [sys.executable, "-c", f"import warpmate as wm\n{code}"], text=True, **options
    )


@pytest.mark.parametrize(
    "call",
    [
        f"wm.moves({str(SAMPLE)!r}, nodes=10**8)",
        f"wm.evaluate([{FENS[0]!r}] * 99, nodes=10**8)",
        f"wm.perft([{FENS[0]!r}], 12, hash=1)",
    ],
)
def test_other_threads_run_and_ctrl_c_stops_it(call):
    """The line is printed by a thread that needs the interpreter while the call is at work."""
    code = "import threading; wm.moves, wm.evaluate\n"
    code += f"threading.Timer(0.5, print, ['working'], {{'flush': True}}).start(); {call}"
    with python(code, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == "working\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=120)[1].endswith("KeyboardInterrupt\n")


def test_a_notebook_shows_progress():
    code = (
        f"import sys; sys.modules['ipykernel'] = sys; wm.evaluate([{FENS[0]!r}] * 99, nodes=10**8)"
    )
    with python(code, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() + process.stderr.read(10) == "\n0 position"
        process.kill()


def test_a_reader_may_be_left_open(folder):
    code = f"reader = wm.moves({str(folder)!r}, batch_size=1); next(reader)"
    with python(code, stderr=subprocess.PIPE) as process:
        assert (process.communicate(timeout=120)[1], process.returncode) == ("", 0)


def test_the_module_is_the_command_too():
    words = ["annotate", SAMPLE, "--nodes", "50"]
    done = subprocess.run(
        [sys.executable, "-m", "warpmate", *words], capture_output=True, check=True
    )
    assert done.stdout == command(*words)
    assert command("--version").decode().split() == ["warpmate", wm.__version__]


MOVES = "1. e4 e5 2. Nf3 1-0"


def test_tags_in_front_of_the_movetext_are_kept(tmp_path):
    set_up = '[White "Ann"]\n[FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"]\n\n1. Ra7 *'
    wm.annotate(pa.table({"movetext": [set_up, MOVES]}), tmp_path / "out.parquet", nodes=10)
    assert wm.games(tmp_path / "out.parquet", strict=True)["white"].to_pylist() == ["Ann", None]
    assert pq.read_table(tmp_path / "out.parquet")["movetext"][1].as_py().startswith("1. e4")


@pytest.mark.parametrize("kind", [pl.String, pl.Categorical])
def test_polars_text_reaches_parquet(tmp_path, kind):
    frame = pl.DataFrame({"movetext": [MOVES] * 2, "White": ["Ann", "Bob"]}).cast(kind)
    wm.annotate(frame, tmp_path / "annotated.parquet", nodes=10)
    wm.write_parquet(frame, tmp_path / "copy.parquet")
    assert wm.games(tmp_path)["white"].to_pylist() == ["Ann", "Bob"] * 2


def test_a_partition_is_a_tag(tmp_path):
    table = pa.table({"movetext": [MOVES] * 3, "Event": ["a b/c", "d", None]})
    pq.write_to_dataset(table, tmp_path / "in", partition_cols=["Event"])
    wm.annotate(tmp_path / "in", tmp_path / "out.parquet", nodes=10)
    for source in ("in", "out.parquet"):
        assert wm.games(tmp_path / source)["event"].to_pylist() == [None, "a b/c", "d"]


def test_a_folder_neither_loses_nor_gains_games(tmp_path):
    pq.write_table(pa.table({"movetext": [MOVES]}), tmp_path / "a.parquet")
    (tmp_path / "notes.json").write_text("{}")
    with pytest.raises(ValueError, match="would be read from its folder"):
        wm.annotate(tmp_path, tmp_path / "out.parquet", nodes=10)
    (tmp_path / "b.ndjson").write_text(json.dumps({"pgn": MOVES}))
    with pytest.raises(ValueError, match="both Parquet and PGN or JSON"):
        wm.games(tmp_path)


def test_an_empty_cell_is_no_tag_and_nul_bytes_are_damage():
    assert len(wm.games(pa.table({"movetext": [MOVES], "FEN": [""]}), strict=True)) == 1
    with pytest.raises(ValueError, match="NUL"):
        wm.games(pa.table({"movetext": ["1. e4\0\0\0\0\0 e5 *"]}), strict=True)
