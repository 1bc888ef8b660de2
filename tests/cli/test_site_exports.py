"""The JSON of Lichess's and Chess.com's APIs as input."""

import csv
import gzip
import io
import json

import pytest
from test_curating import values
from test_selecting import FAULTS

LICHESS = {
    "id": "a1B2c3D4",
    "rated": True,
    "variant": "standard",
    "speed": "blitz",
    "perf": "blitz",
    "createdAt": 1709404205658,
    "status": "mate",
    "players": {
        "white": {"user": {"name": "ann", "title": "FM"}, "rating": 2301, "ratingDiff": -7},
        "black": {"user": {"name": "bob"}, "rating": 2250, "ratingDiff": 8},
    },
    "winner": "black",
    "opening": {"eco": "A00", "name": "Barnes Opening: Fool's Mate", "ply": 4},
    "moves": "f3 e5 g4 Qh4#",
    "clocks": [18003, 18003, 17750, 17949],
    "analysis": [{"eval": -5}, {"eval": -160}, {"mate": -1, "judgment": {"name": "Blunder"}}],
    "tournament": "Zz9Yy8Xx",
    "clock": {"initial": 180, "increment": 2, "totalTime": 260},
}
PGN = """[Event "Rated Blitz tournament https://lichess.org/tournament/Zz9Yy8Xx"]
[Site "https://lichess.org/a1B2c3D4"]
[Date "2024.03.02"]
[Round "-"]
[White "ann"]
[Black "bob"]
[Result "0-1"]
[GameId "a1B2c3D4"]
[UTCDate "2024.03.02"]
[UTCTime "18:30:05"]
[WhiteElo "2301"]
[WhiteRatingDiff "-7"]
[WhiteTitle "FM"]
[BlackElo "2250"]
[BlackRatingDiff "+8"]
[Variant "Standard"]
[TimeControl "180+2"]
[ECO "A00"]
[Opening "Barnes Opening: Fool's Mate"]
[Termination "Normal"]

1. f3 { [%eval -0.05] [%clk 0:03:00] } 1... e5 { [%eval -1.60] [%clk 0:03:00] }
2. g4 { [%eval #-1] [%clk 0:02:58] } 2... Qh4# { [%clk 0:02:59] } 0-1

"""
CHESS_COM = {"url": "https://www.chess.com/game/live/1", "pgn": PGN, "rules": "chess"}
LINE = json.dumps(LICHESS)


def convert(warpmate, text):
    return warpmate("convert", "-", stdin=text).stdout


def row_of(warpmate, **changes):
    table = warpmate("report", "-", stdin=json.dumps(LICHESS | changes)).stdout.decode()
    return next(csv.DictReader(io.StringIO(table)))


@pytest.mark.parametrize("record", [LICHESS, CHESS_COM], ids=["lichess", "chess.com"])
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_every_layout_gives_the_site_s_pgn(warpmate, record, indent):
    def text(value):
        return json.dumps(value, indent=indent)

    for export in (
        f"{text(record)}\n\n{text(record)}",
        "\ufeff" + text([record] * 2).replace("\n", "\r\n"),
        text({"games": [record]}) + text({"games": []}) + text({"games": [record]}),
        text({"scores": {"a": 1}, "games": [record] * 2, "players": [{"username": "]}"}]}),
    ):
        assert convert(warpmate, export).decode() == PGN * 2


def test_a_line_longer_than_any_game_is_a_stream(warpmate):
    export = json.dumps({"games": [CHESS_COM | {"tcn": '\\"' * 50_000}] * 100})
    assert convert(warpmate, export).decode() == PGN * 100


def test_files_and_commands(warpmate, tmp_path):
    assert len(warpmate.rows("validate", FAULTS / "json-export.ndjson")) == 2
    (tmp_path / "games.ndjson.gz").write_bytes(gzip.compress(LINE.encode()))
    (tmp_path / "really_pgn.json").write_text(PGN)
    for job in (["report", "--moves", "-"], ["annotate", "--nodes", 50], ["book"]):
        expected = warpmate(*job, "-", stdin=PGN).stdout
        for name in ("games.ndjson.gz", "really_pgn.json"):
            assert warpmate(*job, tmp_path / name).stdout == expected
    for words in (["eval"], ["perft", "--suite"]):
        assert "it is JSON" in warpmate(*words, "-", stdin=LINE, code=2).stderr


