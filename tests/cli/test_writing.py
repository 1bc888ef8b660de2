"""`convert` into many files, with opening tags or as positions; and `book`."""

import csv
import gzip
import io
import json
import re

import chess
import chess.pgn
import chess.polyglot
import pytest
from opening_tree import check_book, check_table
from test_selecting import game, random_moves, rounds, san


def contents(folder):
    return {path.name: rounds(path.read_bytes()) for path in folder.iterdir()}


def test_split_by_count_loses_nothing(warpmate, tmp_path):
    text = "".join(game("1. e5" if n == 3 else "1. e4", Round=n) for n in range(1, 24))
    done = warpmate(
        "convert", "-", "--split-games", 2, "-o", tmp_path / "new" / "parts", stdin=text
    )
    assert "12 files" in done.stderr
    parts = sorted((tmp_path / "new" / "parts").iterdir())
    assert [len(rounds(part.read_bytes())) for part in parts] == [2] * 11 + [1]
    whole = warpmate("convert", "-", stdin=text).stdout
    assert b"".join(part.read_bytes() for part in parts) == whole


def test_a_value_never_leaves_the_folder_or_meets_another(warpmate, tmp_path):
    values = ["../up", "/root", "..", ".hidden", "a/b", "a_b", "A_B", "a_b~2", "-rf", "nul", "\x01"]
    values += ["é" * 300, "é" * 301, "unknown", "rejects", "Wijk aan Zee"]
    text = "".join(game(Event=value, Round=n) for n, value in enumerate(values)) * 2
    text += game(Round="none") + game(Event="?", Round="mark") + game("1. e5", Round="bad")
    folder = tmp_path / "parts"
    rejects = ["--rejects", folder / "rejects.pgn"]
    warpmate("convert", "-", "--split-by", "event", "-o", folder, *rejects, stdin=text)
    assert list(tmp_path.iterdir()) == [folder]
    files = contents(folder)
    assert files.pop("rejects.pgn") == ["bad"]
    assert files["Wijk aan Zee.pgn"] == ["15", "15"]
    expected = [[str(n)] * 2 for n in range(len(values)) if values[n] != "\x01"]
    assert sorted(files.values()) == sorted([*expected, ["10", "10", "none", "mark"]])
    assert len({name.lower() for name in files}) == len(files)
    assert all(re.fullmatch(r"[^.-].*\.pgn", name) for name in files)


def test_split_by_both_into_packed_files(warpmate, tmp_path):
    long = "1. e4 {" + "word " * 2000 + "}"
    text = "".join(game(long, Event="ab"[n % 2], Round=n) for n in range(1200))
    words = ["--split-by", "Event", "--split-games", 500, "--split-suffix", ".pgn.gz"]
    warpmate("convert", "-", *words, "-o", tmp_path, stdin=text)
    files = {path.name: rounds(gzip.decompress(path.read_bytes())) for path in tmp_path.iterdir()}
    assert sorted(files) == [f"{name}-00000{n}.pgn.gz" for name in "ab" for n in (1, 2)]
    assert files["b-000001.pgn.gz"] == [str(n) for n in range(1, 1000, 2)]


def test_a_split_replaces_nothing_and_leaves_nothing_half_done(warpmate, tmp_path):
    source = tmp_path / "games.pgn"
    source.write_text(game(Event="games", Round=1))
    for output in [["-o", tmp_path], ["-o", source], ["-o", tmp_path / "new.pgn"], []]:
        warpmate("convert", source, "--split-by", "Event", *output, code=2)
    cut = gzip.compress(source.read_bytes() * 100)[:-9]
    warpmate("convert", "-", "--split-games", 1, "-o", tmp_path / "parts", stdin=cut, code=2)
    assert contents(tmp_path) == {"games.pgn": ["1"]}


def test_add_openings_fills_only_what_is_absent(warpmate, tmp_path):
    names = tmp_path / "names.tsv"
    names.write_text('eco\tname\tpgn\nC20\tThe "Open" Game\t1. e4 e5\n')
    text = game("1. e4 e5 2. a3") + game("1. e4 e5", ECO="C99", Opening="?") + game("1. d4")
    words = ["convert", "-", "--add-openings"]
    pgn = warpmate(*words, "--openings", names, stdin=text).stdout.decode()
    assert re.findall(r'\[(?:ECO|Opening) "(.*)"\]', pgn) == [
        *("C20", r"The \"Open\" Game"),
        *("C99", r"The \"Open\" Game"),
    ]
    built_in = warpmate(*words, stdin=text).stdout.decode()
    assert re.findall(r'\[(?:ECO|Opening) "(.*)"\]', built_in) == [
        *("C20", "King's Pawn Game", "C99", "King's Pawn Game"),
        *("A40", "Queen's Pawn Game"),
    ]


