"""Scores for more than one move: --lines, --candidates, the match rates, and MultiPV."""

import csv
import itertools
import json
import math

import chess
import chess.engine
import pytest

# Nxd5 wins the queen and Nxa4 the rook. Every other move wins less.
CHOICE = "7k/6pp/8/3q4/r7/2N4P/5PPK/7R w - - 0 1"
MATES = "6k1/5ppp/8/8/8/8/8/R3R1K1 w - - 0 1"
GAMES = """[White "Ann"]
[Black "Bob"]

1. e4 f5 2. Qh5+ g6 3. Qxh7 Rxh7 4. a3 Rxh2 5. Rxh2 *

[White "Bob"]
[Black "Ann"]

1. f3 e5 2. g4 Qh4# 0-1
"""


def centipawns(row, turn):
    """For the mover, with mates beyond all else."""
    mate = row["mate"]
    value = row["cp"] if mate is None else math.copysign(10**5 - abs(mate), mate)
    return value if turn == chess.WHITE else -value


def win_percent(value):
    return 100 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, value))))


def read_rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def table_words(folder):
    folder.mkdir()
    names = ("moves", "candidates", "players")
    return [word for name in names for word in (f"--{name}", folder / f"{name}.jsonl")]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def check_tables(folder, count):
    by_move = itertools.groupby(
        read_rows(folder / "candidates.jsonl"), lambda row: (row["game"], row["ply"])
    )
    for move, (place, group) in zip(read_rows(folder / "moves.jsonl"), by_move, strict=True):
        board, lines = chess.Board(move["fen"]), list(group)
        assert place == (move["game"], move["ply"])
        wanted = min(count, board.legal_moves.count())
        assert [line["rank"] for line in lines] == list(range(1, wanted + 1))
        assert len({board.parse_uci(line["uci"]) for line in lines}) == wanted
        assert all(board.parse_san(line["san"]).uci() == line["uci"] for line in lines)
        scores = [centipawns(line, board.turn) for line in lines]
        assert scores == sorted(scores, reverse=True)
        assert move["best"] == lines[0]["uci"]
        assert all(line["played"] == (line["uci"] == move["uci"]) for line in lines)
        assert move["played_rank"] == next((each["rank"] for each in lines if each["played"]), None)
        assert not (move["judgement"] and move["played_rank"] == 1)
        gap = win_percent(scores[0]) - win_percent(scores[1]) if wanted > 1 else None
        assert move["gap"] == pytest.approx(gap, abs=0.006)


@pytest.mark.parametrize("lines", [1, 3, 8, 12, "all"])
def test_the_tables_agree_and_the_games_are_unchanged(warpmate, tmp_path, lines):
    words = ("--lines", lines, *table_words(tmp_path / "a"))
    assert warpmate.annotate(GAMES, *words, nodes=600) == warpmate.annotate(GAMES, nodes=600)
    check_tables(tmp_path / "a", 999 if lines == "all" else lines)


def test_kept_evals_and_other_engines_have_lines(warpmate, stockfish, tmp_path):
    given = "1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Qh5 {[%eval -3]} Nc6 {[%eval -3]} *"
    for name, *words in [("kept", "--keep-evals"), ("engine", "--engine", stockfish)]:
        warpmate.annotate(given, "--lines", 3, *words, *table_words(tmp_path / name), nodes=600)
        check_tables(tmp_path / name, 3)


@pytest.mark.parametrize("lines", [2, 3])
def test_match_rates_leave_out_theory_and_forced_moves(warpmate, tmp_path, lines):
    warpmate.annotate(GAMES, "--lines", lines, *table_words(tmp_path / "a"), nodes=600)
    moves = read_rows(tmp_path / "a" / "moves.jsonl")
    free = [move for move in moves if move["mark"] != "book" and move["legal_moves"] > 1]
    assert any(move["legal_moves"] == 1 for move in moves)
    assert any(move["mark"] == "book" for move in moves)
    for player in read_rows(tmp_path / "a" / "players.jsonl"):
        ranks = [move["played_rank"] or 99 for move in free if move["player"] == player["player"]]
        for top in (1, 3):
            rate = 100 * sum(rank <= top for rank in ranks) / len(ranks) if top <= lines else None
            assert player[f"top{top}_match"] == pytest.approx(rate, abs=0.006)


