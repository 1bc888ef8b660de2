"""Input as other programs write it gives the right value, or a message that names the cause."""

import io
import re
from pathlib import Path

import chess.pgn
import pytest
from conftest import ROOT, Warpmate

FAULTS = ROOT / "tests" / "data" / "faults"
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"


def count(warpmate: Warpmate, pgn: str | bytes, *words: str | int) -> int:
    return len(warpmate.rows("validate", "-", *words, stdin=pgn))


def codes(row: dict[str, list[dict[str, str]]]) -> list[str]:
    return [diagnostic["code"] for diagnostic in row["diagnostics"]]


@pytest.mark.parametrize(
    ("name", "words", "games"),
    [
        ("date-form.pgn", ["--since", "2023-11-14", "--until", "2023-11-14"], 1),
        ("tag-case.pgn", ["--min-rating", "2000"], 1),
        ("tag-case.pgn", ["--tag", "whiteelo=2150"], 1),
        ("accents.pgn", ["--dedupe"], 1),
        ("accents.pgn", ["--player", "player"], 2),
    ],
)
def test_selects(warpmate: Warpmate, name: str, words: list[str], games: int) -> None:
    assert count(warpmate, (FAULTS / name).read_bytes(), *words) == games


@pytest.mark.parametrize(
    ("name", "plies", "result"),
    [
        ("result-decimal.pgn", 4, "1/2-1/2"),
        ("ep-glued.pgn", 6, "*"),
        ("odds-variant.pgn", 4, "*"),
        ("epd-remark.epd", 0, None),
        ("fen-moves.epd", 3, None),
    ],
)
def test_reads(warpmate: Warpmate, name: str, plies: int, result: str | None) -> None:
    for source, text in ((FAULTS / name, b""), ("-", (FAULTS / name).read_bytes())):
        (row,) = warpmate.rows("validate", "--strict", source, stdin=text)
        assert (row["status"], row["plies"], row["result"]) == ("ok", plies, result)


def test_dates(warpmate: Warpmate) -> None:
    day = ("2023-11-14", "2023")
    dates = {
        "Tue Nov 14 2023": day,
        "Tue Nov 14 10:20:30 +1000 2023": day,
        "14 November 2023": day,
        "14th Nov. 2023": day,
        "November 14, 2023 9:30 PM": day,
        "2023-Nov-14": day,
        "2023-11-14T10:20:30Z": day,
        "20231114": day,
        "14112023": day,
        "11142023": day,
        "01122023": ("", "2023"),
        "14.11.2023": day,
        "11/14/2023": day,
        "5.5.2023": ("2023-05-05", "2023"),
        "03/04/2023": ("", "2023"),
        "??.??.2023": ("", "2023"),
        "2023.??.14": ("", "2023"),
        "14. März 2023": ("", "2023"),
        "Nov 2023": ("", "2023"),
        "14/11/23": ("", ""),
        "19??.??.??": ("", ""),
    }
    pgn = "".join(f'[Date "{text}"]\n\n1. e4 *\n\n' for text in dates)
    header, *rows = (
        line.split(",") for line in warpmate("report", "-", stdin=pgn).stdout.decode().splitlines()
    )
    found = [(row[header.index("date")], row[header.index("year")]) for row in rows]
    assert dict(zip(dates, found, strict=True)) == dates


def test_the_summary_counts_the_games_whose_tag_a_filter_cannot_read(warpmate: Warpmate) -> None:
    dates = ["2024", "2020", "yesterday", "14/11/23"]
    pgn = "".join(f'[Date "{text}"][White "{text}"] 1. e4 *\n' for text in dates)
    log = warpmate("convert", "-", "--since", 2023, stdin=pgn).stderr
    assert "3 not selected" in log
    assert "could not read a tag, or found none: 2 games" in log
    assert (
        "could not"
        not in warpmate("convert", "-", "--since", 2023, "--white", 20, stdin=pgn).stderr
    )


def test_tags_are_found_in_any_case_and_written_as_they_came(warpmate: Warpmate) -> None:
    pgn = f'[white "A"][RESULT "1:0"][fen "{START.replace(" w ", " b ")} 0 1"][Setup "1"] 1... e5'
    output = warpmate("convert", "-", "--white", "a", "--result", "1-0", stdin=pgn).stdout.decode()
    names = ["Event", "Site", "Date", "Round", "white", "Black", "RESULT", "fen", "Setup"]
    assert re.findall(r"\[(\w+) ", output) == names
    assert output.endswith("1... e5 1-0\n\n")


