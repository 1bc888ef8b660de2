"""What makes a puzzle, of either kind."""

import chess
import pytest
from test_annotate import games_of
from test_game_facts import FAULTS
from test_tables import rows_of

TAGS = '[White "Ann"]\n[Black "Bob"]\n[FEN "{}"]\n\n{} *\n\n'
STUDENT = ("--student", "Ann")
BOTH_KINDS = pytest.mark.parametrize("kind", [(), STUDENT], ids=["win", "student"])
# Ne7+ wins the queen.
FORK_FEN = "2q3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 b - - 0 1"
FORK = TAGS.format(FORK_FEN, "1... a6 2. a3")
# Rd8+ Rxd8, and the pawn mates as a queen or a rook.
BACK_RANK = TAGS.format("2r3k1/4Pppp/8/8/8/8/1q3PPP/3R2K1 b - - 0 1", "1... Qb3 2. Re1")


def puzzles(warpmate, pgn, *words):
    """At the default effort, unless the words say otherwise."""
    done = warpmate("annotate", "-", "--no-pgn", "--puzzles", "-", *words, stdin=pgn)
    return rows_of(done.stdout)


def answers(row):
    board = chess.Board(row["FEN"])
    lead_up, first, *_ = row["Moves"].split()
    board.push_uci(lead_up)
    return [board.san(board.parse_uci(move)) for move in (first, *row["Alternatives"].split())]


def test_a_mate_has_its_true_length_and_is_played_out(warpmate):
    (row,) = puzzles(warpmate, (FAULTS / "puzzle-mate-length.pgn").read_bytes())
    assert row["Moves"] == "f8b8 g5f7 h8g8 f7h6 g8h8 d5g8 b8g8 h6f7"
    assert {"mate", "mateIn4", "veryLong"} <= set(row["Themes"].split())


def test_the_games_history_refuses_no_move(warpmate):
    pgn = (FAULTS / "puzzle-history.pgn").read_bytes()
    row = puzzles(warpmate, pgn, "--student", "White")[-1]
    assert answers(row) == ["Qg8+", "Nf7+"]
    assert (row["Moves"], "mateIn2" in row["Themes"]) == ("g8h8 d5g8 b8g8 h6f7", True)


def test_an_ending_that_may_hide_a_slow_win_makes_no_puzzle(warpmate):
    assert puzzles(warpmate, (FAULTS / "puzzle-second-win.pgn").read_bytes()) == []


def test_tables_say_whether_there_is_a_slow_win(warpmate, databases):
    words = ("--nodes", 1000, "--syzygy", databases.parent / "syzygy")
    assert puzzles(warpmate, (FAULTS / "puzzle-second-win.pgn").read_bytes(), *words) == []
    only_win = TAGS.format("5K2/8/6R1/8/8/8/7n/2k5 b - - 0 1", "1... Kd1")
    assert [answers(row) for row in puzzles(warpmate, only_win, *words)] == [["Rg1+"]]


@pytest.mark.parametrize(("case", "equal"), [(0, {"Qb3", "b3"}), (1, {"Nb8", "Nb4"}), (2, None)])
def test_equal_moves_are_all_accepted_and_a_lost_position_is_left_out(warpmate, case, equal):
    game = games_of((FAULTS / "puzzle-rejects-best-move.pgn").read_bytes())[case]
    rows = puzzles(warpmate, str(game), "--student", "Student")
    assert rows == [] or (equal is not None and equal <= set(answers(rows[0])))


@BOTH_KINDS
def test_a_solution_goes_on_while_it_is_forced(warpmate, kind):
    fork, mate = puzzles(warpmate, FORK + BACK_RANK, "--nodes", 1000, *kind)
    assert fork["Moves"].split()[1:4:2] == ["d5e7", "e7c8"]
    assert "fork" in fork["Themes"]
    assert (mate["Moves"][:-1], "mateIn2" in mate["Themes"]) == ("b2b3 d1d8 c8d8 e7d8", True)


def test_a_position_with_many_good_moves_makes_no_puzzle(warpmate):
    pgn = '[Black "Ann"] 1. e4 e5 2. Nf3 Qg5 3. Nxg5 *'
    assert b"Blunder." in warpmate.annotate(pgn, nodes=1000)
    assert puzzles(warpmate, pgn, "--nodes", 1000, *STUDENT) == []


@BOTH_KINDS
def test_a_chance_that_is_missed_twice_makes_one_puzzle(warpmate, kind):
    pgn = TAGS.format(FORK_FEN, "1... a6 2. a3 a5 3. a4")
    assert [row["PuzzleId"] for row in puzzles(warpmate, pgn, "--nodes", 1000, *kind)] == ["g1p1"]


def test_a_students_puzzles_agree_with_the_notes(warpmate, sample, tmp_path):
    games = games_of(sample)
    for game in games:
        game.headers["Black"] = "Ann"
    pgn = "".join(f"{game}\n\n" for game in games) + FORK
    rows = puzzles(warpmate, pgn, "--nodes", 1000, *STUDENT, "--moves", tmp_path / "moves.csv")
    notes = {
        f"g{move['game']}p{int(move['ply']) - 1}": move
        for move in rows_of((tmp_path / "moves.csv").read_bytes())
    }
    assert len(rows) > 1
    for row in rows:
        accepted = [row["Moves"].split()[1], *row["Alternatives"].split()]
        assert len(accepted) <= 3
        assert notes[row["PuzzleId"]]["best"] in accepted
        assert notes[row["PuzzleId"]]["uci"] not in accepted


@BOTH_KINDS
def test_the_task_names_the_mate_and_any_last_mate_will_do(warpmate, tmp_path, kind):
    warpmate.annotate(BACK_RANK, *kind, "--puzzles", tmp_path / "p.pgn", nodes=1000)
    (puzzle,) = games_of((tmp_path / "p.pgn").read_bytes())
    assert "mate in 2." in puzzle.comments[0]
    mates = puzzle.end().parent.variations
    assert sorted(node.san() for node in mates) == ["exd8=Q#", "exd8=R#"]


def test_a_part_keeps_the_refutations(warpmate, tmp_path):
    job = ("annotate", "-", "--nodes", 1000, *STUDENT)
    warpmate(*job, "--html", "whole.html", stdin=FORK + BACK_RANK, cwd=tmp_path)
    warpmate(*job, "--shard", "0/1", "-o", "0.pgn", stdin=FORK + BACK_RANK, cwd=tmp_path)
    warpmate("merge", "0.pgn", *STUDENT, "--html", "merged.html", cwd=tmp_path)
    page = (tmp_path / "merged.html").read_text()
    assert page == (tmp_path / "whole.html").read_text()
    assert '["#-' in page
