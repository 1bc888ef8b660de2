"""The games of tests/data/faults/marks, whose `Expected` tags say what is right, at the default."""

import functools
import io
import re

import chess.pgn
import pytest
from conftest import ROOT

FOLDER = ROOT / "tests" / "data" / "faults" / "marks"
ERRORS = {chess.pgn.NAG_DUBIOUS_MOVE, chess.pgn.NAG_MISTAKE, chess.pgn.NAG_BLUNDER}


def words_of(node):
    return " ".join(re.sub(r"\[%[^]]*]", "", " ".join(node.comments)).split())


@pytest.fixture(scope="module")
def annotated(warpmate):
    @functools.cache
    def games(name):
        text = io.StringIO(warpmate("annotate", FOLDER / f"{name}.pgn").stdout.decode())
        return list(iter(lambda: chess.pgn.read_game(text), None))

    return games


def move_in(game, label):
    """`label` is as in the `Move` tags: 25...Rac8."""
    labels = {
        node.parent.board().variation_san([node.move]).replace(" ", ""): node
        for node in game.mainline()
    }
    return labels[label]


def faulty_moves(games):
    return [move_in(game, game.headers["Move"]) for game in games]


def test_a_winning_move_is_not_scored_as_a_draw(annotated):
    (move,) = faulty_moves(annotated("winning-move-scored-as-draw"))
    assert not move.nags & ERRORS
    assert move.eval().white().score(mate_score=10_000) > 300


def test_a_trade_and_an_only_defence_are_not_brilliant(annotated):
    moves = faulty_moves(annotated("brilliant-for-a-trade"))
    assert [chess.pgn.NAG_BRILLIANT_MOVE in move.nags for move in moves] == [False, False]


def test_famous_sacrifices_are_brilliant(annotated):
    moves = faulty_moves(annotated("brilliancy-unmarked"))
    assert [move.nags for move in moves] == [{chess.pgn.NAG_BRILLIANT_MOVE}] * 3
    offers = [
        re.search("It offers (.*?): after .(x..),", words_of(move)).groups() for move in moves
    ]
    assert offers == [("the queen", "xf6"), ("the exchange", "xe7"), ("the queen", "xb6")]
    assert "Bxc4+" in words_of(moves[2])


@pytest.mark.parametrize(
    ("index", "words"),
    [
        (0, r"(Inaccuracy|Mistake|Blunder)\. \S+ was best\.|"),
        (1, r"\w+\. Misses winning the exchange( and a pawn)? with a fork\. Ne7\+ was best\."),
        (2, r"\w+\. Loses a piece to Bxg5\b.*"),
        (3, r"\w+\. (Allows Raf8, which doubles rooks on the f-file\. )?\S+ was best\.|"),
        (4, r"(Inaccuracy|Mistake|Blunder)\. \S+ was best\.|"),
    ],
)
def test_a_move_is_credited_only_with_what_it_does(annotated, index, words):
    """An empty comment is right where the search finds the move good enough."""
    assert re.fullmatch(words, words_of(faulty_moves(annotated("false-reason"))[index]))


def test_the_better_move_is_named_once(annotated):
    errors = [
        node for game in annotated("false-reason") for node in game.mainline() if node.nags & ERRORS
    ]
    assert len(errors) > 20
    for node in errors:
        *reason, best = words_of(node).removesuffix(" was best.").split()
        if reason[1:2] == ["Misses"]:
            assert best not in (word.strip(",.") for word in reason), words_of(node)


def test_a_missed_capture_is_not_told_as_a_threat(annotated):
    """In both games a pawn takes the bishop in return, so the capture is a trade."""
    ending, middlegame = map(words_of, faulty_moves(annotated("hung-piece-filed-as-threat")))
    assert ending == "Blunder. Misses a trade into a won pawn ending. Kxc6 was best."
    assert middlegame.endswith("was best.")
    assert "Allows" not in middlegame


def test_theory_hides_no_error(annotated):
    labels = ["6...Nf6", "3...fxe5", "5...Nxd5", "2.Ke2"]
    for game, label in zip(annotated("book-hides-error"), labels, strict=True):
        assert move_in(game, label).nags & ERRORS, label
