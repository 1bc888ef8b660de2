#!/usr/bin/env python3
"""Times selections on one core: by tags beside `zstd -t`, and by the board beside pgn-extract."""

import argparse
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from measure import WARPMATE, in_turns, run

BY_TAGS = [
    ("--sample", "0.01"),
    ("--min-rating", "2300"),
    ("--tag", "ECO=B20"),
    ("--tag", "Opening~^Dutch"),
    ("--player", "king"),
]
# Ours, and pgn-extract's option with the text of its file.
BY_BOARD = [
    (("--material", "KRPvKR"), "-z", "1 r1p1 r1p0"),
    (("--material", "KRP*vKRP*"), "-z", "1 r1p* r1p*"),
    (("--pattern", "Bh7 Ng5 kg8"), "-t", 'FENPattern "??????k?/???????B/*/??????N?/*/*/*/*"'),
]


def cpu_seconds(*command: object) -> float:
    return run("taskset", "-c", "0", *command).cpu_seconds


def convert(warpmate: Path, games: Path, output: Path, words: tuple[str, str]) -> float:
    return cpu_seconds(warpmate, "convert", games, *words, "-o", output, "--threads", 1, "--quiet")


def count_games(path: Path) -> int:
    with path.open("rb") as file:
        return sum(line.startswith(b"[Event ") for line in file)


def time_tags(options: argparse.Namespace, folder: Path) -> None:
    outputs = {words: folder / f"{number}.pgn" for number, words in enumerate(BY_TAGS)}
    contenders = {"zstd": partial(cpu_seconds, "zstd", "-t", "--long=31", options.dump)}
    for words, output in outputs.items():
        contenders[" ".join(words)] = partial(
            convert, options.warpmate, options.dump, output, words
        )
    medians = in_turns(contenders, options.rounds)
    print(f"zstd -t: {medians['zstd']:.3f} s")
    for words, output in outputs.items():
        name = " ".join(words)
        ratio = medians[name] / medians["zstd"]
        print(f"{name}: {count_games(output):,} games, {ratio:.2f} times zstd's time")


def time_board(options: argparse.Namespace, folder: Path) -> None:
    extract = shutil.which("pgn-extract") or "/usr/games/pgn-extract"
    games, rule, ours, theirs = (folder / name for name in ("in.pgn", "rule", "a.pgn", "b.pgn"))
    subprocess.run(["zstd", "-dfq", options.masters, "-o", games], check=True)
    for words, option, text in BY_BOARD:
        rule.write_text(f"{text}\n")
        peer = (extract, "--quiet", "-s", f"{option}{rule}", "-o", theirs, games)
        medians = in_turns(
            {
                "ours": partial(convert, options.warpmate, games, ours, words),
                "theirs": partial(cpu_seconds, *peer),
            },
            options.rounds,
        )
        print(
            f"{' '.join(words)}: {count_games(ours):,} games in {medians['ours']:.3f} s, "
            f"{medians['theirs'] / medians['ours']:.1f} times as fast as pgn-extract, "
            f"which finds {count_games(theirs):,}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dump", type=Path, help="Lichess games as .pgn.zst, to select by tags")
    parser.add_argument("--masters", type=Path, help="games as .pgn.zst, to search on the board")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    options = parser.parse_args()
    options.warpmate = options.warpmate.resolve()
    if not options.dump and not options.masters:
        parser.error("give --dump, --masters or both")
    with tempfile.TemporaryDirectory() as folder:
        if options.dump:
            time_tags(options, Path(folder))
        if options.masters:
            time_board(options, Path(folder))


if __name__ == "__main__":
    main()
