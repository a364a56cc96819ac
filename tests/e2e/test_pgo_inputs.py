"""A recipe's inputs: fetched once, and unpacked only inside their folder."""

import io
import os
import tarfile

import pytest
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


def store(folder, entries, form=tarfile.GNU_FORMAT):
    (folder / "store").mkdir()
    with tarfile.open(folder / "store/data.tar.gz", "w:gz", format=form) as archive:
        for info in entries:
            archive.addfile(info, io.BytesIO(b"text"))


def fetch(perfkit, recipe=RECIPE, **options):
    path = write(perfkit.folder / "r.toml", recipe)
    return perfkit("pgo", "benchmark", path, "--only", "baseline", **options)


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
    assert "fetch" not in fetch(perfkit).stdout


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
        lambda outside: [entry("pipe", tarfile.FIFOTYPE)],
    ],
)
def test_an_archive_cannot_reach_outside_its_folder(perfkit, tmp_path, entries):
    old = write(tmp_path / "outside/old", "old")
    store(tmp_path, entries(old.parent))
    assert "data.tar.gz" in fetch(perfkit, status=1).stderr
    assert os.listdir(old.parent) == ["old"]
    assert (old.read_text(), old.stat().st_nlink) == ("old", 1)
    assert os.listdir(tmp_path / "work/inputs") == []


def test_missing_foreign_and_plain_inputs(perfkit, tmp_path):
    assert "data.tar.gz: there is no such object" in fetch(perfkit, status=1).stderr
    write(tmp_path / "store/data.tar.gz", "words " * 200)
    assert "unpack = false" in fetch(perfkit, status=1).stderr
    fetch(perfkit, RECIPE + "unpack = false")
    assert (tmp_path / "unpacked").read_text() == "words " * 200
