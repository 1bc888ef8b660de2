"""A UCI engine for `go perft`, on python-chess, with the fault that FAULT names."""

import os
import signal
import sys
import time

import chess

FAULT = os.environ.get("FAULT", "")
# Then it knows only `perft`, gives only totals, and searches on `go` until it is stopped.
IS_TERSE = "TERSE" in os.environ


def moves_of(board):
    moves = list(board.legal_moves)
    if FAULT == "pinned en passant":
        moves += [move for move in board.generate_pseudo_legal_ep() if move not in moves]
    if FAULT == "pinned pieces":
        moves += [
            m
            for m in board.pseudo_legal_moves
            if board.is_pinned(board.turn, m.from_square) and m not in moves
        ]
    if FAULT == "castles through check" and board.has_kingside_castling_rights(chess.WHITE):
        castling = chess.Move.from_uci("e1g1")
        if (
            board.turn
            and castling not in moves
            and not board.occupied & (chess.BB_F1 | chess.BB_G1)
        ):
            moves.append(castling)
    if FAULT == "no knight promotion":
        moves = [move for move in moves if move.promotion != chess.KNIGHT]
    if FAULT == "promotes twice":
        moves += [move for move in moves if move.promotion == chess.QUEEN]
    return moves


def make(board, move):
    board = board.copy(stack=False)
    victim = board.is_en_passant(move) and move.to_square + (-8 if board.turn else 8)
    board.push(move)
    if FAULT == "keeps the victim" and victim:
        board.set_piece_at(victim, chess.Piece(chess.PAWN, board.turn))
    return board


def count(board, depth):
    if depth == 0:
        return 1
    surplus = FAULT == "bad hash" and board.is_check()
    return surplus + sum(count(make(board, move), depth - 1) for move in moves_of(board))


def perft(board, depth):
    if FAULT == "crashes":
        os.kill(os.getpid(), signal.SIGSEGV)
    if FAULT == "hangs":
        time.sleep(600)
    while FAULT == "babbles":
        print("thinking hard")
    if FAULT == "searches":
        print("bestmove e2e4")
    counts = [(move, count(make(board, move), depth - 1)) for move in moves_of(board)]
    total = sum(number for _, number in counts) + (FAULT == "cannot add")
    for move, number in [] if IS_TERSE else counts:
        print(f"{move} - {number:,}\r" if FAULT == "other style" else f"{move}: {number}")
    last = "info string Total: {total:,}" if FAULT == "other style" else "Nodes searched: {total}"
    print(os.environ.get("LAST_LINES", last).format(total=total, depth=depth, moves=len(counts)))


for line in sys.stdin:
    command, *words = line.split()
    if command == "uci":
        print("id name Faulty\noption name Hash type spin\nuciok")
    elif command == "isready":
        print("readyok")
    elif command == "position":
        position = chess.Board(" ".join(words[1:7]))
        for word in words[8:]:
            position = make(position, chess.Move.from_uci(word))
    elif command == "go" and IS_TERSE:
        print("info depth 1 score cp 20 nodes 20 pv e2e4")
    elif command == "stop":
        print("bestmove e2e4")
    elif command == ("perft" if IS_TERSE else "go"):
        perft(position, int(words[-1]))
    elif command == "quit":
        break
    sys.stdout.flush()