def test_ratings_with_a_separator(warpmate: Warpmate) -> None:
    pgn = '[WhiteElo "2,150"][BlackElo "2.150"] 1. e4 *'
    assert count(warpmate, pgn, "--min-rating", 2150, "--max-rating", 2150) == 1
    ratings = ["2,150.00", "2\u00a0150", "2\u202f150", "2\u2019150", "2150.0", "2.15E+03", "2.15"]
    pgn = "".join(f'[WhiteElo "{text}"][BlackElo "2150"] 1. e4 *\n' for text in ratings)
    assert count(warpmate, pgn, "--min-rating", 2150, "--max-rating", 2150) == 5
    assert count(warpmate, pgn, "--max-rating", 2150) == 5


def test_a_comparison_reads_ratings_in_the_same_way(warpmate: Warpmate) -> None:
    ratings = ["2.150", "2,150", "2150", "2.15", "900", "0"]
    pgn = "".join(f'[WhiteElo "{text}"][Share "0.125"] 1. e4 *\n' for text in ratings)
    tests = {"WhiteElo<=1000": 2, "whiteelo>=2150": 3, "WhiteElo>=2.150": 3, "Share<=1": 6}
    assert {test: count(warpmate, pgn, "--tag", test) for test in tests} == tests


def test_forfeits(warpmate: Warpmate) -> None:
    results = {"+:-": "1-0", "-:+": "0-1", "+--": "1-0", "0F-1F": "0-1", "-:-": "*"}
    pgn = (FAULTS / "result-forfeit.pgn").read_text()
    pgn += "".join(f'\n[Result "{text}"]\n\n{text}\n' for text in results)
    written = warpmate("convert", "-", stdin=pgn).stdout
    assert written.count(b'[Termination "forfeit"]') == 1 + len(results)
    for text in (pgn, written):
        rows = warpmate.rows("validate", "-", "--strict", stdin=text)
        assert [row["result"] for row in rows] == ["1-0", "1-0", *results.values()]
    assert count(warpmate, pgn.encode() + written, "--dedupe") == count(warpmate, pgn, "--dedupe")


@pytest.mark.parametrize("null", ["---", "----", "0000", "@@@@", "Z0"])
def test_null_moves(warpmate: Warpmate, null: str) -> None:
    pgn = (FAULTS / "null-dashes.pgn").read_text().replace("---", null)
    assert b"(3... -- 4. Qxf7#)" in warpmate("convert", "-", "--strict", stdin=pgn).stdout


def test_a_best_move_may_be_typed_with_blanks(warpmate: Warpmate) -> None:
    text = (FAULTS / "epd-spaced.epd").read_text()
    back_rank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm"
    text += "".join(f"{back_rank} {moves};\n" for moves in ("R a8", "Ra1 - a8 +", "Ra7 Ra8 + Kd1"))
    done = warpmate("eval", "-", "--test", "--nodes", 500, stdin=text)
    assert ("Solved 5 of 5" in done.stderr, "warning" in done.stderr) == (True, False)


def test_the_variations_of_a_repertoire_are_counted_or_named(warpmate: Warpmate) -> None:
    def tree(pgn: str, *words: str | int) -> tuple[dict[str, str], bool]:
        done = warpmate("book", "-", *words, stdin=pgn)
        rows = [line.split(",") for line in done.stdout.decode().splitlines()[1:]]
        return {row[1]: row[3] + row[4] for row in rows}, "--variations" in done.stderr

    pgn = (FAULTS / "book-variations.pgn").read_text()
    assert tree(pgn) == ({"e4": "10", "e5": "10", "Nf3": "10"}, True)
    assert tree(pgn, "--plies", 1) == ({"e4": "10"}, False)
    assert len(warpmate("book", "-", "--variations", stdin=pgn).stdout.splitlines()) == 1 + 7
    nested = "1. e4 (1. e4 c5 (1... e6 2. d4) (1... -- 2. Qh5)) (1. e4 c5) e5 1-0"
    counts = {"e4": "11", "e5": "11", "c5": "10", "e6": "10"}
    assert tree(nested, "--variations", "--plies", 2) == (counts, False)
    assert tree(nested, "--variations") == (counts | {"d4": "10"}, False)


