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

EFFORTS = ("fast", "bulk", "standard", "deep")
# The model has no TLB, and no contention for instructions or L2. They may leave only these shares.
LEAST_SHARE, MOST_SHARE = 0.65, 0.85
# The size and the memory of an RTX 3090.
SMALL_CACHE = ("--multiprocessors", 82, "--l2-megabytes", 6, "--dram-bandwidth", 0.85)
# Each figure's row in docs/performance.md, with its unit and its form.
ROWS = {
    "games": ("Games that the work is drawn from", 1, "{:,.0f}"),
    "nodes_per_position": ("Nodes per position (counted)", 1, "{:,.0f}"),
    "instructions_per_node": ("Warp instructions per node (counted)", 1, "{:,.0f}"),
    "alu_per_node": ("Of those, on the integer ALU (counted)", 1, "{:,.0f}"),
    "device_bytes": ("Device memory for a full card, GB (counted)", 1e9, "{:.1f}"),
    "l2_bytes_per_node": ("L2's traffic per node, KB", 1e3, "{:.1f}"),
    "dram_bytes_per_node": ("DRAM's traffic per node, KB", 1e3, "{:.1f}"),
    "nodes_per_second": ("The search's full rate, M nodes/s", 1e6, "{:,.0f}"),
    "with_small_cache": ("The same with 6 MB of L2, M nodes/s", 1e6, "{:,.0f}"),
    "share_of_full_rate": ("Share of the full rate in a long job", 1, "{:.0%}"),
    "share_with_4_gb": ("The same with only 4 GB of memory", 1, "{:.0%}"),
    "share_on_four_cards": ("The same with four cards on one host", 1, "{:.0%}"),
    "share_of_1000_games": ("The same over a whole job of 1,000 games", 1, "{:.0%}"),
    "seconds_for_100_games": ("Seconds for a job of 100 games", 1, "{:.1f}"),
    "positions_per_second": ("Positions per second in a long job", 1, "{:,.0f}"),
    "most_to_expect": ("The most to expect of a real card", 1, "{:,.0f}"),
    "least_to_expect": ("The least to expect", 1, "{:,.0f}"),
}


def figures_of(*command: object) -> dict[str, float]:
    figures: dict[str, float] = json.loads(run(*command).output)
    return figures


def measure(effort: str, options: argparse.Namespace) -> dict[str, float]:
    kernels = options.build / "warpmate_kernel_model"
    sample = [options.games, "--every", options.every, "--effort", effort]
    search = [kernels, "search", *sample, "--json", "--rows", 0, "--slice", options.slice]
    search += ["--games", min(options.sample, options.kernel_sample)]
    with tempfile.TemporaryDirectory() as folder:
        search += ["--saved-units", Path(folder, "units")]
        full = figures_of(*search)
        warps = int(full["resident_warps"])
        rate = full["nodes_per_second"]
        full["with_small_cache"] = figures_of(*search, *SMALL_CACHE)["nodes_per_second"]
        card = [options.build / "warpmate_job_model", *sample, "--games", options.sample]
        card += ["--long-job", options.long_job, "--warps", warps, "--full-rate", rate]
        for percent in (25, 50, 75):
            fewer = figures_of(*search, "--warps", max(warps * percent // 100, 1))
            card += [f"--share-at-{percent}", fewer["nodes_per_second"] / rate]
    if options.saved_searches:
        card += ["--saved-searches", options.saved_searches]
    figures = {**full, **figures_of(*card)}
    positions = figures["share_of_full_rate"] * rate / figures["nodes_per_position"]
    figures["positions_per_second"] = positions
    figures["most_to_expect"] = MOST_SHARE * positions
    figures["least_to_expect"] = LEAST_SHARE * positions
    return {name: figures[name] for name in ROWS}


def table_of(efforts: dict[str, dict[str, float]]) -> str:
    rows = [["The model of an H100", *(f"`{effort}`" for effort in efforts)]]
    for name, (words, unit, form) in ROWS.items():
        rows.append([words, *(form.format(figures[name] / unit) for figures in efforts.values())])
    lines = [f"| {' | '.join(row)} |\n" for row in rows]
    return "".join([lines[0], "|---" * len(rows[0]) + "|\n", *lines[1:]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="PGN, perhaps compressed")
    parser.add_argument("--effort", nargs="+", choices=EFFORTS, default=["standard"])
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--update", type=Path, metavar="PAGE", help="replace the table in a page")
    parser.add_argument("--build", type=Path, default=WARPMATE.parent)
    parser.add_argument("--sample", type=int, default=300, help="games that the CPU searches")
    parser.add_argument("--every", type=int, default=1, help="take one game in so many")
    parser.add_argument("--kernel-sample", type=int, default=40, help="games for the counts")
    parser.add_argument("--slice", type=int, default=2048, help="nodes counted in each unit")
    parser.add_argument("--long-job", type=int, default=30_000, help="games in the long job")
    parser.add_argument("--saved-searches", type=Path, help="keeps the CPU's results between runs")
    options = parser.parse_args()

    figures = {effort: measure(effort, options) for effort in options.effort}
    table = table_of(figures)
    print(json.dumps(figures) if options.json else table.rstrip())
    if options.update:
        pattern = r"^\| The model of an H100 .*\n(\|.*\n)*"
        page, found = re.subn(pattern, table, options.update.read_text(), flags=re.MULTILINE)
        if found != 1:
            raise SystemExit(f"{options.update} has no such table")
        options.update.write_text(page)


if __name__ == "__main__":
    main()
