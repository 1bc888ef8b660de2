"""Sorting, inverting, outcomes, changes of tags, repaired results, years and lists of positions."""

import re
import shutil
import subprocess

import chess
import pytest
from test_selecting import game, random_moves, rounds, san

MATE = "1. f3 e5 2. g4 Qh4#"
STALEMATE = {"moves": "1. Qb6", "FEN": "k7/8/8/1Q6/8/8/8/K7 w - - 0 1"}


def convert(warpmate, pgn, *words, **options):
    return warpmate("convert", "-", *words, stdin=pgn, **options)


def values(pgn, tag):
    return re.findall(rf'\[{tag} "(.*)"\]', pgn.decode())


@pytest.mark.parametrize(
    ("key", "tag", "in_order"),
    [
        ("Round", "Round", ["1", "1.2", "1.9", "1.10", "2", "010", "final"]),
        ("date", "Date", ["1999.??.??", "1999.02.03", "25.07.1999", "2000.01.01"]),
        ("white", "White", ["Ábel, Z", "adams,M", "Adams, N", "Li", "Lim"]),
        ("Event", "Event", ["9th Open", "10th open", "Élite", "Zonal"]),
        ("WhiteElo", "WhiteElo", ["999", "2,150", "2200"]),
        ("WhiteRatingDiff", "WhiteRatingDiff", ["-12", "-3", "+0", "4", "+11"]),
    ],
)
def test_a_key_rises_or_falls_with_unknown_values_last(warpmate, key, tag, in_order):
    pgn = "".join(game(**{tag: value}) for value in ["?", *in_order[1::2], *in_order[::2]])
    assert values(convert(warpmate, pgn, "--sort", key).stdout, tag) == [*in_order, "?"]
    assert values(convert(warpmate, pgn, "--sort", f"-{key}").stdout, tag) == [*in_order[::-1], "?"]


def test_several_keys_and_equal_games(warpmate):
    pgn = (
        game("1. e4 e5", Round=1, Event="Lim", WhiteElo=2000, BlackElo=2400)
        + game("1. e5", Round=2, Event="Li", WhiteElo=2300)
        + game("1. e4", Round=3, Event="Li", WhiteElo=2600, BlackElo=1000)
        + game("1. d4 d5", Round=4, Event="Li")
    )
    for keys, order in [("rating", "3124"), ("-plies", "1432"), ("Event,-rating", "2341")]:
        assert rounds(convert(warpmate, pgn, "--sort", keys).stdout) == list(order)
    assert "--sort Rund: no game has" in convert(warpmate, pgn, "--sort", "Rund").stderr
    for keys in ("date,", "a b", "-"):
        assert "expected date, rating" in convert(warpmate, pgn, f"--sort={keys}", code=2).stderr


def test_many_games_are_sorted_whole_and_then_split_by_year(warpmate, tmp_path):
    games = [
        game(f"1. e4 {{{'x' * 300}}}", Round=n * 37 % 1000, Date=f"{2000 + n % 2}.01.01")
        for n in range(1000)
    ]
    in_order = "".join(sorted(games, key=lambda text: int(text.split('"')[1])))
    pgn = "".join(games)
    assert convert(warpmate, pgn, "--sort", "Round").stdout == convert(warpmate, in_order).stdout
    pgn += game(Round=7, Year=1851, Date="2000.01.01") + game(Round=8)
    job = ["--sort", "-Round", "--split-by", "Year", "--drop-tag", "Date", "-o", tmp_path / "years"]
    convert(warpmate, pgn, *job)
    assert {path.stem: rounds(path.read_bytes()) for path in (tmp_path / "years").iterdir()} == {
        "1851": ["7"],
        "unknown": ["8"],
        "2000": [str(n) for n in range(998, -1, -2)],
        "2001": [str(n) for n in range(999, 0, -2)],
    }