def test_a_name_that_is_not_utf8_is_named_as_the_cause(warpmate: Warpmate) -> None:
    pgn = ('[White "Other"]\n\n1. e4 *\n\n' * 20 + '[White "Müller"]\n\n1. e4 *\n\n') * 2
    words = ("convert", "-", "--player", "Müller")
    assert "--encoding" in warpmate(*words, stdin=pgn.encode("cp1252")).stderr
    done = warpmate(*words, "--encoding", "windows-1252", stdin=pgn.encode("cp1252"))
    assert done.stdout.count(b"[White ") == 2


@pytest.mark.parametrize("words", [["--min-plies", "1"], ["--only-valid"], ["--rejects", "r.pgn"]])
@pytest.mark.parametrize("command", ["validate", "convert", "report", "book"])
def test_strict_fails_for_an_illegal_game_that_is_left_out(
    warpmate: Warpmate, tmp_path: Path, command: str, words: list[str]
) -> None:
    warpmate(command, "-", "--strict", *words, stdin="1. e4 Ke3 *\n1. d4 *", cwd=tmp_path, code=1)


def test_results(warpmate: Warpmate) -> None:
    results = {"0.5-0.5": "1/2-1/2", "0,5\u20130,5": "1/2-1/2", "0.5:0.5": "1/2-1/2"}
    results |= {"1.0-0.0": "1-0", "0,0-1,0": "0-1"}
    pgn = "".join(f"1. e4 e5 {text}\n" for text in results)
    pgn += "".join(f'[Result "{text}"]\n1. e4 e5 {text}\n' for text in results)
    rows = warpmate.rows("validate", "-", "--strict", stdin=pgn)
    assert [(row["plies"], row["result"]) for row in rows] == 2 * [(2, r) for r in results.values()]
    castling = '[Result "½ - ½"][FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"] 1.0-0 1/2'
    assert warpmate.rows("validate", "-", "--strict", stdin=castling)[0]["plies"] == 1


def test_marks_of_en_passant(warpmate: Warpmate) -> None:
    marks = ["ep", "EP", "e.p", "ep.", "e.p.", " ep", " e.p", " E.P.", " e. p.", "ep!"]
    pgn = "".join(f"1. e4 Nf6 2. e5 d5 3. exd6{mark} cxd6 *\n" for mark in marks)
    checks = '[FEN "8/4k3/8/3pP3/8/8/8/4K3 w - d6 0 1"] 1. exd6{} *\n'
    pgn += "".join(checks.format(mark) for mark in ("ep+", "+ep", "+ e.p."))
    rows = warpmate.rows("validate", "-", "--strict", stdin=pgn)
    assert [row["plies"] for row in rows] == [6] * len(marks) + [1] * 3


def test_a_variant_that_names_a_start_position_needs_that_position(warpmate: Warpmate) -> None:
    starts = ["Odds", "Knight odds", "Handicap Chess", "Custom Position", "wild/fr", "Freestyle"]
    others = ["Crazyhouse", "Atomic odds", "Three-check", "Knight chess", "wild/0"]
    fen = f'[FEN "{START} 0 1"]'
    games = [(name, fen) for name in starts + others] + [("Odds", "")]
    pgn = "".join(f'[Variant "{name}"]{tag} 1. e4 *\n' for name, tag in games)
    found = [row["status"] for row in warpmate.rows("validate", "-", stdin=pgn)]
    assert found == ["ok"] * len(starts) + ["skipped"] * (len(others) + 1)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("reti", "RÉTI, Richard"),
        ("Réti", "Re\u0301ti"),
        ("карпов", "КАРПОВ, Анатолий"),
        ("Алехин", "Алёхин"),
        ("ΒΑΣΙΛΗΣ", "Βασίλης"),
        ("Radoslaw", "Wojtaszek, Radosław"),
        ("weiss", "Weiß"),
        ("le quang liem", "Lê\u00a0Quang Liêm"),
    ],
)
def test_names_match_without_case_or_accents(warpmate: Warpmate, typed: str, written: str) -> None:
    pgn = f'[White "{written}"] 1. e4 *\n[White "Other"] 1. e4 *\n'
    assert count(warpmate, pgn, "--player", typed) == 1


