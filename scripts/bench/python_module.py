#!/usr/bin/env python3
"""Times the Python module beside its peers and the command, in CPU time on one thread.

Needs the module on PYTHONPATH, with pyarrow, python-chess and rust-pgn-reader-python-binding.
"""

import argparse
import io
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import chess.pgn
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import rust_pgn_reader_python_binding as rust
from agreement import read_text
from measure import WARPMATE, run

import warpmate as wm

NUMBERS = ["from_square", "to_square", "promotion", "cp", "mate"]
LOOPED_GAMES = 300
FIRST_CALL = """import time, pyarrow
start = time.perf_counter()
import warpmate
warpmate.moves({!r})
print(time.perf_counter() - start)"""
STREAMING = """import warpmate
for _ in warpmate.moves({!r}, columns=["bitboards", "uci", "cp"], batch_size=100_000): pass
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""


def write_parquet_copy(games: Path, path: Path) -> None:
    """In the form of Lichess's own files."""
    rows = []
    for text in read_text(games).read().split("[Event ")[1:]:
        head, movetext = f"[Event {text}".split("\n\n", 1)
        tags = dict(line[1:-2].split(' "', 1) for line in head.splitlines())
        rows.append({**tags, "movetext": movetext.strip()})
    pq.write_table(pa.Table.from_pylist(rows), path, row_group_size=10_000)


def cpu_seconds(work: Callable[[], object]) -> float:
    def now() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    start = now()
    work()
    return now() - start


def printed_by(program: str) -> float:
    """Its last word, since notices may come first."""
    return float(run(sys.executable, "-c", program).output.split()[-1])


def our_arrays(parquet: Path) -> object:
    table = wm.moves(parquet, columns=["bitboards", *NUMBERS], threads=1)
    boards = pc.list_flatten(table["bitboards"]).to_numpy().reshape(-1, 12)
    return boards, [table[name].to_numpy() for name in NUMBERS]


def rust_arrays(parquet: Path) -> object:
    texts = pq.read_table(parquet, columns=["movetext"], use_threads=False)["movetext"]
    games = rust.parse_games(texts, num_threads=1)
    return [(c.boards, c.from_squares, c.to_squares, c.promotions, c.evals) for c in games.chunks]


def looped_arrays(parquet: Path) -> object:
    boards, moves = [], []
    batch = next(pq.ParquetFile(parquet).iter_batches(LOOPED_GAMES, columns=["movetext"]))
    for text in batch["movetext"].to_pylist():
        game = chess.pgn.read_game(io.StringIO(text)) or chess.pgn.Game()
        board = game.board()
        for node in game.mainline():
            boards.append(
                [board.pieces_mask(p, c) for c in chess.COLORS for p in chess.PIECE_TYPES]
            )
            score = node.eval()
            moves.append(
                (node.move.from_square, node.move.to_square, score and score.white().score())
            )
            board.push(node.move)
    return np.array(boards, np.uint64), np.array(moves, float)


def compare(
    what: str,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    rounds: int,
    scale: float = 1,
) -> None:
    pairs = [(cpu_seconds(ours), scale * cpu_seconds(theirs)) for _ in range(rounds)]
    mine, other = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(f"| {what} | {mine:.2f} | {other:.2f} | {other / mine:.2f} |", flush=True)


def compare_searches(options: argparse.Namespace, folder: Path) -> None:
    fens = wm.moves(options.games, columns=["fen"], first=20)["fen"]
    (folder / "in.fen").write_text("\n".join(map(str, fens)))
    one = ("--threads", 1, "--device", "cpu")
    compare(
        "`evaluate`, against `eval`",
        lambda: wm.evaluate(fens, nodes=5000, threads=1, device="cpu"),
        lambda: run(options.warpmate, "eval", folder / "in.fen", "--nodes", 5000, *one),
        options.rounds,
    )
    output = folder / "out.pgn"
    compare(
        "`annotate`, against the command",
        lambda: wm.annotate(
            options.games, output, effort="bulk", first=20, threads=1, device="cpu"
        ),
        lambda: run(
            options.warpmate,
            "annotate",
            options.games,
            "-o",
            output,
            "--effort",
            "bulk",
            "--first",
            20,
            *one,
        ),
        options.rounds,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a Lichess dump with evals")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    parser.add_argument("--csv-by", type=Path, help="another release, for `report --moves`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        parquet = folder / "games.parquet"
        write_parquet_copy(options.games, parquet)
        games = pq.read_metadata(parquet).num_rows
        print(
            f"| {games:,} games | The module, s | The other, s | Times as fast |\n|---|---|---|---|"
        )
        compare(
            "Parquet to arrays, against the Rust binding",
            lambda: our_arrays(parquet),
            lambda: rust_arrays(parquet),
            options.rounds,
        )
        compare(
            "The same, against python-chess",
            lambda: our_arrays(parquet),
            lambda: looped_arrays(parquet),
            options.rounds,
            games / min(games, LOOPED_GAMES),
        )
        compare(
            "`moves` with every column, against CSV",
            lambda: wm.moves(options.games, threads=1),
            lambda: run(
                options.csv_by or options.warpmate,
                "report",
                options.games,
                "--moves",
                folder / "m.csv",
                "--threads",
                1,
            ),
            options.rounds,
        )
        compare_searches(options, folder)
        (folder / "one.pgn").write_text("1. e4 e5 2. Nf3 *")
        seconds = printed_by(FIRST_CALL.format(str(folder / "one.pgn")))
        print(f"\nImporting and a first call take {seconds:.3f} s beyond importing pyarrow.")
        for copies in (1, 10):
            kilobytes = printed_by(STREAMING.format([str(parquet)] * copies))
            print(f"Streaming {copies * games:,} games takes {kilobytes / 1000:.0f} MB.")


if __name__ == "__main__":
    main()
