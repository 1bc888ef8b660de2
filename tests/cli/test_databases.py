"""Whole real databases, which are not part of the repository."""

import io
import re

import chess.pgn
import pytest


def test_masters_has_one_illegal_game(warpmate, databases):
    done = warpmate("validate", databases / "masters-pgnmentor.pgn.zst", code=1)
    assert "172,520 games (14,730,742 plies)" in done.stderr
    (error,) = re.findall(rb": error: .*", done.stdout)
    assert b"31. Qxe1 is illegal" in error


@pytest.mark.parametrize(
    ("name", "games", "plies"),
    [
        ("twic1599-part.pgn.zst", 1_110, 101_487),
        ("world-championships.pgn", 1_034, 89_027),
        ("lichess-dump-samples.pgn.zst", 2_653, 172_826),
        ("lichess-rapid-evals.pgn.zst", 58_052, 4_297_094),
        ("lichess-leagues.pgn.zst", 7_214, 544_422),
        ("chess960-lichess.pgn.zst", 3_018, 204_987),
        ("chesscom-export.pgn.zst", 1_078, 47_596),
        ("tcec-cup16.pgn.zst", 42, 7_568),
        ("tcec-season6-chess960.pgn.zst", 112, 13_883),
        ("annotated-blue-book.pgn", 85, 5_332),
    ],
)
def test_counts(warpmate, databases, name, games, plies):
    rows = warpmate.rows("validate", databases / name)
    assert (len(rows), sum(row["plies"] for row in rows)) == (games, plies)


class Notes(chess.pgn.BaseVisitor):
    """The moves, glyphs and words of a game, in order and without its evals."""

    def begin_game(self):
        self.seen = []

    def visit_move(self, board, move):
        self.seen.append(move)

    def visit_nag(self, nag):
        self.seen.append(nag)

    def visit_comment(self, comment):
        text = comment if isinstance(comment, str) else " ".join(comment)
        self.seen += re.sub(r"\[%eval [^\]]*\]", " ", text).split()

    def result(self):
        return self.seen


def notes_of(pgn):
    text = io.StringIO(pgn.decode("utf-8-sig"))
    return list(iter(lambda: chess.pgn.read_game(text, Visitor=Notes), None))


def test_every_note_of_an_annotated_database_survives(warpmate, databases):
    original = (databases.parent / "reference" / "lichess-annotated.pgn").read_bytes()
    once = warpmate.annotate(original, nodes=20)
    assert warpmate.annotate(once, nodes=20) == once
    for before, after in zip(notes_of(original), notes_of(once), strict=True):
        rest = iter(after)
        assert all(note in rest for note in before)
