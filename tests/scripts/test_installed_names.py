"""The headers keep what release 0.1 declared, and the supported ones hide the network."""

import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent


def compile_text(source, *words):
    command = ["c++", "-std=c++20", f"-I{HERE.parents[1] / 'include'}", *words, "-xc++", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    errors = [line for line in done.stderr.splitlines() if "error" in line]
    assert done.returncode == 0, "\n".join(errors)
    return done.stdout


def test_every_name_of_release_0_1_is_declared():
    text = (HERE / "callers" / "release_0_1_names.txt").read_text().replace("\n  ", " ")
    headers, *scopes = (line.split() for line in text.splitlines() if line[:1].isalpha())
    lines = [f'#include "warpmate/{header}"' for header in headers[1:]]
    for number, (kind, scope, *names) in enumerate(scopes):
        owner = scope if kind == "namespace" else f"warpmate::{scope}"
        opening = f"struct S{number} : {owner}" if kind == "class" else f"namespace n{number}"
        lines += [f"{opening} {{", *(f"using {owner}::{name};" for name in names), "};"]
    assert len(lines) > 900
    compile_text("\n".join(lines), "-fsyntax-only")


def test_the_supported_headers_do_not_show_the_shape_of_the_network():
    included = compile_text("#include <warpmate/warpmate.hpp>", "-MM")
    assert "api/annotator.hpp" in included
    assert "engine/network" not in included
