#!/usr/bin/env python3
"""Prints the games on which CI guards the quality of the search.

Our engine plays them, at so few nodes that it errs as people do. Stockfish then scores each move,
and its own choice becomes a variation where that is another move.
"""

import argparse
import random
from pathlib import Path

import chess
import chess.engine
import chess.pgn
from chess.engine import Limit, SimpleEngine
from measure import WARPMATE

RANDOM_PLIES = 4
MOST_PLIES = 100
DECIDED = 700  # centipawns
PLAYERS_NODES = (30, 100, 300, 1000, 3000)


def play(warpmate: SimpleEngine, chance: random.Random) -> chess.Board:
    board = chess.Board()
    for _ in range(RANDOM_PLIES):
        lines = warpmate.analyse(board, Limit(depth=4), multipv=8)
        board.push(chance.choice(lines)["pv"][0])
    while board.ply() < MOST_PLIES and not board.is_game_over(claim_draw=True):
        line = warpmate.analyse(board, Limit(nodes=chance.choice(PLAYERS_NODES)))
        if abs(line["score"].white().score(mate_score=100_000)) > DECIDED:
            break
        board.push(line["pv"][0])
    return board


def scored(board: chess.Board, stockfish: SimpleEngine, nodes: int) -> chess.pgn.Game:
    game = chess.pgn.Game.from_board(board)
    # Backwards, so that each search finds the game's sequel in the hash table.
    for node in reversed(list(game.mainline())):
        if node.board().is_game_over():
            continue
        line = stockfish.analyse(node.board(), Limit(nodes=nodes), game=game)
        node.set_eval(line["score"])
        if node.variations and node.variations[0].move != line["pv"][0]:
            node.add_variation(line["pv"][0])
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stockfish", type=Path)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--nodes", type=int, default=150_000, help="Stockfish's")
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()
    chance = random.Random(0)
    with (
        SimpleEngine.popen_uci([str(options.warpmate), "uci"]) as warpmate,
        SimpleEngine.popen_uci(str(options.stockfish)) as stockfish,
    ):
        for number in range(1, options.games + 1):
            game = scored(play(warpmate, chance), stockfish, options.nodes)
            game.headers["Round"] = str(number)
            game.headers["Annotator"] = f"{stockfish.id['name']}, {options.nodes} nodes"
            print(game.accept(chess.pgn.StringExporter()), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