MIXED = (
    game(MATE, "0-1", Round=1, White="Ann", WhiteElo=2400, BlackElo=2400)
    + game("1. e4 e5", "1-0", Round=2, White="Bob", WhiteElo=1400, BlackElo=2400)
    + game("1. e5", "1-0", Round=3, White="Ann")
    + game("1. e4 {[%eval 0.3]} e5", "0-1", Round=4, Termination="Time forfeit")
    + game("1. e4", Round=5, White="Bob", Variant="Atomic")
    + game(**STALEMATE, result="1/2-1/2", Round=6)
)


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ("--player Ann", "13"),
        ("--min-rating 2000", "1"),
        ("--result 1-0", "23"),
        ("--player Ann --min-plies 2", "1"),
        ("--has-evals", "4"),
        ("--only-valid", "1246"),
        ("--outcome checkmate --outcome time", "14"),
        ("--outcome stalemate", "6"),
        ("--outcome resignation", "2"),
    ],
)
def test_a_selection_and_its_inverse_share_the_games_out(warpmate, options, kept):
    assert rounds(convert(warpmate, MIXED, *options.split()).stdout) == list(kept)
    others = rounds(convert(warpmate, MIXED, *options.split(), "--invert").stdout)
    assert others == [number for number in "123456" if number not in kept]


def test_what_comes_after_inverting(warpmate, tmp_path):
    job = ["--player", "Bob", "--invert", "--rejects", tmp_path / "bad.pgn", "--first", 2]
    assert rounds(convert(warpmate, MIXED, *job).stdout) == ["1", "4"]
    assert rounds((tmp_path / "bad.pgn").read_bytes()) == ["3"]
    pgn = "".join(game(Round=n) for n in range(100))
    test, train = (
        rounds(convert(warpmate, pgn, "--sample", "20%", *more).stdout)
        for more in ([], ["--invert"])
    )
    assert 0 < len(test) < len(train)
    assert sorted(map(int, test + train)) == list(range(100))


def test_tags_are_set_and_dropped(warpmate):
    pgn = game(event="Old", Site="Here", Annotator="Me", ECO="C20")
    job = ["--set-tag", 'Event=The "A=B" \\', "--set-tag", "Source=Club", "--set-tag", "Result=1-0"]
    out = convert(warpmate, pgn, *job, "--drop-tag", "annotator", "--drop-tag", "Site").stdout
    assert out.decode() == (
        '[event "The \\"A=B\\" \\\\"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n'
        '[Black "?"]\n[Result "1-0"]\n[ECO "C20"]\n[Source "Club"]\n\n1. e4 1-0\n\n'
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--set-tag", "Event"], "NAME=VALUE"),
        (["--set-tag", 'Event=a"]\n[Site "b'], "on one line"),
        (["--set-tag", "Result=won"], "1-0, 0-1"),
        (["--set-tag", "fen=8/8"], "depend on the FEN"),
        (["--drop-tag", "FEN"], "needs its FEN"),
        (["--drop-tag", "Site", "--set-tag", "site=x"], "only one change"),
        (["--outcome", "mate"], "one of checkmate, stalemate"),
        (["--invert"], "needs a filter"),
        (["--distinct"], "needs -o FILE.epd"),
        (["--sort", "date", "-o", "x.epd"], "needs PGN"),
        (["--from-ply", 3, "--to-ply", 2, "-o", "x.epd"], "at least --from-ply"),
    ],
)
def test_wrong_options_are_refused(warpmate, tmp_path, words, cause):
    assert cause in convert(warpmate, game(), *words, code=2, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "loses"),
    [
        ("--drop-tag Site", True),
        ("--set-tag Site=There", True),
        ("--player Ann --invert", True),
        ("--set-tag Site=Here --set-tag Event=New --drop-tag ECO --sort -Round --repair", False),
    ],
)
def test_an_input_is_not_replaced_by_less(warpmate, tmp_path, options, loses):
    path = tmp_path / "games.pgn"
    pgn = game(MATE, "1-0", Round=1, Event="?") + game(Round=2, Site="Here", White="Ann")
    path.write_text(pgn)
    job = ["convert", path, *options.split(), "-o", path]
    if loses:
        assert "starting with game 2" in warpmate(*job, code=2).stderr
        assert path.read_text() == pgn
    warpmate(*job, *(["--overwrite"] if loses else []))
    assert path.read_bytes() == convert(warpmate, pgn, *options.split()).stdout


