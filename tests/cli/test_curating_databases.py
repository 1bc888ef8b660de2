"""Selection and splitting beside pgn-extract, and the tree beside python-chess, on real games."""

import io
import itertools
import re
import shutil
import subprocess

import chess.pgn
import pytest
from opening_tree import check_book, check_table


@pytest.fixture
def extract(tmp_path):
    program = shutil.which("pgn-extract") or pytest.skip("pgn-extract is not installed")

    def run(*words):
        command = [program, "--quiet", "-s", *map(str, words)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    return run


@pytest.fixture(params=["world-championships.pgn", "lichess-dump-samples.pgn.zst"])
def games(request, databases, tmp_path):
    """The file as it is, but unpacked and with a tag that numbers its games."""
    command = ["zstd", "-dcf", databases / request.param]
    text = subprocess.run(command, capture_output=True, check=True).stdout
    numbers = iter(range(1, 1_000_000))
    text = re.sub(rb"(?m)^(?=\[Site )", lambda _: b'[Number "%d"]\n' % next(numbers), text)
    (tmp_path / "games.pgn").write_bytes(text)
    return tmp_path / "games.pgn"


def numbers(pgn):
    return [int(found) for found in re.findall(rb'\[Number "(\d+)"\]', pgn)]


@pytest.mark.parametrize(
    ("ours", "option", "theirs"),
    [
        (["--tag", "Result!=1-0"], "-t", 'Result "0-1"\nResult "1/2-1/2"\nResult "*"'),
        (["--tag", "ECO~^[BE]"], "-t", 'ECO "B"\nECO "E"'),
        (["--tag", "WhiteElo>=2000"], "-t", 'WhiteElo >= "2000"'),
        (["--pattern", "Bd3 Nf3 kg8"], "-t", 'FENPattern "??????k?/*/*/*/*/???B?N??/*/*"'),
    ],
)
def test_selection(warpmate, extract, games, tmp_path, ours, option, theirs):
    (tmp_path / "rule").write_text(theirs + "\n")
    expected = numbers(extract(f"{option}rule", games))
    assert expected
    assert numbers(warpmate("convert", games, *ours).stdout) == expected


def holds_material(pgn, white, black):
    """Whether two positions in a row fit these expressions, for one colour or the other."""
    game = chess.pgn.read_game(io.StringIO(pgn.decode()))
    sides = []
    for board in [game.board(), *(node.board() for node in game.mainline())]:
        men = "".join(sorted(filter(str.isalpha, board.board_fen())))
        sides.append((re.sub("[a-z]", "", men), re.sub("[A-Z]", "", men).upper()))
    for one, other in [(white, black), (black, white)]:
        fits = [re.fullmatch(one, ours) and re.fullmatch(other, theirs) for ours, theirs in sides]
        if any(first and second for first, second in itertools.pairwise(fits)):
            return True
    return False


@pytest.mark.parametrize(
    ("ours", "theirs", "sorted_men"),
    [("KRPvKR", "r1p1 r1p0", ("KPR", "KR")), ("KBP*vKNP*", "b1p* n1p*", ("BKP*", "KNP*"))],
)
def test_material(warpmate, extract, games, tmp_path, ours, theirs, sorted_men):
    # Its number counts the positions after the first that has the material.
    (tmp_path / "rule").write_text(f"1 {theirs}\n")
    expected = set(numbers(extract("-zrule", games)))
    found = set(numbers(warpmate("convert", games, "--material", ours).stdout))
    assert expected
    assert expected <= found
    # pgn-extract 19.04 misses a few, so python-chess decides those.
    for number in found - expected:
        pgn = warpmate("convert", games, "--tag", f"Number={number}").stdout
        assert holds_material(pgn, *sorted_men)


def test_splitting(warpmate, extract, games, tmp_path):
    extract("-#300", games)
    warpmate("convert", games, "--split-games", 300, "-o", tmp_path / "counted")
    extract("-E3", games)
    warpmate("convert", games, "--split-by", "ECO", "-o", tmp_path / "coded")

    def parts(folder, pattern):
        paths = (path for path in folder.iterdir() if re.fullmatch(pattern, path.name))
        return sorted(numbers(path.read_bytes()) for path in paths)

    for folder, pattern in [("counted", r"\d+\.pgn"), ("coded", r"[A-E]\d\d\.pgn")]:
        expected = parts(tmp_path, pattern)
        assert len(expected) > 3
        assert parts(tmp_path / folder, pattern) == expected


def test_the_tree(warpmate, games, tmp_path):
    # python-chess is slow.
    games.write_bytes(warpmate("convert", games, "--first", 500, "--strip").stdout)
    for name in ["tree.jsonl", "tree.bin"]:
        warpmate("book", games, "--plies", 12, "--min-games", 2, "-o", tmp_path / name)
    check_table(tmp_path / "tree.jsonl", games.read_text(), 12, 2)
    check_book(tmp_path / "tree.bin", games.read_text(), 12, 2)
