"""The module is found through PYTHONPATH, and WARPMATE names the command that it is held to."""

import datetime
import os
import random
import subprocess
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).resolve().parents[2]
NAMES = ["Ann", 'B "the" Rook', "=1+1", "Çelik, Ö", "back\\slash", "a,b;c"]


def command(*words):
    program = os.environ.get("WARPMATE", ROOT / "build" / "warpmate")
    return subprocess.run([program, *map(str, words)], check=True, capture_output=True).stdout


def random_game(number):
    """It seeks castling, en passant and promotions. Most have evals and clocks."""
    chance = random.Random(number)
    board = (
        chess.Board.from_chess960_pos(chance.randrange(960)) if number % 7 == 3 else chess.Board()
    )
    for _ in range(chance.choice([0, 1, 40, 120, 200])):
        if board.is_game_over():
            break
        moves = list(board.legal_moves)
        rare = [m for m in moves if board.is_castling(m) or board.is_en_passant(m) or m.promotion]
        board.push(chance.choice(rare or moves))
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=chance.choice(NAMES), Black=chance.choice(NAMES), TimeControl="600+5")
    game.headers.update(WhiteElo=str(chance.randrange(800, 2800)), BlackElo=str(1500 + number))
    game.headers.update(UTCDate=f"2025.01.{1 + number % 28:02}", UTCTime="09:05:00")
    for node in game.mainline() if number % 5 else ():
        score = chess.engine.Cp(chance.randint(-400, 400))
        node.set_eval(
            chess.engine.PovScore(
                chess.engine.Mate(-3) if chance.random() < 0.05 else score, chess.WHITE
            )
        )
        node.set_clock(600 - node.ply())
    return game


@pytest.fixture(scope="session")
def games():
    return [random_game(number) for number in range(70)]


@pytest.fixture(scope="session")
def pgn(games, tmp_path_factory):
    def text(game):
        escaped = {
            tag: value.replace("\\", "\\\\").replace('"', '\\"')
            for tag, value in game.headers.items()
        }
        return (
            "".join(f'[{tag} "{value}"]\n' for tag, value in escaped.items())
            + f"\n{movetext(game)}\n\n"
        )

    path = tmp_path_factory.mktemp("pgn") / "games.pgn"
    path.write_text("".join(map(text, games)))
    return path


def movetext(game):
    return game.accept(chess.pgn.StringExporter(headers=False, columns=None))


@pytest.fixture(scope="session")
def table(games):
    """In the form of Lichess's Parquet files."""
    tags = dict.fromkeys(tag for game in games for tag in game.headers)
    columns = {tag: pa.array([game.headers.get(tag) for game in games]) for tag in tags}
    for tag in ("WhiteElo", "BlackElo"):
        columns[tag] = columns[tag].cast(pa.int16())
    columns["UTCDate"] = pa.array(
        [datetime.date(*map(int, game.headers["UTCDate"].split("."))) for game in games]
    )
    columns["UTCTime"] = pa.array([datetime.time(9, 5)] * len(games), pa.time32("ms"))
    return pa.table({**columns, "movetext": list(map(movetext, games))})


@pytest.fixture(scope="session")
def folder(table, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parquet")
    for month, start in enumerate(range(0, len(table), 30), 1):
        (folder / f"month={month}").mkdir()
        pq.write_table(table.slice(start, 30), folder / f"month={month}" / "train.parquet")
    (folder / "_SUCCESS").touch()
    return folder
