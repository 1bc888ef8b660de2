"""The built-in names of openings."""

import csv
import re

import chess
from conftest import ROOT
from test_tables import rows_of


def lines_in(*paths):
    """Each row of such tables, with the positions of its line."""
    for path in paths:
        with path.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                board, positions = chess.Board(), []
                for move in re.sub(r"\d+\.", "", row["pgn"]).split():
                    board.push_san(move)
                    positions.append(board.epd())
                yield row, positions


def openings(warpmate, *words, stdin=b""):
    rows = rows_of(warpmate("report", *words, stdin=stdin).stdout)
    return [(row["eco"], row["opening"]) for row in rows]


def family(name):
    return re.split("[:,]", name)[0]


def test_only_what_the_tags_lack_is_filled_in(warpmate):
    najdorf = "1. Nf3 d6 2. d4 c5 3. e4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. h4 *\n\n"
    tags = ["", '[Opening "?"]', '[ECO "B99"]', '[Opening "By tag"]']
    pgn = "".join(f'[Event "?"] {tag} {najdorf}' for tag in tags)
    pgn += '[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"] 1. e4 *'
    name = "Sicilian Defense: Najdorf Variation"
    expected = [("B90", name), ("B90", name), ("B99", name), ("", "By tag"), ("", "")]
    assert openings(warpmate, "-", stdin=pgn) == expected


def test_every_line_gets_its_own_name(warpmate):
    rows = [row for row, _ in lines_in(ROOT / "data" / "openings.tsv")]
    pgn = "".join(f'[Event "?"]\n\n{row["pgn"]} *\n\n' for row in rows)
    assert openings(warpmate, "-", stdin=pgn) == [(row["eco"], row["name"]) for row in rows]


def test_the_names_agree_with_lichess(databases):
    tables = sorted((databases.parent / "openings").glob("*.tsv"))
    theirs = {positions[-1]: row for row, positions in lines_in(*tables)}
    wrong = []
    for row, positions in lines_in(ROOT / "data" / "openings.tsv"):
        named = [theirs[position] for position in positions if position in theirs][-1]
        has_words = set(re.findall(r"\w+", row["name"])) <= set(re.findall(r"\w+", named["name"]))
        is_same = (row["eco"], family(row["name"])) == (named["eco"], family(named["name"]))
        if not (has_words and is_same):
            wrong.append((row["pgn"], row["eco"], row["name"], named["eco"], named["name"]))
    assert wrong == []


def test_most_games_get_the_opening_that_lichess_gives_them(warpmate, databases):
    games = (databases / "chesscom-export.pgn.zst",)
    ours = openings(warpmate, *games)
    theirs = openings(warpmate, *games, "--openings", databases.parent / "openings")
    same = sum(family(a) == family(b) for (_, a), (_, b) in zip(ours, theirs, strict=True))
    assert same >= 0.9 * len(ours)
