"""`eval` on test suites, into files, across a stop, and with someone's engine."""

import csv
import gzip
import json

import pytest

MATE = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -"
BLACK_MATES = "r3k3/8/8/8/8/8/5PPP/6K1 b - -"


@pytest.mark.parametrize(
    ("line", "solved"),
    [
        (f"{MATE} bm Ra8#;", True),
        (f"{MATE} bm O-O-O a1a8;", True),
        (f"{MATE} bm Ra7;", False),
        (f"{MATE} am Ra8;", False),
        (f"{MATE} am Ra7 Kd1;", True),
        (f"{MATE} bm Ra8; am Ra8;", False),
        (f'{MATE} c0 "bm Ra8;";', None),
        (f"{MATE} bm Qd1;", None),
        (f"{BLACK_MATES} bm #2;", True),
        (f"{BLACK_MATES} dm 1;", True),
        (f"{BLACK_MATES} bm #-1;", False),
    ],
)
def test_a_suite_is_scored(warpmate, line, solved):
    done = warpmate("eval", "-", "--test", "--jsonl", stdin=f'{line} id "a; b";\n')
    row = json.loads(done.stdout)
    assert (row["solved"], row["id"]) == (solved, "a; b")
    assert f"Solved {int(bool(solved))} of {int(solved is not None)}" in done.stderr


def test_a_suite_in_lines(warpmate):
    text = f'{MATE} bm Ra8; id "one";\n{MATE} bm Ra7;\nnonsense\n'
    lines = warpmate("eval", "-", "--test", stdin=text, code=1).stdout.decode().splitlines()
    assert [line.split("\t")[3:] for line in lines] == [["solved", "one"], ["unsolved", ""]]
    assert "solved" not in warpmate.rows("eval", "-", stdin=text, code=1)[0]
    assert "--nodes" in warpmate("eval", "-", "--test", "--nodes", 0, stdin=text, code=2).stderr


@pytest.fixture
def positions(warpmate, sample, tmp_path):
    warpmate("convert", "-", "-o", tmp_path / "in.epd", stdin=sample)
    return tmp_path / "in.epd"


