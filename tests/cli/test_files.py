"""Archives, folders and encodings, and what a failed or interrupted run leaves behind."""

import bz2
import gzip
import io
import lzma
import resource
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest

SKIPPABLE_FRAME = b"\x50\x2a\x4d\x18\x04\x00\x00\x00size"


def zstd(data, *flags):
    return subprocess.run(
        ["zstd", "-c", *flags], input=data, capture_output=True, check=True
    ).stdout


PACKERS = {".zst": zstd, ".gz": gzip.compress}


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_reads_archives_of_several_frames(warpmate, sample):
    plain = warpmate.rows("validate", "-", stdin=sample)
    head, tail = sample[:1000], sample[1000:]
    for packed in (
        SKIPPABLE_FRAME + zstd(head) + SKIPPABLE_FRAME + zstd(tail, "--long=31"),
        gzip.compress(head) + gzip.compress(tail),
    ):
        assert warpmate.rows("validate", "-", stdin=packed) == plain


@pytest.mark.parametrize(
    ("suffix", "unpack"), [(".zst", lambda d: zstd(d, "-d")), (".gz", gzip.decompress)]
)
def test_compresses_by_suffix(warpmate, sample, tmp_path, suffix, unpack):
    output = tmp_path / f"out.pgn{suffix}"
    warpmate.annotate(sample * 20, "-o", output, nodes=1)
    assert unpack(output.read_bytes()) == warpmate.annotate(sample * 20, nodes=1)


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("kept", [0, 2, 500, -1])
def test_a_cut_archive_fails_and_changes_nothing(warpmate, sample, tmp_path, suffix, kept):
    cut, old = tmp_path / f"cut.pgn{suffix}", tmp_path / "old.pgn"
    cut.write_bytes(PACKERS[suffix](sample)[:kept])
    old.write_text("old")
    assert "truncated" in warpmate("annotate", cut, "--nodes", 1, "-o", old, code=2).stderr
    assert old.read_text() == "old"
    assert names_in(tmp_path) == [cut.name, "old.pgn"]


def zipped(*texts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("readme.txt", "No game here.")
        for number, text in enumerate(texts):
            archive.writestr(f"week/{number}.pgn", text)
            archive.writestr(f"__MACOSX/week/._{number}.pgn", b"\0\5\26\7")
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "pack"), [("a.pgn.bz2", bz2.compress), ("a.pgn.xz", lzma.compress), ("a.zip", zipped)]
)
def test_reads_other_containers_and_notices_damage(warpmate, sample, tmp_path, name, pack):
    path, packed = tmp_path / name, pack(sample)
    path.write_bytes(packed)
    plain = warpmate("convert", "-", stdin=sample).stdout
    assert warpmate("convert", path, tmp_path, "-", stdin=packed).stdout == 3 * plain
    middle = len(packed) // 2
    for damaged in (packed[:middle], packed[:middle] + bytes(4) + packed[middle + 4 :]):
        path.write_bytes(damaged)
        assert name in warpmate("convert", path, code=2).stderr


def test_each_member_of_a_zip_is_a_file(warpmate, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped("1. e4 {open", "\ufeff1. d4 *"))
    rows = warpmate.rows("validate", "a.zip", cwd=tmp_path, code=1)
    assert [(row["file"][-5:], row["status"]) for row in rows] == [
        ("0.pgn", "invalid"),
        ("1.pgn", "ok"),
    ]


@pytest.mark.parametrize(("name", "maker"), [("a.cbh", "ChessBase"), ("a.si4", "Scid")])
def test_a_binary_database_gets_advice(warpmate, tmp_path, name, maker):
    (tmp_path / name).write_bytes(bytes(range(256)))
    advice = warpmate("validate", tmp_path / name, code=2).stderr
    assert f"a {maker} database" in advice
    assert "PGN" in advice


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_wrong_checksum_fails(warpmate, sample, suffix):
    packed = bytearray(PACKERS[suffix](sample))
    packed[-5 if suffix == ".gz" else -1] ^= 1
    assert "check" in warpmate("validate", "-", stdin=bytes(packed), code=2).stderr


