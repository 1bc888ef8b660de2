#!/usr/bin/env python3
"""Annotates a folder of Parquet files with Dask, and writes a table of moves for each file.

Each file is a task, and each worker has one GPU. Together the tables have the rows that
warpmate.moves gives for the whole folder.
"""

import argparse
from itertools import accumulate
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from distributed import Client, LocalCluster, get_worker

import warpmate as wm


def annotate_file(source: Path, games_before: int, target: Path, options: dict[str, Any]) -> None:
    # The workers of a local cluster are named 0, 1 and so on.
    device = options["device"].format(worker=get_worker().name)
    reader = wm.moves(source, batch_size=100_000, **{**options, "device": device})
    # Games are numbered through the whole folder.
    batches = (batch.set_column(0, "game", pc.add(batch["game"], games_before)) for batch in reader)
    wm.write_parquet(pa.RecordBatchReader.from_batches(reader.schema, batches), target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--effort", default="bulk")
    parser.add_argument("--max-plies", type=int)
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--gpus", type=int, help="use so many GPUs of this machine")
    where.add_argument("--cpu-workers", type=int, help="use so many of its cores instead")
    where.add_argument("--scheduler", help="use a running cluster, whose workers each see one GPU")
    arguments = parser.parse_args()

    options = {"effort": arguments.effort, "max_plies": arguments.max_plies, "device": "cuda"}
    if arguments.gpus:
        options["device"] = "cuda:{worker}"
    if arguments.cpu_workers:
        options |= {"device": "cpu", "threads": 1}
    cluster = arguments.scheduler or LocalCluster(
        n_workers=arguments.gpus or arguments.cpu_workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    )

    files = sorted(arguments.source.resolve().rglob("*.parquet"))
    starts = accumulate((pq.read_metadata(file).num_rows for file in files), initial=0)
    arguments.target.mkdir(parents=True, exist_ok=True)
    targets = (arguments.target.resolve() / f"moves-{n:05}.parquet" for n in range(len(files)))
    with Client(cluster) as client:
        tasks = zip(files, starts, targets, strict=False)
        client.gather([client.submit(annotate_file, *task, options) for task in tasks])


if __name__ == "__main__":
    main()
