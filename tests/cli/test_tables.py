"""The tables of `annotate` and `report`, as DuckDB, pandas and spreadsheets see them."""

import csv
import io
import json

import chess
import duckdb
import pandas as pd
import pytest

TABLES = ("moves", "games", "players")
CLOCKED = """[White "=1+1"]
[Black "Sm\u00f8rg\u00e5s, \\"Al\\""]
[Date "2024.02.29"]
[WhiteElo "1500"]
[Result "0-1"]

1. f3 { [%clk 0:03:00] } e5 { [%clk 0:02:59.5] } 2. g4 { [%clk 0:00:09] } Qh4# 0-1
"""


def options(suffix):
    return [word for table in TABLES for word in (f"--{table}", f"{table}.{suffix}")]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.decode())))


@pytest.fixture(scope="module")
def folder(warpmate, sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for suffix in ("csv", "jsonl"):
        words = ("--nodes", 2000, "-o", "annotated.pgn", *options(suffix))
        warpmate("annotate", "-", *words, stdin=CLOCKED.encode() + sample, cwd=folder)
    return folder


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_duckdb_finds_the_types(folder, suffix):
    expected = {
        "moves": {"ply": "BIGINT", "cp": "BIGINT", "loss": "DOUBLE", "clock": "DOUBLE"},
        "games": {"date": "DATE", "result": "VARCHAR", "white_acpl": "DOUBLE", "year": "BIGINT"},
        "players": {"player": "VARCHAR", "games": "BIGINT", "opening_accuracy": "DOUBLE"},
    }
    for name, types in expected.items():
        table = duckdb.sql(f"from '{folder / name}.{suffix}'")
        # In JSON, DuckDB widens a column whose numbers have both signs.
        found = (str(kind).replace("HUGEINT", "BIGINT") for kind in table.types)
        assert types.items() <= dict(zip(table.columns, found, strict=True)).items()


@pytest.mark.parametrize("name", TABLES)
def test_pandas_finds_the_same_values_in_both_forms(folder, name):
    as_csv = pd.read_csv(folder / f"{name}.csv").replace("'=1+1", "=1+1")
    as_json = pd.read_json(folder / f"{name}.jsonl", lines=True, convert_dates=False)
    pd.testing.assert_frame_equal(as_csv, as_json, check_dtype=False)


def test_names_stay_text(folder):
    row = rows_of((folder / "games.csv").read_bytes())[0]
    assert (row["white"], row["black"]) == ("'=1+1", 'Sm\u00f8rg\u00e5s, "Al"')
    assert json.loads((folder / "games.jsonl").read_text().splitlines()[0])["white"] == "=1+1"


def test_a_move_has_its_facts(folder):
    _, second, blunder, mate, *_ = rows_of((folder / "moves.csv").read_bytes())
    assert second["clock"] == "179.50"
    facts = [blunder[name] for name in ("san", "mate", "cp", "judgement", "motif", "phase")]
    assert facts == ["g4", "-1", "", "blunder", "mate", "opening"]
    assert chess.Move.from_uci(blunder["best"]) in chess.Board(blunder["fen"]).legal_moves
    assert (mate["loss"], mate["judgement"]) == ("", "")


def test_players_add_up_their_games(folder):
    games, players = (pd.read_csv(folder / f"{name}.csv") for name in ("games", "players"))
    assert players.games.sum() == 2 * len(games)
    assert players.black_blunders.sum() == games.black_blunders.sum() > 0
    by_phase = players[["opening_moves", "middlegame_moves", "endgame_moves"]]
    assert list(by_phase.sum(axis=1)) == list(players.moves)


def test_report_finds_the_same_but_for_what_needs_a_search(warpmate, folder, tmp_path):
    warpmate("report", folder / "annotated.pgn", *options("csv"), cwd=tmp_path)
    for name in ("games.csv", "players.csv"):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()
    searched = rows_of((folder / "moves.csv").read_bytes())
    expected = [row | {"best": "", "motif": "", "motifs": ""} for row in searched]
    assert rows_of((tmp_path / "moves.csv").read_bytes()) == expected
    assert "needs a search" in warpmate("report", "-", "--puzzles", "p.csv", code=2).stderr


def test_no_pgn_writes_only_tables(warpmate):
    assert len(rows_of(warpmate.annotate(CLOCKED, "--no-pgn", "--moves", "-"))) == 4


def test_an_opening_is_found_by_position_or_else_by_the_tags(warpmate, tmp_path):
    def opening(*words):
        pgn = '[ECO "A04"]\n[Opening "By tag"]\n\n1. Nf3 Nc6 2. e4 e5 3. a3 *'
        (row,) = rows_of(warpmate("report", "-", *words, stdin=pgn).stdout)
        return row["eco"], row["opening"], row["theory_plies"]

    book = tmp_path / "c.tsv"
    book.write_bytes(b"eco\tname\tpgn\r\nC44\tKnight's Game\t1. e4 e5 2. Nf3 Nc6\r\n")
    assert opening() == ("A04", "By tag", "")
    assert opening("--openings", book) == ("C44", "Knight's Game", "4")


def test_a_puzzle_starts_before_the_error(warpmate):
    pgn = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 *"
    (row,) = rows_of(warpmate.annotate(pgn, "--no-pgn", "--puzzles", "-", nodes=2000))
    assert row["FEN"].startswith("r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b")
    assert (row["Moves"], row["Themes"]) == ("g8f6 h5f7", "mate mateIn1 oneMove opening")


def test_accuracy_acpl_and_phases_are_those_of_lichess(warpmate, databases):
    def pgn_of(game):
        evals = (f"#{e['mate']}" if "mate" in e else e["eval"] / 100 for e in game["analysis"])
        comments = [f"{{ [%eval {value}] }}" for value in evals]
        moves = game["moves"].split()
        comments += [""] * (len(moves) - len(comments))
        return " ".join(map(" ".join, zip(moves, comments, strict=True))) + " *\n\n"

    lines = (databases.parent / "reference/lichess-api-accuracy.ndjson").read_text().splitlines()
    games = [game for game in map(json.loads, lines) if "division" in game]
    rows = rows_of(warpmate("report", "-", stdin="".join(map(pgn_of, games))).stdout)
    assert len(games) == 80
    for game, row in zip(games, rows, strict=True):
        division = [str(game["division"].get(phase, "")) for phase in ("middle", "end")]
        assert [row["middlegame_ply"], row["endgame_ply"]] == division
        for side, player in game["players"].items():
            for name in ("accuracy", "acpl"):
                assert abs(float(row[f"{side}_{name}"]) - player["analysis"][name]) <= 1


def test_names_that_print_alike_keep_their_own_totals(warpmate):
    pgn = b'[White "M\xfcller"]\n[Black "M\xf6ller"]\n\n1. e4 *'
    rows = rows_of(warpmate("report", "-", "--players", "-", stdin=pgn).stdout)
    assert [(row["player"], row["games"]) for row in rows] == [("M\ufffdller", "1")] * 2