def test_a_full_disk_fails_and_spares_the_input(warpmate, sample, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    games = tmp_path / "games.pgn"
    games.write_bytes(sample)
    done = warpmate("annotate", games, "--nodes", 1, "-o", games, code=2, preexec_fn=limit)
    assert f"cannot write {games}: File too large" in done.stderr
    assert (names_in(tmp_path), games.read_bytes()) == (["games.pgn"], sample)
    with Path("/dev/full").open("wb") as full:
        assert "No space" in warpmate("annotate", games, "--nodes", 1, stdout=full, code=2).stderr


def test_replaces_a_file_behind_a_link_and_keeps_its_mode(warpmate, sample, tmp_path):
    games, link = tmp_path / "games.pgn", tmp_path / "link.pgn"
    games.write_bytes(sample)
    games.chmod(0o600)
    link.symlink_to(games)
    warpmate("annotate", link, "--nodes", 100, "-o", link)
    assert (link.is_symlink(), games.stat().st_mode & 0o777) == (True, 0o600)
    assert games.read_bytes() == warpmate.annotate(sample)


def test_refuses_to_append_to_its_input(warpmate, sample, tmp_path):
    games = tmp_path / "games.pgn"
    games.write_bytes(sample)
    with games.open("ab") as end:
        assert "both" in warpmate("annotate", games, stdout=end, code=2).stderr
    assert games.read_bytes() == sample


def test_a_folder_stands_for_its_game_files(warpmate, tmp_path):
    (tmp_path / "b").mkdir()
    assert "no file" in warpmate("validate", tmp_path, code=2).stderr
    for name in ("c.pgn", "b/1.PGN", ".hidden.pgn", "notes.txt"):
        (tmp_path / name).write_text("1. e4 *")
    (tmp_path / "a.pgn.gz").write_bytes(gzip.compress(b"1. e4 *"))
    rows = warpmate.rows("validate", ".", cwd=tmp_path)
    assert [row["file"] for row in rows] == ["./a.pgn.gz", "./b/1.PGN", "./c.pgn"]


def test_utf16_needs_its_encoding(warpmate, sample):
    wide = sample.decode().encode("utf-16")
    assert "--encoding utf-16" in warpmate("validate", "-", stdin=wide, code=2).stderr
    assert warpmate.annotate(wide, "--encoding", "utf-16") == warpmate.annotate(sample)


def test_a_wrong_encoding_fails(warpmate):
    done = warpmate("validate", "-", "--encoding", "utf-8", stdin=b"{\xe9} 1. e4 *", code=2)
    assert "byte 2 is not utf-8" in done.stderr
    assert "unknown --encoding" in warpmate("validate", "-", "--encoding", "x", code=2).stderr


@pytest.mark.parametrize("input_ends", [True, False])
def test_ctrl_c_leaves_nothing(warpmate, sample, tmp_path, input_ends):
    words = ["annotate", "-", "--device", "cpu", "--nodes", "1000000000", "-o", tmp_path / "o.pgn"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([warpmate.path, *words], **pipes) as process:
        process.stdin.write(sample)
        process.stdin.flush()
        if input_ends:
            process.stdin.close()
        assert process.stderr.readline().startswith(b"Using cpu")
        process.send_signal(signal.SIGINT)
        assert b"interrupted" in process.stderr.read()
    assert (process.returncode, names_in(tmp_path)) == (2, [])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("games", ["report", "games", "--html", "./games"]),
        ("games", ["annotate", "games", "--no-pgn", "--moves", "games"]),
        ("a.pgn", ["annotate", ".", "--shard", "0/2", "-o", "a.pgn"]),
        ("a.pgn", ["report", "--html", "a.pgn", "-"]),
    ],
)
def test_games_are_not_replaced_by_a_report_or_a_part(warpmate, sample, tmp_path, name, words):
    (tmp_path / name).write_bytes(sample)
    assert name in warpmate(*words, cwd=tmp_path, code=2).stderr
    assert (tmp_path / name).read_bytes() == sample


def test_a_utf8_mark_contradicts_another_encoding(warpmate):
    done = warpmate("convert", "-", "--encoding", "windows-1252", stdin="\ufeff1. e4 *", code=2)
    assert "byte order mark of UTF-8" in done.stderr
