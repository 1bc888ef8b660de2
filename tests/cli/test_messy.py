"""Every awkward file gives its expected answer, before and after annotation."""

import json
from pathlib import Path

import pytest

MESSY = Path(__file__).resolve().parents[1] / "data" / "messy"
EXPECTED = json.loads((MESSY / "expected.json").read_text(encoding="utf-8"))


def encoding_of(name):
    return ["--encoding", EXPECTED[name]["encoding"]] if "encoding" in EXPECTED[name] else []


def exit_code_of(name):
    return int(any(game["status"] == "invalid" for game in EXPECTED[name]["games"]))


@pytest.mark.parametrize("name", EXPECTED)
def test_validate(warpmate, name):
    rows = warpmate.rows("validate", MESSY / name, *encoding_of(name), code=exit_code_of(name))
    for row, expected in zip(rows, EXPECTED[name]["games"], strict=True):
        errors = [found for found in row["diagnostics"] if found["severity"] == "error"]
        if errors:
            row["line"] = errors[0]["line"]
        assert {field: row[field] for field in expected} == expected


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(".pgn")])
def test_annotate(warpmate, name):
    once = warpmate.annotate((MESSY / name).read_bytes(), *encoding_of(name))
    assert warpmate.annotate(once) == once
    rows = warpmate.rows("validate", "-", stdin=once, code=exit_code_of(name))
    for row, expected in zip(rows, EXPECTED[name]["games"], strict=True):
        fields = expected.keys() - {"line"}
        assert {field: row[field] for field in fields} == {f: expected[f] for f in fields}
