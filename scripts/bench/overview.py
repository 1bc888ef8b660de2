#!/usr/bin/env python3
"""Times every command and output format, the library and the Python module, on one core.

Each runs on one game, on many, and on a tenth as many. It needs a build with the tests.
"""

import argparse
import os
import re
import shlex
import shutil
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from agreement import read_text
from measure import WARPMATE, in_turns, run


@dataclass(frozen=True)
class Case:
    """The command reads in.pgn, or what `prepare` has made of it, and writes files named out*."""

    name: str
    command: str
    one_game_in: int = 1  # slow work takes only this share of the games
    prepare: str = ""


def ours(words: str, name: str = "", one_game_in: int = 1, prepare: str = "") -> Case:
    shown = re.sub(r" in\.pgn| -o out\.pgn$|(?<= )out(?=\.)", "", words)
    return Case(name or f"`{shown}`", f"warpmate {words} --threads 1", one_game_in, prepare)


def python(call: str, name: str, one_game_in: int = 1) -> Case:
    return Case(name, shlex.join([sys.executable, "-c", IMPORT + call]), one_game_in)


IMPORT = "import warpmate as wm; "
FENS = "warpmate convert in.pgn -o in.fen"
TABLES = "--moves out-moves.csv --games out-games.csv --players out-players.csv"
CASES = [
    ours("validate in.pgn"),
    ours("validate in.pgn.zst", "`validate` of `.zst`", 1, "warpmate convert in.pgn -o in.pgn.zst"),
    ours(
        "validate old.pgn --from-notation descriptive",
        "`validate` of descriptive notation",
        prepare="warpmate convert in.pgn --notation descriptive -o old.pgn",
    ),
    ours("convert in.pgn -o out.pgn"),
    ours("convert in.pgn --notation descriptive -o out.pgn"),
    *(ours(f"convert in.pgn -o out.{kind}") for kind in ("pgn.zst", "pgn.gz", "fen", "epd")),
    ours("convert in.pgn --dedupe --repair --sort date -o out.pgn"),
    *(ours(f"book in.pgn -o out.{kind}") for kind in ("csv", "bin")),
    ours("report in.pgn --games out.csv"),
    *(ours(f"report in.pgn --moves out.{kind}") for kind in ("csv", "jsonl")),
    ours("report in.pgn --players out.csv"),
    ours("report in.pgn --html out.html"),
    ours(f"report in.pgn {TABLES} --html out.html", "`report` with three tables and the page"),
    Case("pgn-extract, only reading", "pgn-extract -r -s --quiet in.pgn"),
    ours(
        "merge in.part.pgn -o out.pgn",
        "`merge`",
        10,
        "warpmate annotate in.pgn --nodes 1 --net small --shard 0/1 -o in.part.pgn",
    ),
    ours("perft --suite in.pgn --depth 3 -o out.epd", "`perft --suite`, depth 3", 10),
    ours("annotate in.pgn --effort fast -o out.pgn", one_game_in=100),
    Case("The library's example, at `fast`", "warpmate_example in.pgn out.pgn", 100),
    ours("annotate in.pgn --effort bulk -o out.pgn", one_game_in=250),
    ours("annotate in.pgn --effort bulk --keep-evals -o out.pgn", one_game_in=250),
    ours("annotate in.pgn -o out.pgn", one_game_in=1000),
    ours("eval in.fen --nodes 1000 -o out.csv", "`eval --nodes 1000`", 250, FENS),
    python("wm.games('in.pgn', threads=1)", "Python's `games`"),
    python("wm.moves('in.pgn', threads=1)", "Python's `moves`"),
    python(
        "wm.annotate('in.pgn', 'out.pgn', effort='fast', threads=1)",
        "Python's `annotate`, at `fast`",
        100,
    ),
]


def cpu_seconds(command: str, folder: Path) -> float:
    for old in folder.glob("out*"):
        old.unlink()
    one_core = ("taskset", "-c", 0, "env", "-C", folder, "CUDA_VISIBLE_DEVICES=")
    codes = (0, 1) if command.startswith("warpmate validate") else (0,)
    return run(*one_core, *shlex.split(command), codes=codes).cpu_seconds


def folder_for(case: Case, games: list[str], scratch: Path) -> Path:
    folder = scratch / str(len(games))
    if not folder.exists():
        folder.mkdir()
        (folder / "in.pgn").write_text("".join(games))
    if case.prepare:
        cpu_seconds(case.prepare, folder)
    return folder


def row_of(case: Case, games: list[str], scratch: Path, rounds: int) -> str:
    """The games of each size are spread evenly over the file, so that they are alike."""
    many = games[:: case.one_game_in]
    sizes = {"one": many[:1], "tenth": many[::10], "many": many}
    contenders = {
        size: partial(cpu_seconds, case.command, folder_for(case, some, scratch))
        for size, some in sizes.items()
    }
    contenders["validate"] = partial(
        cpu_seconds, CASES[0].command, folder_for(CASES[0], games, scratch)
    )
    seconds = in_turns(contenders, rounds)
    per_game = seconds["many"] / len(many)
    ratio = per_game / (seconds["validate"] / len(games))
    cells = [
        case.name,
        f"{1000 * seconds['one']:.0f}",
        f"{len(many):,}",
        f"{1e6 * per_game:,.{int(per_game < 1e-4)}f}",
        f"{ratio:,.{int(ratio < 100)}f}",
        f"{seconds['many'] / seconds['tenth']:.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="10,000 or more, with evals")
    parser.add_argument("--only", default="", help="time the rows whose names match this")
    parser.add_argument("--peer", action="append", default=[], help="a command that reads in.pgn")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--build", type=Path, default=WARPMATE.parent)
    options = parser.parse_args()
    build = options.build.resolve()
    os.environ["PATH"] = f"{build}:{os.environ['PATH']}:/usr/games"
    os.environ["PYTHONPATH"] = str(build / "python")

    games = re.split(r"(?m)^(?=\[Event )", read_text(options.games).read())[1:]
    cases = [case for case in CASES if re.search(options.only, case.name)]
    cases += [Case(f"`{peer}`", peer) for peer in options.peer]
    head = "One game, ms | Games | µs per game | Against `validate` | Against a tenth of the games"
    print(f"| Work | {head} |\n{'|---' * 6}|")
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases:
            if shutil.which(program := shlex.split(case.command)[0]):
                print(row_of(case, games, Path(scratch), options.rounds), flush=True)
            else:
                print(f"| {case.name} | Skipped, because {program} is missing |||||")


if __name__ == "__main__":
    main()
