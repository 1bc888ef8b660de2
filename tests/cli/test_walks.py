"""Each walk in the docs runs as it is written, and prints what its page shows."""

import re
import subprocess

import pytest
from conftest import ROOT

WALKS = ["for-coaches", "for-researchers", "for-engine-authors"]
# A block of commands, and all that the page says before the next one.
STEP = re.compile(r"```sh\n(.*?)```(.*?)(?=```sh\n|\Z)", re.DOTALL)
# A file, and a comment that the page then quotes from it.
COMMENT = re.compile(r'`(build/\S+)`[^`]*the comment "(.*?)"')


@pytest.fixture
def repository(warpmate, tmp_path):
    """What a reader has after scripts/run.sh."""
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "warpmate").symlink_to(warpmate.path)
    (tmp_path / "data").symlink_to(ROOT / "data")
    return tmp_path


def run(commands, folder):
    return subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", commands],
        cwd=folder,
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.mark.parametrize("walk", WALKS)
def test_walk(repository, walk):
    page = (ROOT / "docs" / f"{walk}.md").read_text()
    outputs_checked = 0
    for commands, text in STEP.findall(page):
        done = run(commands, repository)
        stated = re.search(r"exits with code (\d)", text)
        assert done.returncode == (int(stated[1]) if stated else 0), f"{commands}\n{done.stdout}"
        for shown in re.findall(r"```text\n(.*?)```", text, re.DOTALL):
            assert f"\n{shown}" in f"\n{done.stdout}", commands
            outputs_checked += 1
        for path, comment in COMMENT.findall(" ".join(text.split())):
            assert comment in " ".join((repository / path).read_text().split())
            outputs_checked += 1
    assert outputs_checked == page.count("```text") + len(re.findall(r'comment\s"', page)) > 0
    for path in re.findall(r"`(build/\S+)`", page):
        assert (repository / path).stat().st_size > 0
