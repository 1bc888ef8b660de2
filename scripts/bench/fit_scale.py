#!/usr/bin/env python3
"""Fits a network's scale, so that `annotate` prints evals like those of some games.

Their evals must come from deep searches by Stockfish 15.1 or later, as those in Lichess's dumps of
2024 and later do. Needs python-chess, zstandard and NumPy.

The large network's scale is compiled in. To fit it, name src/engine/large_scale.inc, as it was when
the program was built, in place of a network.
"""

import argparse
import re
import struct
import tempfile
import textwrap
import zlib
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
import numpy as np
from agreement import bare, read_games
from measure import WARPMATE, run
from scale import DECIDED, MATERIALS, SIZES, Scale, fit, total_material, win_percent

HEADER = struct.Struct("<8s5I")
NO_SCALE = bytes(2 * len(MATERIALS) * len(SIZES))


def with_scale(network: bytes, scale: bytes) -> bytes:
    """In format 2 of data/network/README.md, from format 1 or 2."""
    magic, version, *shape, _ = HEADER.unpack_from(network)
    payload = scale + network[HEADER.size + (0 if version == 1 else len(scale)) :]
    return HEADER.pack(magic, 2, *shape, zlib.crc32(payload)) + payload


def read_source(text: str) -> Scale:
    offsets = np.array(re.findall(r"-?\d+", text), dtype=float)
    return Scale(offsets.reshape(len(MATERIALS), len(SIZES)) + SIZES)


def as_source(scale: Scale) -> str:
    lines = [
        "// Written by scripts/bench/fit_scale.py: a row of offsets for each amount of material."
    ]
    for row in (scale.sizes.round() - SIZES).astype(int):
        lines += textwrap.wrap("{{" + ", ".join(map(str, row)) + "}},", 100, subsequent_indent="  ")
    return "\n".join(lines) + "\n"


def samples(given: chess.pgn.Game, annotated: chess.pgn.Game) -> Iterator[tuple[int, int, int]]:
    """Our score, the material, and the given score."""
    board = given.board()
    for theirs, ours in zip(given.mainline(), annotated.mainline(), strict=True):
        board.push(ours.move)
        wanted, found = theirs.eval(), ours.eval()
        if wanted and found and (score := found.white().score()):
            yield score, total_material(board), wanted.white().score(mate_score=100 * DECIDED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument("games", type=Path, nargs="+", help="PGN with [%%eval] comments")
    parser.add_argument("output", type=Path, help="the network with its new scale")
    parser.add_argument("--count", type=int, default=600, help="of the games in each file")
    parser.add_argument("--nodes", type=int, default=3000)
    parser.add_argument("--enlarge", type=float, default=1, help="multiplies the fitted evals")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()

    network = options.network.read_bytes()
    is_large = options.network.suffix == ".inc"
    given = [game for path in options.games for game in read_games(path, options.count)]
    with tempfile.TemporaryDirectory() as folder:
        unscaled, games, annotated = (Path(folder, name) for name in ("net", "in.pgn", "out.pgn"))
        games.write_text("".join(map(bare, given)))
        search = ["--no-book", "--nodes", options.nodes, "--threads", options.threads]
        if not is_large:
            unscaled.write_bytes(with_scale(network, NO_SCALE))
            search += ["--net", unscaled]
        run(options.warpmate, "annotate", games, "-o", annotated, *search)
        pairs = zip(given, read_games(annotated, len(given)), strict=True)
        rows = [row for pair in pairs for row in samples(*pair)]
    if not rows:
        parser.error("the games have no [%eval] comments")
    scores, materials, wanted = np.array(rows, dtype=float).T
    if is_large:
        scores = read_source(network.decode()).undo(scores, materials)
    scale = Scale(options.enlarge * fit(scores, materials, wanted).sizes)
    errors = abs(win_percent(scale.apply(scores, materials)) - win_percent(wanted))
    print(f"{scale}\nWin% error on these {len(rows):,} positions: {errors.mean():.3f}")
    fitted = as_source(scale).encode() if is_large else with_scale(network, scale.to_bytes())
    options.output.write_bytes(fitted)


if __name__ == "__main__":
    main()
