#!/usr/bin/env python3
"""Times `report` with every table and the page, in games a CPU second on one thread."""

import argparse
import re
import tempfile
from functools import partial
from pathlib import Path

from measure import WARPMATE, in_turns, run

OUTPUTS = {"--moves": "m.csv", "--games": "g.csv", "--players": "p.csv", "--html": "page.html"}


def games_a_second(program: Path, games: list[Path], options: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        outputs = [f"{option}={Path(folder, OUTPUTS[option])}" for option in options]
        done = run(program, "report", *games, "--threads", 1, *outputs)
    found = re.search(r"Reported on ([\d,]+) game", done.output)
    assert found is not None
    return int(found[1].replace(",", "")) / done.cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+", help="with evals; 20,000 or more")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--warpmate", type=Path, default=WARPMATE)
    parser.add_argument("--against", type=Path, help="another build, to be timed in the same run")
    options = parser.parse_args()

    contenders = {
        f"{program} {' '.join(outputs)}": partial(games_a_second, program, options.games, outputs)
        for outputs in (["--games"], list(OUTPUTS))
        for program in filter(None, (options.warpmate, options.against))
    }
    for name, rate in in_turns(contenders, options.rounds).items():
        print(f"{name}: {rate:,.0f} games/s")


if __name__ == "__main__":
    main()
