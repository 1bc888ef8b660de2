"""The commands and the queries in the docs run as they are written, on small stand-in files."""

import gzip
import itertools
import os
import re
import shlex
import shutil
import subprocess

import duckdb
import pytest
from conftest import ROOT
from test_student import GAMES
from test_walks import WALKS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OUTPUT_OPTIONS = re.compile(
    "-o|--(output|moves|games|players|puzzles|html|candidates|rejects|duplicates|checkpoint)"
)
POSITION = "4k3/8/8/8/8/8/8/4K2R w K -"


def blocks(*kinds):
    pattern = rf"```(?:{'|'.join(kinds)})\n(.*?)```"
    pages = [page for page in PAGES if page.stem not in WALKS]  # these run on their real files
    return [block for page in pages for block in re.findall(pattern, page.read_text(), re.DOTALL)]


def commands_of(block):
    lines = (line.removeprefix("$ ") for line in block.replace("\\\n", " ").splitlines())
    found = (
        re.match(r"(?:mpirun .*? |build/)?((?:echo .*\| )?warpmate .*)", line) for line in lines
    )
    return [each[1] for each in found if each]


def stand_in(word):
    """Inputs are unpacked by their content, so only the format matters."""
    if re.search(r"\.pgn(\.\w+)?$", word):
        games = GAMES.split("\n\n[")[0].encode() + b"\n"
        return games if word.endswith(".pgn") else gzip.compress(games)
    if re.search(r"\.(epd|fen)(\.\w+)?$", word):
        return f"{POSITION}{' ;D1 15' if word.endswith('epd') else ''}\n".encode()
    if word.endswith(".csv"):
        return f"fen\n{POSITION}\n".encode()
    return b"https://example.org/game\n" if word.endswith(".txt") else None


def prepare(command, folder, warpmate):
    words = shlex.split(command, comments=True)
    for option, word in itertools.pairwise(words):
        path = folder / word.split("=")[-1]
        if OUTPUT_OPTIONS.fullmatch(option) or "*" in word or path.exists():
            continue
        if option in ("--syzygy", "--net", "--engine-arg"):
            pytest.skip(f"{option} needs a file that the tests do not have")
        if word.startswith("./"):
            path.write_text(f'#!/bin/sh\nexec "{warpmate.path}" uci\n')
            path.chmod(0o755)
        elif option in ("--engine", "--verify-with") and not shutil.which(word):
            pytest.skip(f"{word} is not installed")
        elif option == "--openings":
            path.mkdir()
            (path / "c.tsv").write_text("eco\tname\tpgn\nC20\tKing's Pawn Game\t1. e4 e5\n")
        elif word.endswith("/"):
            path.mkdir()
            (path / "games.pgn").write_bytes(stand_in("games.pgn"))
        elif content := stand_in(word):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


@pytest.mark.parametrize(
    "commands", [*filter(None, map(commands_of, blocks("sh", "console")))], ids=lambda c: c[0][:50]
)
def test_commands(warpmate, tmp_path, commands):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "warpmate").symlink_to(warpmate.path)
    one_rank = {"OMPI_COMM_WORLD_RANK": "0", "OMPI_COMM_WORLD_SIZE": "1"}
    environment = os.environ | one_rank | {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    for command in commands:
        prepare(command, tmp_path, warpmate)
        quick = re.sub(r"--depth \d+", "--depth 2", command)
        done = subprocess.run(
            ["bash", "-c", quick], cwd=tmp_path, env=environment, capture_output=True, input=b""
        )
        assert done.returncode == 0, f"{command}\n{done.stderr.decode()}"


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize("has_clocks", [True, False])
def test_queries(warpmate, tmp_path, monkeypatch, has_clocks, suffix):
    ending = '[White "A"] [FEN "8/8/8/4k3/8/8/7P/1R2K3 w - - 0 1"] 1. Rb5+ Kd6 2. Rd5+ Kxd5 *'
    pgn = GAMES.replace("[White ", '[WhiteElo "1500"]\n[BlackElo "1500"]\n[White ') + ending
    pgn = pgn.replace("Nc6", "Nc6 {[%clk 0:40]}")
    tables = [f"--{name}={name}.{suffix}" for name in ("moves", "games", "players")]
    monkeypatch.chdir(tmp_path)
    warpmate.annotate(pgn if has_clocks else re.sub("{.*?}", "", pgn), *tables, nodes=1000)
    queries = [query for block in blocks("sql") for query in block.split(";")[:-1]]
    assert len(queries) >= 4
    for query in queries:
        rows = duckdb.sql(query.replace(".csv", f".{suffix}")).fetchall()
        assert bool(rows) == (has_clocks or not re.search("clock|seconds", query)), query


def anchors_of(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"