def test_output_to_a_file(warpmate, positions, tmp_path):
    words = ["eval", positions, "--nodes", 10]
    warpmate(*words, "-o", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_bytes() == warpmate(*words).stdout
    warpmate(*words, "-o", tmp_path / "out.jsonl.gz")
    packed = (tmp_path / "out.jsonl.gz").read_bytes()
    assert gzip.decompress(packed) == warpmate(*words, "--jsonl").stdout
    assert "would replace" in warpmate(*words, "-o", positions, code=2).stderr
    assert ".pgn" in warpmate(*words, "-o", tmp_path / "out.pgn", code=2).stderr
    assert "see -o" in warpmate(*words, "--resume", code=2).stderr


def test_resuming_gives_the_bytes_and_counts_of_one_run(warpmate, positions, tmp_path):
    text = f"{MATE} bm Ra8;\n{positions.read_text()}{MATE} bm Ra8;\n{MATE} bm Ra7;\n"
    words = ["eval", "-", "--test", "--device", "cpu"]
    job = [*words, "-o", "out.jsonl", "--checkpoint-seconds", 0, "--nodes"]
    warpmate.kill_at_a_checkpoint(*job, 200, stdin=text[:-2000], cwd=tmp_path)
    assert "--nodes" in warpmate(*job, 100, stdin=text, cwd=tmp_path, code=2).stderr
    said = warpmate(*job, 200, stdin=text, cwd=tmp_path).stderr
    assert "Resuming after position" in said
    assert "Solved 2 of 3" in said
    whole = warpmate(*words, "--nodes", 200, "--jsonl", stdin=text).stdout
    assert (tmp_path / "out.jsonl").read_bytes() == whole


def test_with_stockfish(warpmate, stockfish):
    text = f"{MATE} bm Ra8;\n{BLACK_MATES} bm Ra1;\nR5k1/5ppp/8/8/8/8/8/4K3 b - -\n"
    rows = warpmate.rows("eval", "-", "--test", "--engine", stockfish, "--threads", 1, stdin=text)
    assert [(row["mate"], row["solved"]) for row in rows] == [(1, True), (-1, True), (0, None)]
    warpmate("eval", "-", "--engine", stockfish, "--nodes", 0, stdin=text, code=2)


def test_a_position_that_an_engine_cannot_search(warpmate, scripted_engine, tmp_path, monkeypatch):
    monkeypatch.setenv("LOG", str(tmp_path / "log"))
    engine = scripted_engine("searching_engine.py", "crashes")
    text = f"{MATE}\n6k1/8/8/8/P7/8/8/4K3 b - -\n{BLACK_MATES}\n"
    rows = warpmate.rows("eval", "-", "--engine", engine, "--threads", 1, stdin=text, code=1)
    assert [row["cp"] for row in rows] == [200, None, -200]
    assert "engine" in rows[1]["error"]


@pytest.mark.parametrize("name", ["=1+1", " @A1", '"=1+1"'])
def test_an_id_is_no_formula(warpmate, name):
    done = warpmate("eval", "-", "--test", "--nodes", 10, stdin=f'{MATE} bm Ra8; id "{name}";')
    assert done.stdout.decode().endswith(f"\t'{name.strip()}\n")


def rows_of_csv(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_csv_keeps_every_row_and_column(warpmate, tmp_path, delimiter, encoding):
    given = [
        ["name", "FEN", "cp"],
        ['Ré, "the first"\nof two lines', MATE, "7"],
        ["empty", "", ""],
        ["wrong", "8/8/8 w - -", "x"],
        ["two", f"{MATE}\n{MATE}", ""],
        ["black", BLACK_MATES, "1"],
    ]
    with (tmp_path / "in.csv").open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(given)
    named = ["--encoding", encoding] if encoding == "utf-16" else []
    warpmate(
        "eval", tmp_path / "in.csv", "-o", tmp_path / "out.csv", "--nodes", 500, *named, code=1
    )
    header, *rows = rows_of_csv(tmp_path / "out.csv")
    assert header == ["name", "FEN", "input_cp", "cp", "mate", "best", "pv", "error"]
    assert [row[:3] for row in rows] == given[1:]
    assert [row[4:6] for row in rows] == [["1", "a1a8"], *[["", ""]] * 3, ["-1", "a8a1"]]
    assert [bool(row[7]) for row in rows] == [False, True, True, True, False]


def test_csv_without_a_fen_column_is_one_error(warpmate, tmp_path):
    (tmp_path / "in.csv").write_text(f"name,board\na,{MATE}\nb,{MATE}\n")
    (message,) = warpmate("eval", tmp_path / "in.csv", code=2).stderr.splitlines()
    assert "fen" in message


def test_epd_as_csv(warpmate, tmp_path):
    line, out = f'{MATE} bm Ra8; id "one";', tmp_path / "out.csv"
    warpmate("eval", "-", "--test", "-o", out, stdin=line)
    assert rows_of_csv(out) == [
        ["fen", "id", "cp", "mate", "best", "pv", "error", "solved"],
        [line, "one", "", "1", "a1a8", "a1a8", "", "true"],
    ]
    assert "--lines" in warpmate("eval", "-", "--lines", 2, "-o", out, stdin=line, code=2).stderr


def test_a_row_of_json_joins_its_source(warpmate):
    lines = [f'{MATE} id "one";', f"{MATE} moves Ra8", f"{BLACK_MATES} 0 1 moves Ra1", "nonsense"]
    rows = warpmate.rows("eval", "-", "--nodes", 100, stdin="\n".join(lines), code=1)
    assert [row["input"] for row in rows] == lines
    assert [(row["id"], row["mate"], row["winner"]) for row in rows] == [
        ("one", 1, None),
        (None, 0, "white"),
        (None, 0, "black"),
        (None, None, None),
    ]


def test_an_empty_row_keeps_its_place_and_numbers_stay_numbers(warpmate, tmp_path):
    source, out = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text(f"x,fen\n-1e-05,{MATE}\n,\n\n-inf,{MATE}\n-1+1,{MATE}\n" + ",\n" * 99_999)
    warpmate("eval", source, "-o", out, "--nodes", 10, code=1)
    assert [row[0] for row in rows_of_csv(out)] == ["x", "-1e-05", "", "-inf", "'-1+1"]


def test_a_stray_quote_joins_no_rows(warpmate, tmp_path):
    (tmp_path / "in.csv").write_text(f'id,fen\n"a,{MATE}\n2,{MATE}\n"c",{MATE}\n')
    assert "in.csv:2: a quote" in warpmate("eval", tmp_path / "in.csv", code=2).stderr
