"""A recipe's inputs: fetched once, and unpacked only inside their folder."""

import gzip
import io
import os
import tarfile

import pytest
from harness import need, run
from pgo_programs import write

RECIPE = """
work = "work"
build = "true"
train = "true"
repeat = 1
benchmark = "ln -sfn {input.data} unpacked"
[[input]]
name = "data"
store = "store"
key = "data.tar.gz"
"""


def entry(name, kind=tarfile.REGTYPE, target=""):
    info = tarfile.TarInfo(name)
    info.type, info.linkname, info.mode, info.mtime = kind, target, 0o4755, 1_000_000
    info.size = 4 if kind == tarfile.REGTYPE else 0
    return info


def link(name, target):
    return entry(name, tarfile.SYMTYPE, target)


def tar_of(entries, form=tarfile.GNU_FORMAT):
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=form) as archive:
        for info in entries:
            archive.addfile(info, io.BytesIO(b"text"))
    return tar.getvalue()


def gnu_tar_of(folder, *flags):
    return run(need("tar"), "-C", folder, "--sort=name", *flags, "-cf", "-", ".", text=False).stdout


def store_bytes(folder, data):
    (folder / "store").mkdir(exist_ok=True)
    (folder / "store/data.tar.gz").write_bytes(data)


def store(folder, entries, form=tarfile.GNU_FORMAT):
    store_bytes(folder, gzip.compress(tar_of(entries, form)))


def fetch(perfkit, recipe=RECIPE, flags=(), **options):
    path = write(perfkit.folder / "r.toml", recipe)
    return perfkit("pgo", "benchmark", path, "--only", "baseline", *flags, **options)


def refusal(perfkit, data, *flags):
    """The error for an input of these bytes, of which nothing may be kept."""
    store_bytes(perfkit.folder, data)
    error = fetch(perfkit, flags=flags, status=1).stderr
    assert os.listdir(perfkit.folder / "work/inputs") == []
    return error