def test_merged_shards_give_the_same_tables(warpmate, tmp_path):
    warpmate.annotate(GAMES, "--lines", 3, "--threads", 3, *table_words(tmp_path / "whole"))
    parts = [tmp_path / f"part{i}.pgn" for i in range(2)]
    for i, part in enumerate(parts):
        warpmate.annotate(GAMES, "--lines", 3, "--shard", f"{i}/2", "-o", part)
    warpmate("merge", *parts, *table_words(tmp_path / "merged"))
    assert contents(tmp_path / "merged") == contents(tmp_path / "whole")


def test_without_lines_there_are_no_such_columns(warpmate, tmp_path):
    warpmate.annotate(GAMES, "--moves", tmp_path / "m.csv", "--players", tmp_path / "p.csv")
    for name in ("m.csv", "p.csv"):
        header = next(csv.reader((tmp_path / name).read_text().splitlines()))
        assert not {"played_rank", "gap", "top1_match", "top3_match"} & set(header)
    assert "lines" not in warpmate.rows("eval", "-", "--nodes", 50, stdin=CHOICE)[0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("annotate", "--candidates", "c.csv"), "--lines"),
        (("report", "--candidates", "c.csv"), "--lines"),
        (("annotate", "--lines", 0), "a number from 1, or all"),
        (("annotate", "--lines", "3x"), "a number from 1, or all"),
        (("eval", "--lines", 2, "--nodes", 0), "--nodes"),
    ],
)
def test_refusals(warpmate, tmp_path, words, cause):
    assert cause in warpmate(*words, "-", cwd=tmp_path, code=2).stderr
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("lines", [3, "all"])
@pytest.mark.parametrize("uses_engine", [False, True])
def test_eval_gives_lines_best_first(warpmate, request, lines, uses_engine):
    engine = ("--engine", request.getfixturevalue("stockfish")) if uses_engine else ()
    mated = "7k/6Q1/6K1/8/8/8/8/8 b - -"
    fens = [CHOICE, chess.Board(MATES).mirror().fen(), mated, "no position"]
    words = ("eval", "-", "--nodes", 3000, "--lines", lines, *engine)
    choice, mates, over, invalid = warpmate.rows(*words, stdin="\n".join(fens), code=1)
    assert [line["move"] for line in choice["lines"][:2]] == ["c3d5", "c3a4"]
    assert {line["move"] for line in mates["lines"] if line["mate"] == -1} == {"a8a1", "e8e1"}
    assert (over["lines"], over["mate"], invalid["lines"]) == ([], 0, None)
    for row in (choice, mates):
        board, (first, *_) = chess.Board(row["fen"]), row["lines"]
        wanted = board.legal_moves.count() if lines == "all" else lines
        assert len({line["move"] for line in row["lines"]}) == len(row["lines"]) == wanted
        assert first == {"move": row["best"], "cp": row["cp"], "mate": row["mate"], "pv": row["pv"]}
        scores = [centipawns(line, board.turn) for line in row["lines"]]
        assert scores == sorted(scores, reverse=True)


def test_eval_prints_a_row_for_each_line(warpmate):
    words = ("eval", "-", "--nodes", 3000)
    rows = warpmate(*words, "--lines", 2, stdin=CHOICE).stdout.decode().splitlines()
    assert [row.split("\t")[2].split()[0] for row in rows] == ["Nxd5", "Nxa4"]
    alone = warpmate(*words, stdin=CHOICE).stdout
    assert warpmate(*words, "--lines", 1, stdin=CHOICE).stdout == alone


@pytest.mark.parametrize("count", [3, 200])
def test_multipv(warpmate, count):
    board = chess.Board(CHOICE)
    with chess.engine.SimpleEngine.popen_uci([warpmate.path, "uci"]) as engine:
        lines = engine.analyse(board, chess.engine.Limit(depth=4), multipv=count)
        some = [chess.Move.from_uci(word) for word in ("h3h4", "c3a4")]
        few = engine.analyse(board, chess.engine.Limit(nodes=500), multipv=count, root_moves=some)
    assert len({line["pv"][0] for line in lines}) == min(count, board.legal_moves.count())
    assert [line["pv"][0].uci() for line in lines[:2]] == ["c3d5", "c3a4"]
    assert {line["depth"] for line in lines} == {4}
    assert [line["pv"][0] for line in few] == some[::-1]