def test_positions_of_the_selected_games(warpmate, sample, tmp_path):
    text = (
        game(Round="no") + game("1. e5") + game("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3")
    ).encode() + sample
    source = tmp_path / "in.epd"
    warpmate("convert", "-", "--tag", "Round!=no", "-o", source, stdin=text)
    expected, file = [], io.StringIO(text.decode())
    for number, read in enumerate(iter(lambda: chess.pgn.read_game(file), None), start=1):
        for ply, node in enumerate(read.mainline() if number > 2 else [], start=1):
            board = node.board()
            counters = f"hmvc {board.halfmove_clock}; fmvn {board.fullmove_number};"
            played = f" sm {node.next().san()};" if node.next() else ""
            labels = f'id "{number}:{ply}";{played} c9 "{read.headers["Result"]}";'
            expected.append(f"{board.epd()} {counters} {labels}")
    assert source.read_text().splitlines() == expected
    warpmate("validate", source, "--strict")


@pytest.fixture(scope="module")
def repertoire(sample):
    trunk = random_moves(5, 8)
    games = [
        game(
            san(random_moves(n % 20, 14, trunk[: n % 9])),
            result=["1-0", "0-1", "1/2-1/2", "*"][n % 4],
            WhiteElo=[1500 + n, "?"][n % 2],
            BlackElo=2000 - n,
            Date=["????.??.??", f"{2020 - n % 7}.01.01"][n % 3 > 0],
        )
        for n in range(120)
    ]
    games += [
        game("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 d5 4. d4 c6"),
        game("1. d4 d5 2. Nf3 c6"),
        game("1. e4 a6 2. e5 d5 3. exd6 Nf6 4. dxc7 e6 5. cxb8=N Be7 6. Nf3 O-O"),
        # Polyglot's key names the d-file, although the pawn is pinned.
        game("1... d5 2. Kf1", FEN="4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1"),
        game("1. O-O-O", FEN="1r2k3/8/8/8/8/8/8/RK5R w HA - 0 1", Variant="Chess960"),
    ]
    return "".join(games) + sample.decode()


@pytest.mark.parametrize(("plies", "least"), [(12, 1), (5, 3)])
def test_the_tree_is_that_of_python_chess(warpmate, repertoire, tmp_path, plies, least):
    words = ["book", "-", "--plies", plies, "--min-games", least]
    text = repertoire + game("1. e4 e5 2. Ke3")
    for name in ["tree.jsonl", "tree.bin"]:
        warpmate(*words, "-o", tmp_path / name, stdin=text)
    check_table(tmp_path / "tree.jsonl", repertoire, plies, least)
    check_book(tmp_path / "tree.bin", repertoire, plies, least)


def test_the_tree_does_not_depend_on_the_order_of_games(warpmate, repertoire):
    backwards = "".join(reversed(re.split(r"(?<=\*\n\n)", repertoire + "\n")))
    assert backwards != repertoire
    trees = [warpmate("book", "-", stdin=text).stdout for text in (repertoire, backwards)]
    assert trees[0] == trees[1]


def test_mean_loss_is_that_of_the_table_of_moves(warpmate):
    text = "".join(game(f"1. f3 {{ [%eval {pawns}] }}") for pawns in (-1, -3)) + game("1. f3 e5")
    moves = warpmate("report", "-", "--moves", "-", stdin=text).stdout.decode()
    losses = [float(row["loss"]) for row in csv.DictReader(io.StringIO(moves)) if row["loss"]]
    first, second = csv.DictReader(io.StringIO(warpmate("book", "-", stdin=text).stdout.decode()))
    assert float(first["mean_loss"]) == pytest.approx(sum(losses) / 2, abs=0.011)
    assert (first["games"], second["mean_loss"]) == ("3", "")


def test_weights_past_16_bits_keep_their_proportions(warpmate, tmp_path):
    text = game("1. e4", Round=1) * 80_000 + game("1. d4", Round=1) * 20_000 + game("1. a3")
    warpmate("book", "-", "-o", tmp_path / "tree.bin", stdin=text)
    with chess.polyglot.open_reader(tmp_path / "tree.bin") as book:
        assert [entry.weight for entry in book.find_all(chess.Board())] == [65_535, 16_383, 1]


def test_book_refuses_and_writes_nothing(warpmate, tmp_path):
    starts = (f"{a}/{b}/8/8/8/8/8/K6k w - - 0 1" for a in ranks() for b in ranks())
    text = "".join(game("1. Kb1", FEN=fen) for fen in starts)
    words = ["book", "-", "-o", tmp_path / "tree.jsonl", "--max-memory"]
    assert "--max-memory" in warpmate(*words, 1, stdin=text, code=2).stderr
    assert ".bin" in warpmate("book", "-", "-o", tmp_path / "tree.pgn", stdin=text, code=2).stderr
    assert not list(tmp_path.iterdir())
    warpmate(*words, 8, stdin=text)
    assert json.loads((tmp_path / "tree.jsonl").read_text().splitlines()[0])["san"] == "Kb1"


def ranks():
    """81 ways to fill a rank without giving check."""
    rows = (f"2{a}{b}{c}{d}2" for a in "1Nn" for b in "1Nn" for c in "1Nn" for d in "1Nn")
    return [re.sub(r"\d+", lambda run: str(sum(map(int, run[0]))), row) for row in rows]
