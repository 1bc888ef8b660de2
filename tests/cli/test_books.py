"""The games of two books in descriptive notation, cut out of their prose."""

import re

import pytest

FROM = ("--from-notation", "descriptive")
LASKER, CAPABLANCA = "edward-lasker-chess-strategy.txt", "capablanca-chess-fundamentals.txt"
# Lines that are not laid out as the rest are.
LAYOUT = {
    "22. ...             QxP": "21. ...             QxP",
    "{207} /*    35. K - Kt 1 P - Kt 5 */": "    35. K - Kt 1  P - Kt 5",
}
# For each game that cannot be read: the move at fault, and the one that was played.
FAULTS = {
    LASKER: {
        14: ("5... Kt-P", "KtxP"),
        16: ("21... P-Kt", "PxKt"),
        18: ("4. BxKtQ", "BxKt"),
        22: ("15... P-Kt2", "P-Kt5"),
        35: ("7... QxP", "QxKP"),  # no misprint: the mate works after QxRP too
    },
    CAPABLANCA: {3: ("30. P", "P - K 4")},
}


def book(databases, name):
    text = (databases.parent / "descriptive" / name).read_text("latin-1")
    for odd, usual in LAYOUT.items():
        text = text.replace(odd, usual)
    return text


def columns_of(chapter):
    """The moves of the indented lines whose numbers run on, as far as they do."""
    moves = []
    for line in chapter.splitlines():
        if "|" in line:
            continue
        if found := re.match(r" {4,}(\d+)[.,]* +(.*)", line):
            number, rest = int(found[1]), found[2]
            is_blacks = re.match(r"[. ]*\.", rest)
            ply = 2 * number - (1 if is_blacks else 2)
            rest = rest[is_blacks.end() :] if is_blacks else rest
        elif re.match(r" {20,}[A-Z]\S*[-x]", line):
            ply, rest = len(moves) | 1, line
        else:
            continue
        if ply == len(moves):
            moves += re.split(r" {2,}", re.sub(r"\{\d+\}", "", rest).strip())[: 2 - ply % 2]
    return moves


def as_game(number, moves):
    text = "  ".join(f"{i // 2 + 1}. " * (i % 2 == 0) + move for i, move in enumerate(moves))
    return f'[Round "{number}"]\n\n{text} *\n\n'


def chapters_of(text):
    return re.split(r"^ *GAME (?:N[oO]\. )?\d+\b", text, flags=re.MULTILINE)[1:]


def errors(warpmate, games, code):
    pgn = "".join(as_game(number, moves) for number, moves in games.items())
    rows = warpmate.rows("validate", "-", *FROM, stdin=pgn, code=code)
    assert len(rows) == len(games)
    found = {}
    for (number, moves), row in zip(games.items(), rows, strict=True):
        if row["status"] == "ok":
            assert row["plies"] >= len(moves) - 1  # the last may be a word, such as "Resigns"
        else:
            found[number] = row["diagnostics"][-1]["message"].split(" is ")[0]
    return found


@pytest.mark.parametrize(("name", "complete"), [(LASKER, 46), (CAPABLANCA, 14)])
def test_reads_every_game_but_for_its_known_faults(warpmate, databases, name, complete):
    games = {}
    for number, chapter in enumerate(chapters_of(book(databases, name)), 1):
        if moves := columns_of(chapter):  # none if it starts from a diagram
            last = max(map(int, re.findall(r"^ {4,}(\d+)\. ", chapter, re.MULTILINE)))
            assert (len(moves) + 1) // 2 == last, number
            games[number] = moves
    assert len(games) == complete
    faults = FAULTS[name]
    assert errors(warpmate, games, code=1) == {game: at for game, (at, _) in faults.items()}
    for game, (at, played) in faults.items():
        games[game][2 * int(at.split(".")[0]) - (1 if "..." in at else 2)] = played
    assert errors(warpmate, games, code=0) == {}