def test_an_initial_in_another_script_is_no_surname(warpmate: Warpmate) -> None:
    pgn = "".join(f'[White "{name}"] 1. e4 *\n' for name in ("Карпов Д.", "КАРПОВ", "Петров Д."))
    assert count(warpmate, pgn, "--dedupe") == 2


def test_moves_after_a_fen_are_played(warpmate: Warpmate) -> None:
    assert warpmate("eval", FAULTS / "fen-moves.epd").stdout.split(b"\t")[1:] == [b"#-1", b"Qh4#\n"]
    lines = [
        "position startpos moves f2f3 e7e5 g2g4",
        f"position fen {START} 0 1 moves f2f3 e7e5 g2g4 # a remark",
        f'{START} moves 1. f3 e5 2.g4; bm Qh4#; id "x";',
    ]
    rows = warpmate.rows("eval", "-", "--nodes", 100, stdin="\n".join(lines))
    assert [(row["mate"], row["best"]) for row in rows] == [(-1, "d8h4")] * 3
    suite = f"{START} 0 1 moves f2f3 e7e5 g2g4 ;D1 30\n"
    assert warpmate.rows("perft", "--suite", "-", stdin=suite)[0]["found"] == 30
    assert count(warpmate, "1. f3 e5 *\n1. e4 *", "--position", "startpos moves f2f3") == 1


@pytest.mark.parametrize(
    ("rest", "code"),
    [
        ("0 1 moves e2e5", "illegal-move"),
        ("0 1 e2e4 e7e5", "unknown-operation"),
        ("d4 d5;", "unknown-operation"),
        ("0 1 20 400", "unknown-operation"),
        ("the start", "unknown-operation"),
        ("bm e4 Ke2;", "bad-operand"),
        ("am none;", "bad-operand"),
        ('bm e4!, d4; c0 "a; b"; Own_1 2; c1 x; id start', None),
        ("0 1 ;D1 20 ;D2 400", None),
        ("0 1 // the start", None),
    ],
)
def test_other_words_after_a_fen(warpmate: Warpmate, rest: str, code: str | None) -> None:
    line = f"{START} {rest}"
    (row,) = warpmate.rows("validate", "-", "--strict", stdin=line, code=1 if code else 0)
    assert codes(row) == ([code] if code else [])


def test_perft_reports_other_words_after_a_fen(warpmate: Warpmate) -> None:
    done = warpmate("perft", "--suite", "-", stdin=f"{START} 0 1 e2e4 ;D1 20")
    assert "<stdin>:1: warning: e2e4 is no EPD operation" in done.stderr
    done = warpmate("perft", "--suite", "-", stdin=f"{START} 0 1 moves e2e5 ;D1 20", code=1)
    assert b"e2e5 is illegal" in done.stdout


@pytest.mark.parametrize("rest", ["; moves e4 e5", 'id "a"; moves e2e4 e7e5;'])
def test_perft_plays_moves_that_follow_a_semicolon(warpmate: Warpmate, rest: str) -> None:
    done = warpmate("perft", "--suite", "-", "--depth", 1, stdin=f"{START} 0 1 {rest}")
    assert done.stdout.endswith(b" 0 2 ;D1 29\n")


@pytest.mark.parametrize("wrong", [";D2=401", "D2:401", "; depth 2 401", ";Perft(2) = 401"])
def test_perft_takes_no_count_for_a_remark(warpmate: Warpmate, wrong: str) -> None:
    done = warpmate("perft", "--suite", "-", stdin=f"{START} 0 1 ;D1 20 {wrong}", code=1)
    assert b"write it as D1 20" in done.stdout
    warpmate("perft", "--suite", "-", stdin=f"{START} 0 1 ;D1 20 ; depth 2 is slow; depth 6")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('\n<!DOCTYPE html>\n<pre>\n[Event "?"]\n\n1. e4 *</pre>', "a web page"),
        ("{\\rtf1\\ansi 1. e4 *}", "a document"),
    ],
)
def test_other_text_is_named(warpmate: Warpmate, text: str, kind: str) -> None:
    for words in (["validate"], ["convert"], ["eval"], ["perft", "--suite"]):
        done = warpmate(*words, "-", stdin=text, code=2)
        assert f"it is {kind}" in done.stderr
        assert not done.stdout


