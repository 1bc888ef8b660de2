#!/usr/bin/env python3
"""Counts the kernels' instructions, and models an H100 that analyses the games given.

Counts are exact. Rates, shares and times come from a model, and are no GPU result.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path

from measure import WARPMATE, run

# Each figure's row in docs/performance.md, with its unit and its form.
ROWS = {
    "instructions_per_node": ("Warp instructions a node (counted)", 1, "{:,.0f}"),
    "alu_per_node": ("Of those, on the integer ALU (counted)", 1, "{:,.0f}"),
    "nodes_per_position": ("Nodes a position at `standard` (counted)", 1, "{:,.0f}"),
    "device_bytes": ("Device memory for a full card (counted)", 1e9, "{:.1f} GB"),
    "nodes_per_second": ("The search's full rate (model)", 1e6, "{:,.0f} M nodes/s"),
    "share_of_full_rate": ("Share of that rate in a long job (model)", 1, "{:.1%}"),
    "share_with_4_gb": ("The same with only 4 GB of memory (model)", 1, "{:.1%}"),
    "share_of_1000_games": ("The same over a whole job of 1,000 games (model)", 1, "{:.1%}"),
    "seconds_for_100_games": ("A job of 100 games (model)", 1, "{:.2f} s"),
    "positions_per_second": ("A long job (model)", 1, "{:,.0f} positions/s"),
    "perft_leaves_per_second": ("Perft leaves, start position (model)", 1e9, "{:,.0f} G/s"),
}


def figures_of(*command: object) -> dict[str, float]:
    figures: dict[str, float] = json.loads(run(*command).output)
    return figures


def measure(options: argparse.Namespace) -> dict[str, float]:
    kernels = options.build / "warpmate_gpu_model"
    sample = [options.games, "--every", options.every]
    search = [kernels, "search", *sample, "--json", "--rows", 0, "--slice", options.slice]
    search += ["--games", min(options.sample, options.kernel_sample)]
    with tempfile.TemporaryDirectory() as folder:
        search += ["--saved-units", Path(folder, "units")]
        full = figures_of(*search)
        warps = int(full["resident_warps"])
        rate = full["nodes_per_second"]
        card = [options.build / "warpmate_card_model", *sample, "--games", options.sample]
        card += ["--long-job", options.long_job, "--warps", warps, "--full-rate", rate]
        for percent in (25, 50, 75):
            fewer = figures_of(*search, "--warps", max(warps * percent // 100, 1))
            card += [f"--share-at-{percent}", fewer["nodes_per_second"] / rate]
    if options.saved_searches:
        card += ["--saved-searches", options.saved_searches]
    figures = {**full, **figures_of(*card)}
    figures["positions_per_second"] = (
        figures["share_of_full_rate"] * rate / figures["nodes_per_position"]
    )
    figures["perft_leaves_per_second"] = figures_of(kernels, "perft", "--json")["leaves_per_second"]
    return {name: figures[name] for name in ("games", *ROWS)}


def table_of(figures: dict[str, float]) -> str:
    rows = [f"| H100, on the work of {figures['games']} games | Figure |", "|---|---|"]
    for name, (words, unit, form) in ROWS.items():
        rows.append(f"| {words} | {form.format(figures[name] / unit)} |")
    return "\n".join(rows) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="PGN, perhaps compressed")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--update", type=Path, metavar="PAGE", help="replace the table in a page")
    parser.add_argument("--build", type=Path, default=WARPMATE.parent)
    parser.add_argument("--sample", type=int, default=300, help="games that the CPU searches")
    parser.add_argument("--every", type=int, default=1, help="take one game in so many")
    parser.add_argument("--kernel-sample", type=int, default=20, help="games for the counts")
    parser.add_argument("--slice", type=int, default=2048, help="nodes counted in each unit")
    parser.add_argument("--long-job", type=int, default=30_000, help="games in the long job")
    parser.add_argument("--saved-searches", type=Path, help="keeps the CPU's results between runs")
    options = parser.parse_args()

    figures = measure(options)
    table = table_of(figures)
    print(json.dumps(figures) if options.json else table.rstrip())
    if options.update:
        pattern = r"^\| H100, on the work of .*\n(\|.*\n)*"
        page, found = re.subn(pattern, table, options.update.read_text(), flags=re.MULTILINE)
        if found != 1:
            raise SystemExit(f"{options.update} has no such table")
        options.update.write_text(page)


if __name__ == "__main__":
    main()