def test_a_result_that_the_board_contradicts_is_repaired(warpmate):
    pgn = (
        game(MATE, "1-0", Result="1-0")
        + game(MATE, "1/2-1/2")
        + game(**STALEMATE, result="1-0", Result="1-0")
        + game(MATE, "0-1", Result="1-0")
        + game(MATE, "*")
    )
    done = convert(warpmate, pgn, "--repair")
    assert "repaired 5" in done.stderr
    results = values(done.stdout, "Result")
    assert results == ["0-1", "0-1", "1/2-1/2", "0-1", "0-1"]
    assert b"{ Repaired: the score has the result 1/2-1/2, but ends in mate. }" in done.stdout
    warpmate("validate", "-", "--strict", stdin=done.stdout)
    assert values(convert(warpmate, pgn).stdout, "Result") == ["1-0", "1/2-1/2", "1-0", "1-0", "*"]
    kept = game(MATE, "+:-") + game("1. Kxb2", "1-0", FEN="k7/8/8/8/8/8/1p6/K7 w - -")
    assert convert(warpmate, kept, "--repair").stdout == convert(warpmate, kept).stdout


def test_pgn_extract_finds_the_same_mates(warpmate, databases):
    peer = shutil.which("pgn-extract") or pytest.skip("pgn-extract is not installed")
    source = databases / "world-championships.pgn"
    for outcome in ("checkmate", "stalemate"):
        theirs = subprocess.run([peer, "-s", f"--{outcome}", source], capture_output=True).stdout
        ours = warpmate("convert", source, "--outcome", outcome).stdout
        assert values(ours, "Date") == values(theirs, "Date") != []


def positions(warpmate, tmp_path, pgn, *words, name="out.epd"):
    done = convert(warpmate, pgn, *words, "-o", tmp_path / name)
    lines = (tmp_path / name).read_text().splitlines()
    assert f"Wrote {len(lines)} position" in done.stderr
    return lines


def test_positions_have_their_labels(warpmate, tmp_path):
    moves = "1. f3 {[%eval -0.6]} e5 {[%eval -0.7]} 2. g4 {[%eval #-1]} Qh4# {[%eval #0]}"
    pgn = game(moves, "0-1") + game("1. f3 e6 {[%eval #-9]}")
    lines = positions(warpmate, tmp_path, pgn)
    assert [line.split('id "')[1] for line in lines] == [
        '1:1"; sm e5; c9 "0-1"; ce 60;',
        '1:2"; sm g4; c9 "0-1"; ce -70;',
        '1:3"; sm Qh4#; c9 "0-1"; dm 1;',
        '1:4"; c9 "0-1";',
        '2:1"; sm e6; c9 "*";',
        '2:2"; c9 "*"; dm -9;',
    ]
    assert chess.Board.from_epd(lines[1])[1]["sm"] == chess.Move.from_uci("g2g4")
    warpmate("validate", tmp_path / "out.epd", "--strict")
    start = positions(warpmate, tmp_path, pgn, "--from-ply", 0, "--to-ply", 0, name="out.fen")
    assert start == [chess.STARTING_FEN] * 2


def test_distinct_positions_of_some_plies(warpmate, tmp_path):
    lines = [random_moves(seed, 4) for seed in range(300)]
    for text in ("e4 e5 Nf3 Nc6", "Nf3 e5 e4 Nc6", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"):
        board = chess.Board()
        lines.append([board.push_san(move) for move in text.split()])
    expected = {}
    for line in lines:
        board = chess.Board()
        for ply, move in enumerate(line, 1):
            board.push(move)
            if 2 <= ply <= 6:
                expected.setdefault(board.epd(), board.fen())
    pgn = "".join(game(san(line)) for line in lines)
    job = ["--from-ply", 2, "--to-ply", 6, "--distinct"]
    assert positions(warpmate, tmp_path, pgn, *job, name="out.fen") == list(expected.values())


@pytest.mark.parametrize("rest", ["\n1. e5 *", '[Variant "Atomic"]\n\n1. e4 *'])
def test_tags_change_in_a_game_that_cannot_be_replayed(warpmate, rest):
    pgn = f'[White "Ann"]\n[Site "a"] [Black "Bob"]\n[Site "b"]\n[white "Anne"]\n{rest}'
    job = ["--drop-tag", "White", "--set-tag", 'Black=B "2"', "--set-tag", "Source=Club"]
    assert convert(warpmate, pgn, *job).stdout.decode() == (
        '[Source "Club"]\n[White "?"]\n[Site "a"] [Black "B \\"2\\""]\n[Site "b"]\n[white "?"]\n'
        f"{rest}\n\n"
    )
