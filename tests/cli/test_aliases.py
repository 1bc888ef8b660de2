"""`--aliases`, in filters, repeats, tables, PGN and stored jobs."""

import csv
import io

import pytest
from test_curating import values
from test_selecting import game, rounds

NAME = "Anand, Viswanathan"
ALIASES = f'name,alias\n"{NAME}","Anand,V"\n"{NAME}",Vishy\n"Tal, ""Misha""",\'-Tal-\n'
GAMES = (
    game("1. e4 e5", "1-0", Round=1, White="ANAND, V.", Black="-Tal-")
    + game("1. d4 d5", "0-1", Round=2, White="Bob", Black="Vishy")
    + game("1. c4 e5", "1-0", Round=3, White=NAME, Black="Bob")
    + game("1. b3 e5", "1-0", Round=4, White="Anand, Vijay", Black="Bob")
)


@pytest.fixture
def run(warpmate, tmp_path):
    (tmp_path / "names.csv").write_text(ALIASES)
    (tmp_path / "games.pgn").write_text(GAMES)

    def run(command, *words, **options):
        job = [command, "games.pgn", "--aliases", "names.csv", *words]
        return warpmate(*job, cwd=tmp_path, **options)

    return run


def test_names_are_written(run):
    out = run("convert").stdout
    assert values(out, "White") == [NAME, "Bob", NAME, "Anand, Vijay"]
    assert values(out, "Black") == ['Tal, \\"Misha\\"', NAME, "Bob", "Bob"]


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        (["--exact-player", NAME], "123"),
        (["--exact-player", "Anand,V"], "123"),
        (["--player", "vishy", "--colour", "white"], "13"),
        (["--black", "Viswanathan"], "2"),
        (["--tag", "White=Vishy"], "13"),
        (["--tag", f"White!={NAME}"], "24"),
        (["--tag-list", "White=-"], "13"),
        (["--player", "Vishy", "--invert"], "4"),
    ],
)
def test_filters_take_any_spelling(run, words, kept):
    assert rounds(run("convert", *words, stdin="Vishy\n").stdout) == list(kept)


def test_repeats_and_their_best_copies(run, tmp_path):
    copies = game(White=NAME, Black="Bob") + game("1. e4 {best}", White="Vishy", Black="Bob")
    (tmp_path / "games.pgn").write_text(copies)
    out = run("convert", "--dedupe", "--keep", "best").stdout
    assert values(out, "White") == [NAME]
    assert b"{best}" in out


def test_tables_and_the_page(run, tmp_path):
    done = run("report", "--players", "-", "--html", "page.html", "--student", "Vishy")
    players = {
        row["player"]: row["games"] for row in csv.DictReader(io.StringIO(done.stdout.decode()))
    }
    assert players[NAME] == "3"
    assert f"{NAME}: 3 games (3 won" in done.stderr
    assert "Vishy" not in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeffAlias;Note;Name\r\nAnand,V;x;{NAME}\r\n;;\r\n Vishy\u00a0;;{NAME} \r\n",
        f"Club names\n\nname\talias\n{NAME}\tAnand,V\n{NAME}\tVishy\n{NAME}\tVishy\nBob\t",
    ],
)
def test_files_as_spreadsheets_save_them(run, tmp_path, text):
    (tmp_path / "names.csv").write_bytes(text.encode())
    assert run("convert").stdout.count(f'"{NAME}"'.encode()) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"A,B\n", "name and alias"),
        (b"name,alias\n", "has no aliases"),
        (b"name,alias\nAnand, Viswanathan,Vishy\n", "names.csv:2: this row has 3 cells"),
        (b"name,alias\nA,X\nB,x\n", "names.csv:3: `x` cannot stand for `B`"),
        (b"name,alias\nA,B\nB,C\n", "names.csv:3: `B` is an alias of `A`"),
        (b"name,alias\n,B\n", "no name"),
        (b"name,alias\nH\xfcbner,B\n", "not UTF-8"),
    ],
)
def test_an_unclear_file_is_refused(run, tmp_path, text, cause):
    (tmp_path / "names.csv").write_bytes(text)
    assert cause in run("convert", code=2).stderr


def test_no_input_is_lost(run, tmp_path):
    assert "would replace the input" in run("report", "--games", "names.csv", code=2).stderr
    for words in (["convert"], ["annotate", "--nodes", 50]):
        assert "values of the tag" in run(*words, "-o", "games.pgn", code=2).stderr
    assert (tmp_path / "names.csv").read_text() == ALIASES
    assert (tmp_path / "games.pgn").read_text() == GAMES


def test_shards_must_agree_on_aliases_and_filters(run, warpmate, tmp_path):
    def shard(index, *words):
        job = ["--nodes", 50, "--shard", f"{index}/2", "-o", f"{index}.pgn", "--restart"]
        run("annotate", *job, "--min-plies", 1, *words)

    def merge(**options):
        return warpmate("merge", "0.pgn", "1.pgn", "--games", "m.csv", cwd=tmp_path, **options)

    shard(0)
    shard(1)
    assert merge().stdout == run("annotate", "--nodes", 50, "--games", "g.csv").stdout
    assert (tmp_path / "m.csv").read_text() == (tmp_path / "g.csv").read_text()
    for words in (["--invert"], ["--outcome", "resignation"]):
        shard(1, *words)
        assert "the selection of games differs" in merge(code=2).stderr
    (tmp_path / "names.csv").write_text(ALIASES + "Robert,Bob\n")
    shard(1)
    assert "--aliases differs" in merge(code=2).stderr
