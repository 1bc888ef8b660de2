"""A UCI engine that counts material after one move, and logs its commands to the file LOG.

FAULT is what it does when asked to search a position with the move 1. a4.
"""

import os
import signal
import sys
import time
from pathlib import Path

import chess

FAULT = os.environ.get("FAULT", "")
LOG = Path(os.environ["LOG"])
VALUES = (0, 100, 300, 300, 500, 900, 0)


def gain(board, move):
    after = board.copy(stack=False)
    after.push(move)
    men = after.piece_map().values()
    return sum(VALUES[man.piece_type] * (1 if man.color == board.turn else -1) for man in men)


def search(board, words):
    has_failed = "failed" in LOG.read_text()
    if FAULT and board.piece_at(chess.A4) and not (FAULT == "crashes once" and has_failed):
        with LOG.open("a") as log:
            print("failed", file=log)
        if FAULT.startswith("crashes"):
            os.kill(os.getpid(), signal.SIGSEGV)
        if FAULT == "hangs":
            time.sleep(600)
        print("bestmove a1h8" if FAULT == "cheats" else f"bestmove {next(iter(board.legal_moves))}")
        return
    moves = [chess.Move.from_uci(word) for word in words[3:]] or board.legal_moves
    best = max(moves, key=lambda move: gain(board, move))
    print(f"info depth 1 multipv 1 score cp {gain(board, best)} nodes 7 pv {best}")
    print("info depth 1 multipv 2 score cp -555\ninfo depth 2 score cp 777 lowerbound")
    print(f"info string score cp 888\nbestmove {best}")


for line in sys.stdin:
    with LOG.open("a") as file:
        file.write(line)
    command, *words = line.split()
    if command == "uci":
        print('id name Greedy "1]\noption name Threads type spin\noption name My Style type string')
        print("uciok")
    elif command == "isready":
        print("readyok")
    elif command == "position":
        position = chess.Board(" ".join(words[1:7]))
        for word in words[8:]:
            position.push_uci(word)
    elif command == "go":
        search(position, words)
    elif command == "quit":
        break
    sys.stdout.flush()