@pytest.mark.parametrize("form", [tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_an_archive_is_unpacked_once(perfkit, tmp_path, form):
    long = f"./{'d' * 90}/é {'f' * 60}"
    links = [link("a/soft", "../hard"), entry("hard", tarfile.LNKTYPE, "b")]
    store(tmp_path, [entry(".", tarfile.DIRTYPE), entry(long), entry("b"), *links], form)
    fetch(perfkit)
    for name in (long, "a/soft"):
        assert (tmp_path / "unpacked" / name).read_text() == "text"
    facts = (tmp_path / "unpacked/b").stat()
    assert (facts.st_mode & 0o7777, facts.st_mtime) == (0o755, 1_000_000)
    (tmp_path / "store/data.tar.gz").unlink()
    report = fetch(perfkit).stdout
    assert report.split()[:3] == ["Benchmark", "Build", "Runs"]
    assert "fetch" not in report


@pytest.mark.parametrize(
    "entries",
    [
        lambda outside: [entry("../../../outside/new")],
        lambda outside: [entry(f"{outside}/new")],
        lambda outside: [link("way", str(outside)), entry("way/new")],
        lambda outside: [link("way", str(outside)), link("way/new", ".")],
        lambda outside: [link("way", f"{outside}/new")],
        lambda outside: [link("here", "."), link("way", "here/..")],
        lambda outside: [entry("way", tarfile.LNKTYPE, f"{outside}/old"), entry("way")],
        lambda outside: [link("way", str(outside)), entry("x", tarfile.LNKTYPE, "way/old")],
        lambda outside: [link("one", "two"), link("two", "one")],
    ],
)
def test_an_archive_cannot_reach_outside_its_folder(perfkit, tmp_path, entries):
    old = write(tmp_path / "outside/old", "old")
    store(tmp_path, entries(old.parent))
    assert "data.tar.gz" in fetch(perfkit, status=1).stderr
    assert os.listdir(old.parent) == ["old"]
    assert (old.read_text(), old.stat().st_nlink) == ("old", 1)
    assert os.listdir(tmp_path / "work/inputs") == []


@pytest.mark.parametrize("form", ["v7", "ustar", "oldgnu", "gnu", "posix"])
def test_what_gnu_tar_packs(perfkit, tmp_path, form):
    # Not UTF-8, and an accent that is a character of its own.
    names = ["plain", os.fsdecode(b"caf\xe9"), "cafe\u0301", "._plain"]
    if form not in ("v7", "ustar"):
        names.append(f"{'d' * 200}/{'f' * 200}")
    files = tmp_path / "files"
    for number, name in enumerate(names):
        write(files / name, "x" * 511 * number)
    (files / "empty").mkdir()
    (files / "soft").symlink_to(names[-1])
    (files / "~hard").hardlink_to(files / names[-1])
    store_bytes(tmp_path, gnu_tar_of(files, f"--format={form}"))
    fetch(perfkit)
    run("diff", "-r", "--no-dereference", files, f"{tmp_path}/unpacked/")
    assert (tmp_path / "unpacked/~hard").stat().st_nlink == 2


def test_an_archive_without_entries_and_a_name_that_comes_twice(perfkit, tmp_path):
    store(tmp_path, [])
    fetch(perfkit)
    assert os.listdir(tmp_path / "unpacked") == []
    store(tmp_path, [link("a", "/"), entry("a")])
    fetch(perfkit, flags=["--set", "work=other"])
    assert (tmp_path / "unpacked/a").read_text() == "text"


@pytest.mark.parametrize("kind", [tarfile.FIFOTYPE, tarfile.CHRTYPE, tarfile.BLKTYPE, b"M", b"Z"])
def test_only_files_folders_and_links_are_unpacked(perfkit, kind):
    error = refusal(perfkit, tar_of([entry("a"), entry("odd", kind)]))
    assert "'odd' is not a plain file, a folder or a link" in error


@pytest.mark.parametrize("start", ["", "text"])
@pytest.mark.parametrize("form", ["--format=gnu", *(f"--sparse-version={v}" for v in (0, 0.1, 1))])
def test_a_sparse_file_is_refused(perfkit, tmp_path, form, start):
    os.truncate(write(tmp_path / "files/holes", start), 1 << 30)
    data = gnu_tar_of(tmp_path / "files", "--sparse", "--format=posix", form)
    assert "holes' is not a plain file, a folder or a link" in refusal(perfkit, data)


# The two entries take 1024 bytes each, and the end mark follows them.
@pytest.mark.parametrize(
    ("size", "offset"), [(1024, 1024), (1100, 1024), (1538, 1024), (1600, 2048), (2048, 2048)]
)
def test_an_archive_that_is_cut_off(perfkit, size, offset):
    data = tar_of([entry("a"), entry("b")])[:size]
    assert f"data.tar.gz: offset {offset}: the archive is cut off" in refusal(perfkit, data)


@pytest.mark.parametrize("size", [0, 100, 514])
def test_an_archive_that_is_cut_off_in_its_first_entry(perfkit, size):
    assert "not a whole tar archive" in refusal(perfkit, tar_of([entry("a")])[:size])


@pytest.mark.parametrize(
    "data",
    [
        lambda: tar_of([entry("a"), entry("name")]).replace(b"name", b"nome"),
        lambda: tar_of([entry("a"), entry("é")], tarfile.PAX_FORMAT).replace(b"11 pa", b"99 pa"),
        lambda: tar_of([entry("a"), entry("n" * (2 << 20))]),
        lambda: tar_of([entry("a"), entry("n" * (2 << 20))], tarfile.PAX_FORMAT),
    ],
    ids=["checksum", "pax record", "huge name", "huge pax name"],
)
def test_a_damaged_header(perfkit, data):
    assert "data.tar.gz: offset 1024: the archive is damaged" in refusal(perfkit, data())


def test_damaged_compression_and_limits(perfkit):
    packed = gzip.compress(tar_of([entry("a")]))
    assert "cut off" in refusal(perfkit, packed[:-4])
    assert "--limit unpacked_bytes" in refusal(perfkit, packed, "--limit", "unpacked_bytes=4k")


def test_libarchive_is_loaded_only_to_unpack(perfkit, tmp_path):
    store(tmp_path, [entry("a")])
    assert "libarchive.so" in fetch(perfkit, env={"LD_DEBUG": "files"}).stderr
    assert "libarchive.so" not in fetch(perfkit, env={"LD_DEBUG": "files"}).stderr


def test_a_libarchive_that_cannot_be_loaded_is_named(perfkit, tmp_path):
    store(tmp_path, [entry("a")])
    broken = write(tmp_path / "libraries/libarchive.so.13", "not a library")
    error = fetch(perfkit, env={"LD_LIBRARY_PATH": broken.parent}, status=1).stderr
    assert "unpacking an archive needs libarchive" in error


def test_missing_foreign_and_plain_inputs(perfkit, tmp_path):
    assert "data.tar.gz: there is no such object" in fetch(perfkit, status=1).stderr
    write(tmp_path / "store/data.tar.gz", "words " * 200)
    assert "unpack = false" in fetch(perfkit, status=1).stderr
    fetch(perfkit, RECIPE + "unpack = false")
    assert (tmp_path / "unpacked").read_text() == "words " * 200
