"""Selecting games, dropping repeats and notes, and repairing slips."""

import gzip
import re

import pytest
from test_annotate import movetext

GAMES = """
[Site "1"][White "Carlsen, Magnus"][Black "So, Wesley"][Date "2019.05.03"][ECO "B90"]
[WhiteElo "2870"][BlackElo "2760"][TimeControl "40/7200:3600"][Result "1-0"] 1. e4 c5 2. Nf3 1-0

[Site "2"][White "So,W"][Black "Carlsen,M"][Date "2020.??.??"][ECO "C65"]
[WhiteElo "2770"][BlackElo "?"][TimeControl "180+2"][Result "1/2-1/2"] 1. Nf3 c5 2. e4 d6 1/2-1/2

[Site "3"][White "a"][Black "b"][Date "????.??.??"][UTCDate "2021.01.31"][ECO "A00"]
[WhiteElo "1500"][BlackElo "1400"][TimeControl "60+0"] 1. g4 0-1
"""
SICILIAN = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -"


def sites(warpmate, pgn, *words):
    output = warpmate("convert", "-", *words, stdin=pgn).stdout.decode()
    return "".join(re.findall(r'\[Site "(\d)', output))


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        (["--player", "carlsen, m"], "12"),
        (["--player", "Carlsen", "--colour", "black"], "2"),
        (["--white", "so,", "--black", "carlsen"], "2"),
        (["--player", "Magnus", "--player", "b"], "13"),
        (["--min-rating", 2700], "1"),
        (["--max-rating", 1500], "3"),
        (["--since", "2020-06"], "23"),
        (["--until", "2020.01.01"], "12"),
        (["--since", "2019-05-03", "--until", "2019-05"], "1"),
        (["--eco", "b20-c6"], "12"),
        (["--eco", "B9", "--eco", "A"], "13"),
        (["--result", "draw"], "2"),
        (["--result", "0-1"], "3"),
        (["--time-control", "classical", "--time-control", "bullet"], "13"),
        (["--time-control", "60"], "3"),
        (["--min-plies", 2, "--max-plies", 3], "1"),
        (["--tag", "Site=2", "--tag", "Site=3", "--tag", "ECO=A00"], "3"),
        (["--position", SICILIAN], "12"),
        (["--first", 2], "12"),
        (["--first", 1, "--since", "2020"], "2"),
    ],
)
def test_selects(warpmate, words, kept):
    assert sites(warpmate, GAMES, *words) == kept


@pytest.mark.parametrize(
    "words",
    [
        ["--since", "03/05/2019"],
        ["--until", "2019-13"],
        ["--eco", "F00"],
        ["--result", "win"],
        ["--time-control", "fast"],
        ["--tag", "Site"],
        ["--position", "8/8 w - -"],
        ["--colour", "white"],
    ],
)
def test_refuses_a_criterion_that_it_cannot_read(warpmate, words):
    assert words[0] in warpmate("convert", "-", *words, stdin=GAMES, code=2).stderr


def test_every_command_selects(warpmate):
    assert [row["game"] for row in warpmate.rows("validate", "-", "--eco", "C", stdin=GAMES)] == [2]
    assert warpmate.annotate(GAMES, "--eco", "C").count(b"[Site") == 1
    assert warpmate("report", "-", "--eco", "C", stdin=GAMES).stdout.split(b"\n")[1][:4] == b"2,2,"


def test_a_game_that_its_tags_exclude_is_not_replayed(warpmate):
    pgn = '[Site "4"][ECO "E00"] 1. e5 ) *\n' + GAMES
    assert "1 not selected" in warpmate("validate", "-", "--eco", "A-D", stdin=pgn).stderr
    assert sites(warpmate, pgn, "--min-plies", 4) == "2"


def test_first_needs_nothing_past_its_games(warpmate):
    cut = gzip.compress(GAMES.encode() * 20_000)[:-100]
    assert sites(warpmate, cut, "--first", 4) == "1231"
    assert "truncated" in warpmate("convert", "-", "--first", 60_000, stdin=cut, code=2).stderr


