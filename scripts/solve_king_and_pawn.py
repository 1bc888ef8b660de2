#!/usr/bin/env python3
"""Solves king and pawn against king, and prints src/engine/king_and_pawn_wins.inc.

The pawn is White's, on files a to d. Each set holds the squares of Black's king for which White
wins, so all 64 are solved at once.
"""

ALL = (1 << 64) - 1
FILE_A = 0x0101010101010101
STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]

# By the squares of the pawn and of White's king.
Wins = dict[tuple[int, int], int]


def beside(squares: int) -> int:
    return (squares & ~FILE_A) >> 1 | (squares & ~(FILE_A << 7)) << 1


def king_steps(squares: int) -> int:
    row = squares | beside(squares)
    return (beside(squares) | row << 8 | row >> 8) & ALL


def slides(square: int, directions: list[tuple[int, int]], blocker: int) -> int:
    attacked = 0
    for across, up in directions:
        file, rank = square % 8 + across, square // 8 + up
        while 0 <= file < 8 and 0 <= rank < 8 and 8 * rank + file != blocker:
            attacked |= 1 << (8 * rank + file)
            file, rank = file + across, rank + up
    return attacked


def room_for_black(man: int, king: int) -> int:
    return ALL & ~(king_steps(1 << king) | 1 << king | 1 << man)


def lost_with_black_to_move(man: int, attacks: int, king: int, won_next: int) -> int:
    safe = ALL & ~king_steps(1 << king) & ~attacks
    escapes = safe & ~won_next | safe & 1 << man
    return room_for_black(man, king) & ~king_steps(escapes) & (king_steps(safe) | attacks)


def won_by_promoting(square: int, king: int) -> int:
    """A queen or a rook wins, unless it is taken or stalemates."""
    queen, rook = slides(square, STRAIGHT + DIAGONAL, king), slides(square, STRAIGHT, king)
    return lost_with_black_to_move(square, queen, king, ALL) | lost_with_black_to_move(
        square, rook, king, ALL
    )


def won_by_pushing(pawn: int, king: int, black: Wins) -> int:
    if king == pawn + 8:
        return 0
    if pawn >= 48:
        return won_by_promoting(pawn + 8, king)
    leap = black[pawn + 16, king] & ~(1 << pawn + 8) if pawn < 16 else 0
    return black[pawn + 8, king] | leap


def solve(pawn: int, white: Wins, black: Wins) -> None:
    """The pawn's later squares must be solved."""
    attacks = beside(1 << pawn + 8)
    for king in range(64):
        white[pawn, king] = black[pawn, king] = 0
    has_grown = True
    while has_grown:
        has_grown = False
        for king in set(range(64)) - {pawn}:
            won = won_by_pushing(pawn, king, black)
            for step in range(64):
                if king_steps(1 << king) >> step & 1:
                    won |= black[pawn, step]
            white[pawn, king] = won & room_for_black(pawn, king) & ~attacks
            lost = lost_with_black_to_move(pawn, attacks, king, white[pawn, king])
            has_grown |= lost != black[pawn, king]
            black[pawn, king] = lost


def main() -> None:
    pawns = [8 * rank + file for rank in range(1, 7) for file in range(4)]
    white: Wins = {}
    black: Wins = {}
    for pawn in reversed(pawns):
        solve(pawn, white, black)
    sets = [wins[pawn, king] for wins in (white, black) for pawn in pawns for king in range(64)]
    print("// Made by scripts/solve_king_and_pawn.py. known_endings.hpp gives the layout.")
    for first in range(0, len(sets), 4):
        print(*(f"0x{squares:016X}," for squares in sets[first : first + 4]))


if __name__ == "__main__":
    main()
