#!/usr/bin/env python3
"""Plants one slip in each of some real games, and counts what `convert --repair` makes of them.

Needs python-chess.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

from agreement import read_games
from measure import WARPMATE, run

NEIGHBOURS = ("abcdefgh", "12345678")


def slipped(san: str, dice: random.Random) -> str:
    """One character is wrong: another piece, or the next file or rank."""
    at = dice.choice([found.start() for found in re.finditer("[KQRBNa-h1-8]", san)] or [0])
    choices = "KQRBN".replace(san[at], "")
    for row in NEIGHBOURS:
        if (place := row.find(san[at])) >= 0:
            choices = row[max(place - 1, 0) : place + 2].replace(san[at], "")
    return san[:at] + dice.choice(choices) + san[at + 1 :]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    dice = random.Random(1)
    outcomes: Counter[str] = Counter()
    for game in read_games(options.games, options.count):
        board = game.board()
        sans = [board.san_and_push(move) for move in game.mainline_moves()]
        if len(sans) < 10 or "FEN" in game.headers:
            continue
        truth = [move.uci() for move in game.mainline_moves()]
        ply = dice.randrange(len(sans))
        sans[ply] = slipped(sans[ply], dice)
        command = (options.warpmate, "convert", "-", "--quiet", "--repair", "--notation", "uci")
        output = run(*command, stdin=" ".join([*sans, game.headers["Result"]])).output
        found = re.findall(r"\b[a-h][1-8][a-h][1-8][qrbn]?\b", output)
        if "Repaired:" in output:
            outcomes["repaired rightly" if found == truth else "repaired wrongly"] += 1
        else:
            outcomes["left, with an error" if ": error:" in output else "still legal"] += 1
    for outcome, count in outcomes.most_common():
        print(f"{outcome}: {count} ({count / outcomes.total():.1%})")


if __name__ == "__main__":
    main()
