"""Runs the tasks of docs/python.md, and the example for a cluster."""

import re
import subprocess
import sys

import pyarrow.parquet as pq
from conftest import ROOT

import warpmate as wm


def run_task(heading):
    section = (ROOT / "docs" / "python.md").read_text().split(f"\n## {heading}\n")[1]
    names = {}
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], names)
    return names


def test_the_tasks_of_the_docs(pgn, table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    (tmp_path / "games.pgn").symlink_to(pgn)
    pq.write_table(table, "games.parquet")
    (tmp_path / "positions.csv").write_text(
        "name,fen\nback rank,6k1/5ppp/8/8/8/8/8/R5K1 w - -\nlost,\n"
    )

    rates = run_task("A study with Polars")["rates"]
    assert len(rates) > 3
    assert rates["blunder_rate"].is_between(0, 1, closed="none").all()
    assert (tmp_path / "blunders.png").read_bytes().startswith(b"\x89PNG")

    assert run_task("Labelling a frame of FENs")["frame"]["mate"].tolist()[0] == 1

    loader = run_task("Batches for training")
    assert loader["planes"].shape[1:] == (12, 8, 8)
    first = next(loader["batches"]("games.parquet"))[0][0]
    assert first[0, 1].all()
    assert first[5, 0, 4] == first[11, 7, 4] == 1


def test_a_cluster_gives_the_rows_of_a_single_run(folder, tmp_path):
    words = [ROOT / "examples" / "annotate_with_dask.py", folder, tmp_path / "moves"]
    words += ["--effort", "fast", "--max-plies", "50", "--cpu-workers", "2"]
    subprocess.run([sys.executable, *words], check=True, timeout=600)
    parts = sorted((tmp_path / "moves").iterdir())
    assert len(parts) == 3
    assert pq.read_table(parts) == wm.moves(folder, effort="fast", max_plies=50)