def test_an_export_is_not_replaced_by_its_pgn(warpmate, tmp_path):
    (tmp_path / "games").write_text(LINE)
    assert "its JSON" in warpmate("convert", "games", "-o", "games", cwd=tmp_path, code=2).stderr
    assert (tmp_path / "games").read_text() == LINE


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"createdAt": "2022-08-30 03:27:39.658000+00:00"}, {"date": "2022-08-30"}),
        ({"createdAt": 1709404205.0}, {"date": "2024-03-02"}),
        ({"createdAt": "1709404205658"}, {"date": "2024-03-02"}),
        ({"moves": "e4 e5", "status": "outoftime"}, {"outcome": "time", "result": "0-1"}),
        ({"moves": "e4 e5", "status": "draw", "winner": None}, {"result": "1/2-1/2"}),
        ({"moves": "e4", "status": "started", "winner": None}, {"outcome": "unfinished"}),
        ({"clock": None, "clocks": None, "daysPerTurn": 3}, {"speed": "correspondence"}),
        (
            {"players": {"white": {"aiLevel": 3}, "black": {}}},
            {"white": "lichess AI level 3", "black": "Anonymous"},
        ),
        (
            {
                "variant": "chess960",
                "initialFen": "1k6/8/8/8/8/8/8/1K1R4 b K - 0 9",
                "moves": "Ka8 O-O",
            },
            {"plies": "2"},
        ),
    ],
)
def test_lichess_s_fields(warpmate, changes, expected):
    row = row_of(warpmate, **changes)
    assert {name: row[name] for name in expected} == expected


def test_text_stays_text_and_other_variants_are_skipped(warpmate):
    players = {"white": {"name": 'a"]\n[Black "b\\'}}
    assert row_of(warpmate, players=players)["white"] == 'a"] [Black "b\\'
    bughouse = {"rules": "bughouse", "white": {"username": "ann"}}
    export = json.dumps([bughouse, LICHESS | {"variant": "crazyhouse", "moves": "e4 N@f3"}])
    assert [row["status"] for row in warpmate.rows("validate", "-", stdin=export)] == [
        "skipped"
    ] * 2


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (LINE[:30], "not valid JSON"),
        (LINE[: LINE.index('{"eval')], "not valid JSON"),
        (LINE[LINE.index("17750") :], "not valid JSON"),
        ("Too many requests", "not valid JSON"),
        ("null", "not an object"),
        ('{"error": "Not found"}', "neither `pgn` nor `moves`"),
        (json.dumps({"pgn": PGN * 2}), "not one game"),
        (json.dumps(LICHESS | {"moves": "e4 { e5"}), "not a list of moves"),
        (json.dumps(LICHESS | {"moves": "e4 e4"}), "1... e4"),
        (json.dumps(LICHESS | {"clocks": ["3:00"]}), "`clocks`"),
        (json.dumps(LICHESS | {"createdAt": "yesterday"}), "`createdAt`"),
    ],
    ids=range(11),
)
def test_a_bad_record_is_reported_and_the_rest_are_read(warpmate, bad, cause):
    done = warpmate("convert", "-", stdin=f"{LINE}\n{bad}\n{LINE}\n")
    (error,) = (line for line in done.stderr.splitlines() if "error" in line)
    assert error.startswith("<stdin>:2:1: error: game 2")
    assert cause in error
    rows = warpmate.rows("validate", "-", stdin=done.stdout, code=1)
    assert [row["status"] for row in rows] == ["ok", "invalid", "ok"]


@pytest.mark.parametrize("rest", ["", ", " + LINE[:50], "]"], ids=["between", "within", "after"])
def test_a_download_that_was_cut_short(warpmate, rest):
    done = warpmate("convert", "-", "--strict", stdin=f'{{"games": [{LINE}{rest}', code=1)
    assert "cut short" in done.stderr
    assert values(done.stdout, "White") == ["ann"]


def test_lichess_s_json_gives_the_tables_of_its_pgn(warpmate, databases):
    reference = databases.parent / "reference"
    for table in ("--games", "--moves"):
        job = ["report", table, "-", "--first", 200]
        ours = warpmate(*job, reference / "lichess-api-analysis.ndjson.zst").stdout
        theirs = warpmate(*job, reference / "lichess-evals.pgn.zst", "--tag", "Source~JSON").stdout
        rows = [list(csv.DictReader(io.StringIO(text.decode()))) for text in (ours, theirs)]
        # The PGN has other games between these, and does not name their tournaments.
        for row in rows[0] + rows[1]:
            row.update(game="", event="")
        assert rows[0] == rows[1] != []


def test_a_folder_gives_its_exports_and_not_our_tables(warpmate, tmp_path):
    (tmp_path / "a.pgn").write_text(PGN)
    (tmp_path / "b.ndjson").write_text(LINE)
    (tmp_path / "c.json").write_text(json.dumps({"games": [CHESS_COM]}, indent=1))
    (tmp_path / "settings.json").write_text('{"moves": 40}')
    tables = [f"--{name}={tmp_path / name}.jsonl" for name in ("moves", "games", "players")]
    for _ in range(2):
        assert "Reported on 3 games" in warpmate("report", tmp_path, *tables).stderr
