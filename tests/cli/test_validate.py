import pytest

NEXT = '\n\n[Event "next"]\n\n1. d4 *\n'
MIB = 1 << 20
SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"] * 8192


def codes(row):
    return [found["code"] for found in row["diagnostics"]]


def test_names_file_line_column_game_and_cause(warpmate, tmp_path):
    (tmp_path / "g.pgn").write_text('1. e4 *\n\n[White "A"]\n[Black "B"]\n\n1. e4 {é} e5 2. Qxe1 *')
    done = warpmate("validate", "g.pgn", cwd=tmp_path, code=1)
    assert done.stdout == (
        b"g.pgn:6:17: error: game 2 (A - B): 2. Qxe1 is illegal: no queen reaches e1\n"
    )
    assert "2 games (1 ply)" in done.stderr
    assert "1 ok, 1 invalid" in done.stderr


@pytest.mark.parametrize(
    ("pgn", "code"),
    [
        ("1. e5 *", "illegal-move"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 *", "ambiguous-move"),
        ("1. e4 Sf6 *", "unreadable-move"),
        ('[FEN "8/8 w - -"] *', "invalid-fen"),
        ("[Round 1]\n1. e4 *", "malformed-tag"),
        ("1. e4 {open", "unclosed-comment"),
        ("1. e4 (1. d4 *", "unclosed-variation"),
        ("1. e4 ) *", "unmatched-bracket"),
        ("1. e4 } *", "unmatched-bracket"),
    ],
)
def test_an_error_spoils_only_its_game(warpmate, pgn, code):
    bad, good = warpmate.rows("validate", "-", stdin=pgn + NEXT, code=1)
    assert (bad["status"], codes(bad), bad["plies"]) == ("invalid", [code], None)
    assert (good["status"], good["plies"]) == ("ok", 1)


@pytest.mark.parametrize(
    ("pgn", "code"),
    [
        ("1. e4 (1. e5) *", "bad-variation"),
        ("1. e4+ *", "wrong-check-mark"),
        ("1. Nxf3 *", "wrong-capture-mark"),
        ("1. e4 -- *", "null-move"),
        ("1. e4", "missing-result"),
        ('[Result "1-0"] 1. e4 0-1', "result-mismatch"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "result-contradicts-board"),
        ('[Site "a"][Site "b"] *', "duplicate-tag"),
        ("1. e4 {a {b} c} *", "nested-comment"),
        ('Round 3\n[Site "a"] *', "text-outside-game"),
        ('[Site "a"] checked\n[Round "1"] *', "text-outside-game"),
        ('[FEN "4k3/8/8/8/8/8/8/4K3 w K - 0 1"] *', "dropped-castling-rights"),
        ('[FEN "4k3/8/8/8/8/8/8/4K3 w - e6 0 1"] *', "dropped-en-passant"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1", "unreachable-position"),
        ('[Variant "Atomic"] *', "unsupported-variant"),
    ],
)
def test_a_warning_fails_only_with_strict(warpmate, pgn, code):
    (row,) = warpmate.rows("validate", "-", stdin=pgn)
    assert codes(row) == [code]
    warpmate("validate", "-", "--strict", stdin=pgn, code=1)


def test_no_break_spaces_are_spaces(warpmate):
    pgn = '[FEN "4k3/8/8/8/8/8/8/4K3 w - - 0 1"] 1. Kd2 Kd7 *'
    pasted = pgn.replace(" ", "\N{NO-BREAK SPACE}")
    assert warpmate.rows("validate", "-", stdin=pasted) == warpmate.rows("validate", "-", stdin=pgn)


def test_text_that_is_no_game_is_not_passed_as_clean(warpmate):
    (row,) = warpmate.rows("validate", "-", stdin="Not found\n", code=1)
    assert "no-game" in codes(row)


def test_bytes_that_are_not_utf8_get_one_warning_a_file(warpmate):
    first, second = warpmate.rows("validate", "-", stdin=b'[White "\xe9\x1b"] *\n' * 2)
    assert (first["white"], codes(first), codes(second)) == ("\ufffd\x1b", ["not-utf8"], [])
    assert "--encoding" in first["diagnostics"][0]["message"]


def tags(count):
    return "".join(f'[T{i} "x"]\n' for i in range(count))


def comments(size):
    full, rest = divmod(size - len("1. e4 *"), MIB)
    return "1. e4 " + ("{" + "x" * (MIB - 2) + "}") * full + " " * rest + "*"


@pytest.mark.parametrize(
    ("make", "limit", "name"),
    [
        (lambda n: " ".join(SHUFFLE[:n]) + " *", 32_767, "32,767 plies"),
        (comments, 16 * MIB, "16 MiB"),
        (lambda n: "1. e4 {" + "x" * n + "} *", MIB, "1 MiB"),
        (lambda n: "1. e4 " + "(1. d4 " * n + ")" * n + " *", 256, "256 levels"),
        (lambda n: tags(n) + "*", 1024, "1,024 tags"),
        (lambda n: '[Site "' + "x" * n + '"] *', 64 << 10, "64 KiB"),
    ],
)
def test_limits_are_exact(warpmate, make, limit, name):
    assert len(warpmate.rows("validate", "-", stdin=make(limit) + NEXT)) == 2
    bad, good = warpmate.rows("validate", "-", stdin=make(limit + 1) + NEXT, code=1)
    assert codes(bad) == ["limit-exceeded"]
    assert name in bad["diagnostics"][0]["message"]
    assert good["status"] == "ok"


def test_a_game_too_large_to_hold_is_counted_once_and_copied_whole(warpmate):
    huge = '[Event "huge"]\n\n1. e4 {' + ("x" * 99 + "\n") * 500_000 + "} *"
    bad, good = warpmate.rows("validate", "-", stdin=huge + NEXT, code=1)
    assert "1 MiB" in bad["diagnostics"][0]["message"]
    assert (good["game"], good["line"], good["status"]) == (2, 500_005, "ok")
    assert warpmate.annotate(huge + NEXT) == huge.encode() + b"\n\n" + warpmate.annotate(NEXT)
