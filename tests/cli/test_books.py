"""The games of three books in descriptive notation, cut out of their prose."""

import re

import pytest
from test_annotate import games_of

FROM = ("--from-notation", "descriptive")
LASKER, CAPABLANCA = "edward-lasker-chess-strategy.txt", "capablanca-chess-fundamentals.txt"


def book(databases, name):
    return (databases.parent / "descriptive" / name).read_text("latin-1")


def columns_of(chapter):
    """The moves of the indented lines whose numbers run on, as far as they do."""
    moves = []
    for line in chapter.splitlines():
        if "|" in line:
            continue
        if found := re.match(r" {4,}(\d+)[.,]? +(.*)", line):
            number, rest = int(found[1]), found[2]
            is_blacks = re.match(r"[. ]*\.", rest)
            ply = 2 * number - (1 if is_blacks else 2)
            rest = rest[is_blacks.end() :] if is_blacks else rest
        elif re.match(r" {20,}[A-Z]\S*[-x]", line):
            ply, rest = len(moves) | 1, line
        else:
            continue
        if ply == len(moves):
            moves += re.split(r" {2,}", re.sub(r"\{\d+\}", "", rest).strip())[: 2 - ply % 2]
    return moves


def as_game(number, moves):
    text = "  ".join(f"{i // 2 + 1}. " * (i % 2 == 0) + move for i, move in enumerate(moves))
    return f'[Round "{number}"]\n\n{text} *\n\n'


def chapters_of(text):
    return re.split(r"^ *GAME (?:N[oO]\. )?\d+\b", text, flags=re.MULTILINE)[1:]
