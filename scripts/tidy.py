#!/usr/bin/env python3
"""Runs clang-tidy on each source of a configured build, or on the files given.

Library headers take most of the time. So they are precompiled, and the files that a unity build
compiles together are checked together. A check is skipped if it has passed with the same command
and the same contents of all that it includes.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TREES = ("src", "cuda", "python", "tests", "tools", "examples")
LAUNCH = ROOT / "cuda/runtime/launch.cuh"
TIDY = "clang-tidy-22"
CLANG = "clang++-22"
# Options that change what a file means, each with whether its value is the next word.
KEPT = {"-I": False, "-D": False, "-m": False, "-isystem": True, "-include": True}
LIBRARIES = ("nlohmann/json.hpp", "gtest/gtest.h", "gmock/gmock.h", "rapidcheck.h")


@dataclass(frozen=True)
class Check:
    files: tuple[Path, ...]
    flags: tuple[str, ...]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def flags_of(command: str) -> tuple[str, ...]:
    flags = []
    words = iter(shlex.split(command))
    for word in words:
        if KEPT.get(word):
            value = next(words)
            flags += [] if "cmake_pch" in value else [word, value]
        elif word[:2] in KEPT and not word.startswith("-march"):  # the precompiled header's stays
            flags.append(word)
    return tuple(flags)


def read_checks(build: Path) -> list[Check]:
    """One host-compiler command for each file, which for a .cu file is the emulator's."""
    checks = []
    seen: set[object] = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        if Path(entry["command"].split()[0]).name == "nvcc":
            continue
        flags = flags_of(entry["command"])
        files = [Path(entry["file"])]
        if files[0].parent.name == "Unity":
            files = list(map(Path, re.findall(r'#include "(.*)"', files[0].read_text())))
        # This one has other code for each sanitizer.
        keys = {f: (f, flags) if f.match("simt/sanitizers.cpp") else f for f in files}
        files = [f for f in files if keys[f] not in seen and f in sources()]
        seen.update(keys.values())
        checks += [Check(tuple(files), flags)] if files else []
    # The real launch.cuh is seen only by nvcc, so it borrows the command of the file beside it.
    checks += [Check((LAUNCH,), c.flags) for c in checks if LAUNCH.with_name("api.cpp") in c.files]
    return checks


@cache
def sources() -> set[Path]:
    return {f for tree in TREES for kind in ("*.cpp", "*.cu") for f in (ROOT / tree).rglob(kind)}


def join_files(files: tuple[Path, ...], joined: Path) -> list[str]:
    """Returns the place that each line came from.

    Some checks look only at the main file, so the files are copied into it, not included. The
    check of repeated includes starts afresh after an #undef.
    """
    lines, places = [], [""]
    for file in files:
        own = [*file.read_text().splitlines(), "#undef WARPMATE_NOTHING"]
        lines += own
        places += [f"{file}:{number}" for number in range(1, len(own) + 1)]
    joined.write_text("\n".join(lines))
    return places


@cache
def digest_of(path: str) -> str:
    file = Path(path)
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else ""


def inputs_in(rule: Path) -> list[str]:
    """The prerequisites in a compiler's dependency file."""
    return shlex.split(rule.read_text().replace("\\\n", " ").split(": ", 1)[1])


class Linter:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.identity = output_of(TIDY, "--version") + (ROOT / ".clang-tidy").read_text()
        # The sanitizers' headers come with g++.
        gcc_headers = output_of("g++", "-print-file-name=include").strip()
        self.common = ["-std=c++20", f"-idirafter{gcc_headers}"]
        self.precompiled = folder / "libraries.pch"

    def run_unless_passed(self, command: list[str]) -> str:
        """Returns its complaints. One that passed left a record of its inputs, under its hash."""
        name = hashlib.sha256(repr([self.identity, command]).encode()).hexdigest()
        record, rule = self.folder / f"{name}.json", self.folder / f"{name}.d"
        passed = json.loads(record.read_text()) if record.exists() else {}
        if passed and all(digest_of(path) == digest for path, digest in passed.items()):
            return ""
        done = subprocess.run(
            [*command, f"-Wp,-MD,{rule}"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        if done.returncode != 0:
            return done.stdout.decode(errors="replace") or f"{shlex.join(command)} failed\n"
        record.write_text(json.dumps({path: digest_of(path) for path in inputs_in(rule)}))
        rule.unlink()
        return ""

    def precompile(self) -> str:
        header = self.folder / "libraries.hpp"
        names = (ROOT / "cmake/precompiled.hpp", *LIBRARIES)
        header.write_text("".join(f"#include <{name}>\n" for name in names))
        options = ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"]
        return self.run_unless_passed(
            [
                CLANG,
                *self.common,
                *options,
                "-xc++-header",
                str(header),
                "-o",
                str(self.precompiled),
            ]
        )

    def check(self, check: Check) -> str:
        main = check.files[0]
        places = []
        if len(check.files) > 1:
            main = self.folder / "-".join(main.relative_to(ROOT).parts)
            places = join_files(check.files, main)
        options = [*self.common, *check.flags]
        # The precompiled header is for the baseline processor.
        if not any(flag.startswith("-m") for flag in check.flags):
            options += ["-include-pch", str(self.precompiled)]
        options += ["-xc++-header" if main == LAUNCH else "-xc++"]
        options += dict.fromkeys(f"-iquote{file.parent}" for file in check.files)
        config = f"--config-file={ROOT / '.clang-tidy'}"
        findings = self.run_unless_passed([TIDY, "--quiet", config, str(main), "--", *options])
        if not places:
            return findings
        return re.sub(re.escape(f"{main}:") + r"(\d+)", lambda at: places[int(at[1])], findings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()

    checks = read_checks(options.build)
    built = {file for check in checks for file in check.files}
    wanted = {file.resolve() for file in options.files if file.suffix != ".hpp"}
    if not options.files:
        wanted = sources() | {LAUNCH} if LAUNCH in built else built
    if LAUNCH not in built:
        print("clang-tidy skips the code that needs the CUDA toolkit")
    checks = [Check(tuple(f for f in c.files if f in wanted), c.flags) for c in checks]
    checks = sorted((c for c in checks if c.files), key=lambda check: -len(check.files))

    linter = Linter(options.build.resolve() / "tidy")
    if failure := linter.precompile():
        sys.exit(failure)
    passes = wanted <= built
    for file in sorted(wanted - built):
        print(f"{file}: error: no target builds this file")
    with ThreadPoolExecutor(options.jobs) as pool:
        for findings in pool.map(linter.check, checks):
            print(findings, end="", flush=True)
            passes &= not findings
    print(f"clang-tidy {'passed' if passes else 'failed'} on {len(wanted)} files")
    sys.exit(0 if passes else 1)


if __name__ == "__main__":
    main()
