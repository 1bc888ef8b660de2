"""--student, and puzzles as PGN."""

import re

import chess
import pytest
from test_annotate import games_of
from test_resume import contents
from test_tables import rows_of


def game(white, black, date, moves):
    tags = {"White": white, "Black": black, "Date": date, "Site": "https://example.org/game"}
    tags |= {"Opening": "King's Pawn Game: Any", "TimeControl": "60", "Result": moves.split()[-1]}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


NAME = "M\u00fcller, Ann"
MATED = "1. e4 {[%clk 0:59]} e5 {[%clk 0:58]} 2. Bc4 Nc6 3. Qh5 Nf6 {[%clk 0:08]} 4. Qxf7# 1-0"
GAMES = "".join(
    [
        game("Bob", NAME, "2024.01.05", MATED),
        game("Cy", NAME, "2024.01.05", MATED),
        game(NAME, "Bob", "2024.02.01", "1. e4 e5 2. Nf3 Qg5 3. a3 Qg6 1/2-1/2"),
        game(NAME, "Cy", "2024.03.01", "1. e4 f6 2. d4 g5 3. Qh5# 1-0"),
        game("Annabel", "Bob", "2024.03.01", "1. f3 e5 2. g4 Qh4# 0-1"),
        '[FEN "6k1/5ppp/8/8/8/8/q4PPP/3RR1K1 b - - 0 1"]\n'
        + game(NAME, "Cy", "2024.04.01", "1... Qa6 2. h3 h6 1-0"),
    ]
)
JOB = ("--nodes", 1000, "--student", "ann muller")
OUTPUTS = ("-o", "out.pgn", "--puzzles", "puzzles.csv", "--html", "page.html")


@pytest.fixture(scope="module")
def run(warpmate, tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    done = warpmate("annotate", "-", *JOB, *OUTPUTS, stdin=GAMES, cwd=folder)
    done.files = contents(folder)
    return done


def test_the_summary_is_the_students_and_the_pgn_is_everyones(warpmate, run):
    assert "ann muller: 5 games (2 won, 1 drawn, 2 lost)" in run.stderr
    assert "4 blunders, " in run.stderr
    assert run.files["out.pgn"] == warpmate.annotate(GAMES, nodes=1000)
    reported = warpmate("report", "-", *JOB[2:], stdin=run.files["out.pgn"]).stderr
    (line,) = [line for line in reported.splitlines() if "ann muller" in line]
    assert line in run.stderr


def test_puzzles_are_the_students_errors_with_every_good_move(run):
    assert run.files["puzzles.csv"].splitlines()[0].endswith(b",Alternatives")
    rows = {row["PuzzleId"]: row for row in rows_of(run.files["puzzles.csv"])}
    assert not [name for name in rows if name == "g2p5" or name.startswith("g5")]
    assert (rows["g3p4"]["Moves"], rows["g3p4"]["Alternatives"]) == ("d8g5 f3g5", "")
    mates = [rows["g6p1"]["Moves"].split()[1], rows["g6p1"]["Alternatives"]]
    assert sorted(mates) == ["d1d8", "e1e8"]
    assert "mateIn1" in rows["g6p1"]["Themes"]


def test_puzzles_as_pgn_are_those_of_the_table(warpmate, run, tmp_path):
    warpmate.annotate(GAMES, *JOB[2:], "--puzzles", tmp_path / "p.pgn", nodes=1000)
    puzzles = games_of((tmp_path / "p.pgn").read_bytes())
    for puzzle, row in zip(puzzles, rows_of(run.files["puzzles.csv"]), strict=True):
        board = chess.Board(row["FEN"])
        lead_up, best, *_ = row["Moves"].split()
        board.push_uci(lead_up)
        assert puzzle.board().fen() == board.fen()
        assert puzzle.headers[chess.COLOR_NAMES[board.turn].title()] == NAME
        moves = [line.move.uci() for line in puzzle.variations]
        assert moves == [best, *row["Alternatives"].split()]
    assert {
        words for each in puzzles for line in each.variations[1:] for words in line.comments
    } == {"Also correct."}


def test_ordinary_puzzles_as_pgn(warpmate, tmp_path):
    pgn = game('A \\"B\\"', "C", "2024.01.05", MATED)
    warpmate.annotate(pgn, "--puzzles", tmp_path / "p.pgn", nodes=1000)
    (puzzle,) = games_of((tmp_path / "p.pgn").read_bytes())
    assert [node.san() for node in puzzle.mainline()] == ["Qxf7#"]
    assert warpmate.rows("validate", tmp_path / "p.pgn", "--strict")[0]["white"] == 'A "B"'


def test_merge_gives_the_same_and_needs_the_shards_student(warpmate, run, tmp_path):
    def parts(name, *words):
        paths = [tmp_path / f"{name}{shard}.pgn" for shard in range(2)]
        for shard, path in enumerate(paths):
            warpmate("annotate", "-", *words, "--shard", f"{shard}/2", "-o", path, stdin=GAMES)
        return paths

    merged = tmp_path / "merged"
    merged.mkdir()
    theirs = parts("a", *JOB)
    summary = warpmate("merge", *theirs, *JOB[2:], *OUTPUTS, cwd=merged).stderr
    assert contents(merged) == run.files
    assert summary in run.stderr
    for paths in (theirs, parts("b", "--nodes", 1)):
        assert "--student" in warpmate("merge", *paths, "--student", "Bob", code=2).stderr


def test_a_name_that_fits_nobody_or_several_gets_a_warning(warpmate):
    def summary(name):
        pgn = (
            GAMES
            + game("Bob Two", "Bob", "2024.01.01", "1. e4 0-1")
            + game("Cy Two", "Al", "2024.01.01", "1. e4 0-1")
        )
        return warpmate("report", "-", "--student", name, stdin=pgn).stderr

    assert "no game has that player" in summary("Anna")
    assert "Bob Two; Cy Two" in summary("two")
    assert "bob: 4 games (3 won, 1 drawn, 0 lost)" in summary("bob")


def test_an_exact_name_wins_over_a_longer_one(warpmate, tmp_path):
    names = ["Wang, Hao Yuan", "Wang,Hao", "hao_wang", "Hao WANG"]
    pgn = "".join(game(name, "Bob", "2024.01.01", "1. e4 1-0") for name in names)
    (tmp_path / "in.pgn").write_text(pgn)

    def games(*words):
        said = warpmate(*words, "--student", "wang hao", stdin=pgn, cwd=tmp_path).stderr
        return int(re.search(r"wang hao: (\d+) game", said)[1])

    assert [games("report", source) for source in ("in.pgn", "-")] == [2, 2]
    assert games("report", "in.pgn", "--player", "yuan") == 1
    for shard in range(2):
        words = ("--nodes", 1, "--shard", f"{shard}/2", "-o", f"{shard}.pgn")
        warpmate("annotate", "in.pgn", "--student", "wang hao", *words, cwd=tmp_path)
    assert games("merge", "0.pgn", "1.pgn", "--html", "page.html") == 2
    page = (tmp_path / "page.html").read_text()
    assert page.count("Wang, Hao Yuan") < page.count("Hao WANG")
