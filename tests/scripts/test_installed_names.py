"""`include` is what is installed: the supported headers, which stand without the others."""

import re
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent


def compile_text(source, *words):
    command = ["c++", "-std=c++20", f"-I{HERE.parents[1] / 'include'}", *words, "-xc++", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    errors = [line for line in done.stderr.splitlines() if "error" in line]
    assert done.returncode == 0, "\n".join(errors)
    return done.stdout


def test_only_what_the_supported_headers_need_is_installed():
    included = compile_text("#include <warpmate/warpmate.hpp>", "-MM").split()
    installed = set((HERE.parents[1] / "include").rglob("*.*"))
    assert {Path(word) for word in included if word.endswith(".hpp")} == installed


def test_the_supported_headers_show_no_back_end_and_no_network():
    code = compile_text("#include <warpmate/warpmate.hpp>", "-E", "-P")
    assert re.search(r"\bAnnotator\b", code)
    assert not re.search(r"\b(Backend|Batch|Network)\b", code)