def test_a_comment_that_looks_like_json_is_a_comment(warpmate: Warpmate) -> None:
    assert count(warpmate, '{"Immortal": a famous game} 1. e4 *') == 1
    assert count(warpmate, '{"source": "a book"}\n[Event "?"]\n\n1. e4 *') == 1


def test_kings_put_in_the_centre_become_a_comment(warpmate: Warpmate) -> None:
    pgn = (FAULTS / "dgt-king.pgn").read_text()
    assert b"electronic board" in warpmate("validate", "-", stdin=pgn, code=1).stdout
    for text, plies, kept in (
        (pgn, 7, "ends with Ke5,"),
        ("1. e4 e5 2. Kd4 {a} (2. Nf3) Kd5?! 1-0", 2, "ends with Kd4 Kd5,"),
        ("1. f3 e5 2. g4 Qh4# 3. e1d4 0-1", 4, "ends with e1d4,"),
    ):
        repaired = warpmate("convert", "-", "--repair", stdin=text).stdout
        assert kept in repaired.decode()
        assert warpmate.rows("validate", "-", "--strict", stdin=repaired)[0]["plies"] == plies
    earlier = warpmate("validate", "-", stdin="1. e4 e5 2. Kd4 Nc6 *", code=1).stdout
    assert b"electronic" not in earlier


@pytest.mark.parametrize(
    "words", [["--min-plies", "1"], ["--max-plies", "9"], ["--position", START]]
)
def test_a_filter_on_moves_passes_no_game_that_cannot_be_replayed(
    warpmate: Warpmate, words: list[str]
) -> None:
    pgn = '1. e4 Ke3 *\n[Variant "Atomic"] 1. e4 *\n1. d4 *'
    done = warpmate("convert", "-", *words, stdin=pgn)
    assert done.stdout == warpmate("convert", "-", stdin="1. d4 *").stdout
    assert "could not replay the moves: 2 games" in done.stderr


@pytest.mark.parametrize("text", ["", "\n \n", "{only a comment}"])
def test_an_input_with_no_game_gets_a_warning(
    warpmate: Warpmate, tmp_path: Path, text: str
) -> None:
    (tmp_path / "a.pgn").write_text(text)
    log = warpmate("convert", "a.pgn", "-", stdin="1. e4 *", cwd=tmp_path).stderr
    assert re.findall(r"(.*): warning: there is no game", log) == ["a.pgn"]
    warpmate("validate", "--strict", tmp_path, code=1)
    assert "there is no position" in warpmate("eval", "-", stdin="# a remark").stderr


@pytest.mark.parametrize(
    "fragment",
    [
        '[Event "A"]\n[Whi',
        "[Eve",
        '[Variant "Atomic"]',
        '[FEN "8/8 w - -"]\n',
        '[Event "A"]\n\n1. e4 {open',
        "{open",
        '[Event "A"]\r\n\r\n1. e4 (1. d4',
        "Only words.",
    ],
)
def test_a_copied_fragment_leaves_its_neighbours_alone(
    warpmate: Warpmate, tmp_path: Path, fragment: str
) -> None:
    good = '%kept\n[White "Good}"]\n\n1. d4 d5 *\n'
    for name, text in (("a.pgn", good), ("b.pgn", fragment), ("c.pgn", good)):
        (tmp_path / name).write_bytes(text.encode())
    output = warpmate("annotate", tmp_path, "--nodes", 100).stdout
    alone = warpmate.annotate(good)
    assert output.startswith(alone + fragment.encode())
    assert output.endswith(alone)
    assert warpmate.annotate(output) == output
    text = io.StringIO(output.decode())
    games = list(iter(lambda: chess.pgn.read_game(text), None))
    assert (games[-1].headers["White"], len(list(games[-1].mainline()))) == ("Good}", 2)


def test_a_cut_tag_ends_its_game_in_one_file_too(warpmate: Warpmate) -> None:
    rows = warpmate.rows("validate", "-", stdin='[Event "Cu\n\n[Event "B"]\n\n1. e4 *', code=1)
    assert [row["status"] for row in rows] == ["invalid", "ok"]
