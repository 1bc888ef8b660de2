"""Holds each folder's includes to the table in docs/architecture.md."""

import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TREES = ("include/warpmate", "src", "cuda", "tools", "python")
INCLUDE_PATH = ("include", "src", "cuda", "tools")
INCLUDE = re.compile(r'^\s*#\s*include\s+["<]([^">]+)[">]', re.MULTILINE)
TYPE = re.compile(r"(?:struct|class|enum class) (?:alignas\(\d+\) )?(\w+)(?: final)?(?: : .*)? \{")


def read_table(root):
    """For each folder, the folders and single headers that it may include."""
    section = (root / "docs/architecture.md").read_text().split("## Folders")[1]
    allowed = {}
    for row in re.findall(r"^\| `.*", section, re.MULTILINE):
        folders, *_, uses = (re.findall(r"`([^`]+)`", cell) for cell in row.strip("|").split("|"))
        reach = set(uses)
        for used in uses:
            assert used in allowed or used.endswith(".hpp"), f"`{used}` is not above {folders}"
            reach |= allowed.get(used, set())
        allowed |= {folder: reach | {folder} for folder in folders}
    return allowed


def name_of(path, root):
    """A public header and the sources behind it are of one folder."""
    return re.sub(r"^(include/warpmate|src)/", "", path.resolve().relative_to(root).as_posix())


def folder_of(name, allowed):
    holders = [name, *map(str, Path(name).parents)]
    return next((holder for holder in holders if holder in allowed), None)


def violations(root):
    allowed = read_table(root)
    sources = [path for tree in TREES for path in sorted((root / tree).rglob("*.[ch][pu]*"))]
    used = {folder_of(name_of(path, root), allowed) for path in sources}
    yield from (f"the table's {folder} has no source" for folder in allowed.keys() - used)
    for path in sources:
        name = name_of(path, root)
        if (folder := folder_of(name, allowed)) is None:
            yield f"{name} is in no folder of the table"
            continue
        for written in INCLUDE.findall(path.read_text()):
            places = (path.parent, *(root / place for place in INCLUDE_PATH))
            header = next((p / written for p in places if (p / written).is_file()), None)
            if header is None:
                continue
            target = name_of(header, root)
            if not {target, folder_of(target, allowed)} & allowed[folder]:
                yield f"{name} may not include {target}"
            if path.is_relative_to(root / "include") and not header.is_relative_to(
                root / "include"
            ):
                yield f"{name} is installed, and {target} is not"


def test_each_folder_includes_only_what_the_table_gives_it():
    assert list(violations(ROOT)) == []


@pytest.mark.parametrize(
    ("path", "header", "complaint"),
    [
        ("src/io/new.cpp", "warpmate/chess/movegen.hpp", "may not include chess/movegen.hpp"),
        ("src/game/new.cpp", "../cli/command.hpp", "may not include cli/command.hpp"),
        ("src/new/new.cpp", "vector", "is in no folder of the table"),
        ("include/warpmate/perft/new.hpp", "perft/work.hpp", "and perft/work.hpp is not"),
    ],
)
def test_a_wrong_include_would_show(tmp_path, path, header, complaint):
    for tree in (*TREES, "docs"):
        shutil.copytree(ROOT / tree, tmp_path / tree)
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text(f'#include "{header}"\n')
    assert any(found.endswith(complaint) for found in violations(tmp_path))


def types_defined_twice(root):
    """The linker would take one's inline functions for the other's, in silence."""
    places = defaultdict(list)
    for path in (path for tree in TREES for path in sorted((root / tree).rglob("*.[ch][pu][ph]"))):
        namespaces = []
        for line in path.read_text().splitlines():
            if opened := re.fullmatch(r"namespace ?(\S*) \{", line):
                namespaces.append(opened[1] or str(path))
            elif line.startswith("}  // namespace"):
                namespaces.pop()
            elif defined := TYPE.match(line):
                places["::".join([*namespaces, defined[1]])].append(path)
    return [name for name, paths in places.items() if len(set(paths)) > 1]


def test_no_type_is_defined_twice(tmp_path):
    assert types_defined_twice(ROOT) == []
    shutil.copytree(ROOT / "include", tmp_path / "include")
    (tmp_path / "src").mkdir()
    (tmp_path / "src/new.hpp").write_text("namespace warpmate {\nstruct Move {};\n")
    assert types_defined_twice(tmp_path) == ["warpmate::Move"]