def test_dedupe_keeps_a_short_game_that_others_played_too(warpmate):
    long = "Nf3 Nf6 Ng1 Ng8 " * 11
    games = [("Tal, M.", 1960, long), ("TAL,Mikhail", 1961, long + "{!}"), ("Keres", 1960, long)]
    games += [("Tal", 1960, "e4"), ("Tal", 1961, "e4"), ("Tal", 1960, "1.e2e4")]
    pgn = "".join(
        f'[Site "{i}"][White "{w}"][Date "{d}"] {m} *\n' for i, (w, d, m) in enumerate(games)
    )
    assert sites(warpmate, pgn, "--dedupe") == "0234"
    assert sites(warpmate, pgn, "--dedupe-moves") == "03"


def test_strip_leaves_the_bare_game(warpmate, sample):
    noted = warpmate("convert", "-", "--strip", stdin="{a} 1. e4! {b} (1. d4 {c}) e5 $14 *").stdout
    assert movetext(noted) == "1. e4 e5 *"
    bare = warpmate("convert", "-", "--strip", stdin=sample).stdout
    assert warpmate("convert", "-", "--strip", stdin=warpmate.annotate(sample)).stdout == bare


@pytest.mark.parametrize("notation", ["uci", "descriptive"])
def test_another_notation_comes_back_whole(warpmate, sample, notation):
    pgn = warpmate.annotate(sample + b"\n1. e4 (1. d4 -- 2. c4) *")
    other = warpmate("convert", "-", "--notation", notation, stdin=pgn).stdout
    back = warpmate("convert", "-", "--from-notation", notation, "--strict", stdin=other).stdout
    assert other != back == warpmate("convert", "-", stdin=pgn).stdout


LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0"


@pytest.mark.parametrize(("right", "slip"), [("Bg4", "Bg5"), ("Nc3", "Nc4"), ("Nf3", "N3x")])
def test_repairs_a_slip_that_has_one_answer(warpmate, right, slip):
    done = warpmate("convert", "-", "--repair", stdin=LEGAL.replace(right, slip))
    assert f"{right} {{ Repaired: the score has {slip}. }}" in movetext(done.stdout)
    assert "repaired 1" in done.stderr
    assert movetext(warpmate("convert", "-", "--strip", stdin=done.stdout).stdout) == LEGAL


def test_repairs_a_slip_that_shows_only_later(warpmate):
    pgn = warpmate("convert", "-", "--repair", stdin="1. e4 e5 2. Nh3 Nc6 3. Nxe5 Nxe5 *").stdout
    assert "2. Nf3 { Repaired: the score has Nh3. }" in movetext(pgn)


def test_lists_the_candidates_when_there_are_several(warpmate):
    pgn = "1. d4 d5 2. Nf3 Nf6 3. Nd3 e6 4. Nb3 *"
    done = warpmate("convert", "-", "--repair", stdin=pgn)
    assert done.stdout.decode().strip() == pgn
    assert {"3. Nbd2", "3. Nfd2"} <= set(re.findall(r"3\. \w+", done.stderr.split("repair it:")[1]))


def test_leaves_a_game_with_two_slips(warpmate):
    pgn = LEGAL.replace("Bg4", "Bg5").replace("Nd5", "Nd8")
    done = warpmate("convert", "-", "--repair", stdin=pgn)
    assert done.stdout.decode().strip() == pgn
    assert "No change of one move repairs it" in done.stderr


def test_a_name_is_known_in_its_usual_spellings(warpmate):
    names = ["van Wely, Loek", "Loek van Wely", "Van Wely,L", "van Wely L.", "Loek Other"]
    pgn = "".join(f'[White "{name}"]\n\n{LEGAL}\n\n' for name in names)

    def whites(*words):
        return [row["white"] for row in warpmate.rows("validate", "-", *words, stdin=pgn)]

    assert whites("--dedupe") == [names[0], names[-1]]
    assert whites("--player", "Loek van Wely") == names[:2]
